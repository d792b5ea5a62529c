import { button, html } from "../lib/dom.js";
import { linkTo, writeQuery } from "../lib/link.js";
import { capitalise, percent } from "../lib/text.js";
import { hint } from "./layout.js";
import { barPlot } from "./plot.js";

/**
 * @typedef {object} Preview
 * @property {SVGElement} picture
 * @property {string} facts
 * @property {Record<string, string>} values The solver's fields for this level.
 */

/** @typedef {{difficulty: string, win_rate?: number, stage?: number}} Graded */

/** A job may hold thousands of levels, too many to draw at once. */
const PAGE = 12;

/** @param {Graded[]} levels */
function winRatePlot(levels) {
  if (levels.length < 2 || levels[0].win_rate === undefined) return "";
  const bars = levels.map(({ win_rate = 0, stage = 1 }) => ({ value: win_rate, isOther: stage % 2 === 0 }));
  const title = `Win rate of each level${levels[0].stage ? ", with the stages in alternate colours" : ""}`;
  return barPlot({ title, noun: "Level", bars, format: percent });
}

/**
 * The levels of a finished job.
 * @template {Graded} Level
 */
export class Gallery {
  #game;
  #preview;
  /** @type {Level[]} */
  #levels = [];
  #list = html("ol", { class: "levels" });
  #more = button("Show more", () => this.#addPage()[0]?.querySelector("a")?.focus(), { hidden: true });
  #plot = html("div");
  element = html("div", { class: "gallery" }, this.#plot, this.#list, this.#more);

  /** @param {string} game @param {(level: Level) => Preview} preview */
  constructor(game, preview) {
    this.#game = game;
    this.#preview = preview;
  }

  /** @param {Level[]} levels */
  show(levels) {
    this.#levels = levels;
    this.#plot.replaceChildren(winRatePlot(levels));
    this.#plot.hidden = !this.#plot.childElementCount;
    this.#list.replaceChildren();
    this.#addPage();
  }

  #addPage() {
    const shown = this.#list.childElementCount;
    const items = this.#levels.slice(shown, shown + PAGE).map((level, index) => this.#item(level, shown + index + 1));
    this.#list.append(...items);
    this.#more.hidden = shown + PAGE >= this.#levels.length;
    return items;
  }

  /** @param {Level} level @param {number} number */
  #item(level, number) {
    const { picture, facts, values } = this.#preview(level);
    picture.setAttribute("aria-hidden", "true");
    const href = linkTo(this.#game, writeQuery(values));
    return html(
      "li",
      {},
      picture,
      html("h4", {}, `Level ${number}`, html("span", { class: "chip" }, capitalise(level.difficulty))),
      hint(capitalise(facts)),
      html("a", { class: "button", href, "aria-label": `Open in the solver: level ${number}` }, "Open in the solver"),
    );
  }
}
