// Shows the view that the address names, and hands it whatever is pasted or dropped.

import { GAMES } from "./games.js";
import { html, takesTyping } from "./lib/dom.js";
import { linkTo, parseHash } from "./lib/link.js";
import { load, save } from "./lib/storage.js";
import { listenForImports } from "./ui/imports.js";
import { askForKey } from "./ui/key-dialog.js";
import { notice } from "./ui/notice.js";

/** @import { Game, View } from "./games.js" */
/** @import { Form } from "./ui/form.js" */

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

/** The view that a link's path names. @param {string} path */
function lookUp(path) {
  const game = GAMES.find(({ id, generator }) => path === id || (generator && path === `${id}/generate`));
  return game && { game, make: path === game.id ? game.solver : (game.generator ?? game.solver) };
}

/** Shows the view that the address names. */
function open() {
  const { path, query } = parseHash(location.hash);
  const named = lookUp(path);
  const { game, make } = named ?? { game: GAMES[0], make: GAMES[0].solver };
  const id = named ? path : game.id;

  const known = views.get(id);
  const view = known ?? make();
  const { form } = view;
  views.set(id, view);
  form.onTravel = () => {
    if (history.state?.origin !== form.origin) markAddress(form);
    view.start();
  };
  if (view !== current?.view) {
    current?.view.leave?.();
    current?.view.element.remove();
    main.append(view.element);
  }
  showHeading(game, id !== game.id);
  current = { game, view };

  notice.hide();
  if (!named && path) notice.show("This link names no game. Here is the first one instead.");
  if (!history.state) scrollTo(0, 0);
  const hasChanged = followAddress(form, named ? query : "");
  markAddress(form);
  if (hasChanged || !known) view.start();
  return view;
}

/** Marks the address as one that the page has shown. @param {Form} form */
function markAddress(form) {
  const mark = { origin: form.origin };
  save("sessionStorage", "mark", mark);
  history.replaceState(mark, "", linkTo(form.path, form.toQuery() ?? ""));
}

/** Chromium drops the mark if the address changes while a reload is under way. */
function restoreMarkAfterReload() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "reload" && !history.state) history.replaceState(load("sessionStorage", "mark") ?? null, "");
}

/**
 * After a reload or Back, the store knows more than the address does, such as a game's score. Only an address
 * with no mark is opened as a link. Tells whether the form has changed.
 * @param {Form} form @param {string} query
 */
function followAddress(form, query) {
  const { origin } = history.state ?? {};
  if (origin === form.origin) return false;
  if (origin !== undefined && form.returnTo(origin)) return true;
  if (!query || query === form.toQuery()) return false;
  showUnused(form.openLink(query));
  return true;
}

/** @param {string[]} settings */
function showUnused(settings) {
  const names = settings.map((name) => `“${name}”`).join(", ");
  if (names) notice.show(`The link has been opened, but this part of it could not be used: ${names}.`);
}

/** @param {string} hash */
function goTo(hash) {
  history.pushState(null, "", hash);
  return open();
}

/** @param {File | string} item */
function take(item) {
  const hash = typeof item === "string" && item.match(/^\s*https?:[^\s#]*(#\S+)\s*$/)?.[1];
  if (hash && lookUp(parseHash(hash).path)) return void goTo(hash);
  const game = item instanceof File && /\.bff$/i.test(item.name) ? "lazor" : current?.game.id;
  const isHere = game === current?.game.id && current?.view.take;
  return (isHere ? current?.view : goTo(`#${game}`))?.take?.(item);
}

/** Within a text box, these keys are the box's own. @param {KeyboardEvent} event */
function undoByKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.key?.toLowerCase() !== "z" || takesTyping(event.target)) return;
  event.preventDefault();
  if (event.shiftKey) current?.view.form.redo();
  else current?.view.form.undo();
}

document.querySelector("#games")?.append(...tabs);
document.querySelector("#key")?.addEventListener("click", () => askForKey());
main.append(heading, notice.element);
addEventListener("hashchange", open);
addEventListener("keydown", undoByKey);
listenForImports(take);
restoreMarkAfterReload();
open();
