// Shows the view that the address names, and hands it whatever is pasted or dropped.

import { GAMES } from "./games.js";
import { html } from "./lib/dom.js";
import { keepInAddress, linkTo, parseHash } from "./lib/link.js";
import { messageOf } from "./lib/problem.js";
import { listenForImports } from "./ui/imports.js";
import { askForKey } from "./ui/key-dialog.js";
import { notice } from "./ui/notice.js";

/** @import { Game, View } from "./games.js" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const heading = html("div", { class: "heading" });
const tabs = GAMES.map(({ id, name, shortName }) =>
  html(
    "a",
    { href: `#${id}`, "aria-label": name },
    html("span", { class: "wide" }, name),
    html("span", { class: "narrow" }, shortName),
  ),
);

/** Views are kept once made, so a board or a running job outlives a change of tab. @type {Map<string, View>} */
const views = new Map();
/** @type {{game: Game, view: View} | undefined} */
let current;

/** @param {Game} game @param {boolean} generating */
function showHeading(game, generating) {
  for (const tab of tabs) tab.ariaCurrent = tab.hash === `#${game.id}` ? "page" : null;
  const modes = html(
    "nav",
    { class: "modes", "aria-label": "Mode" },
    html("a", { href: `#${game.id}` }, "Solve"),
    html("a", { href: `#${game.id}/generate` }, "Generate"),
  );
  // Within a game the links stay, or the one that was pressed would lose the focus.
  if (game !== current?.game) {
    heading.replaceChildren(html("div", {}, html("h2", {}, game.name), html("p", {}, game.summary)));
    if (game.generator) heading.append(modes);
  }
  heading.querySelectorAll("a").forEach((link, index) => {
    link.ariaCurrent = index === Number(generating) ? "page" : null;
  });
  document.title = `${game.name} · puzzled`;
}

/** @param {string} hash */
function open(hash) {
  const { path, query } = parseHash(hash);
  const named = GAMES.find(({ id, generator }) => path === id || (generator && path === `${id}/generate`));
  const game = named ?? GAMES[0];
  const generator = path === `${game.id}/generate` ? game.generator : undefined;
  const id = generator ? path : game.id;

  const known = views.get(id);
  const view = known ?? (generator ?? game.solver)();
  views.set(id, view);
  if (view !== current?.view) {
    current?.view.leave?.();
    current?.view.element.remove();
    main.append(view.element);
  }
  showHeading(game, Boolean(generator));
  current = { game, view };

  notice.hide();
  if (!named && path) notice.show("This link names no game. Here is the first one instead.");
  // Going back to an address that the view wrote itself must not start its game afresh.
  const ownQuery = view.form.toQuery();
  if (!known || (named && query && query !== ownQuery)) restore(view, named ? query : "");
  else keepInAddress(linkTo(id, ownQuery ?? ""));
  return view;
}

/** @param {View} view @param {string} query */
function restore(view, query) {
  try {
    view.form.restore(query);
  } catch (error) {
    notice.show(`This link is damaged: ${messageOf(error)}. Here is the example instead.`);
    view.form.restore("");
  }
  view.start();
}

document.querySelector("#games")?.append(...tabs);
document.querySelector("#key")?.addEventListener("click", () => askForKey());
main.append(heading, notice.element);
addEventListener("hashchange", () => open(location.hash));
open(location.hash);

listenForImports((item) => {
  const hash = `#${item instanceof File && /\.bff$/i.test(item.name) ? "lazor" : current?.game.id}`;
  if (parseHash(location.hash).path !== hash.slice(1)) history.pushState(null, "", hash);
  return open(hash).take?.(item);
});
