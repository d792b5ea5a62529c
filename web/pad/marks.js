// What a dungeon does to the board: cells that are sealed, spin or must be started from, and orbs that cannot match.

import { svg } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";
import { sizeOf } from "./notation.js";
import { OrbsField } from "./orbs-field.js";

/** @import { Cell } from "../lib/api.js" */

/** @param {string} name @param {string} d */
const sign = (name, d) => () =>
  svg("g", { class: `mark ${name}` }, svg("path", { class: "mark-edge", d }), svg("path", { d }));

/** @type {import("../ui/palette.js").Brush[]} */
export const MARK_BRUSHES = [
  { value: "sealed", name: "Sealed", draw: sign("sealed", "M-44-44H44V44H-44ZM-44 0L0-44M-44 44L44-44M0 44L44 0") },
  { value: "start", name: "Start", draw: sign("start", "M-44-20V-44H-20M20-44H44V-20M44 20V44H20M-20 44H-44V20") },
  {
    value: "spinners",
    name: "Spinner",
    draw: sign("spinner", "M-40 12A42 42 0 0 1 30-30H12M40-12A42 42 0 0 1-30 30H-12"),
  },
];

/** Cells are written as two digits each, such as `02,34`. @param {string} text */
function checked(text) {
  if (!/^(\d\d(,\d\d)*)?$/.test(text)) throw new Problem({ detail: "those are no cells" });
  return text;
}

export class Marks {
  /** @type {Map<string, import("../ui/form.js").Entry>} */
  #cells = new Map(
    MARK_BRUSHES.map(({ value, name }) => [
      value,
      { options: { name: value, label: name, fromLink: checked }, value: "" },
    ]),
  );
  unmatchable = new OrbsField({ name: "unmatchable", label: "Orbs that cannot match" });
  entries = [...this.#cells.values(), this.unmatchable];

  /** @param {Cell} cell */
  at(cell) {
    return MARK_BRUSHES.filter(({ value }) => this.#list(value).includes(cell.join("")));
  }

  /** There is one start at most, and it is not sealed. @param {Cell} cell @param {string} mark */
  toggle(cell, mark) {
    const place = cell.join("");
    const others = (/** @type {string} */ name) => this.#list(name).filter((other) => other !== place);
    if (this.#list(mark).includes(place)) return this.#setList(mark, others(mark));
    this.#setList(mark, mark === "start" ? [place] : [...others(mark), place]);
    const rival = { start: "sealed", sealed: "start" }[mark];
    if (rival) this.#setList(rival, others(rival));
  }

  /** The request's fields. Marks beyond a smaller board wait for it to grow again. @param {string} letters */
  requestFor(letters) {
    const { rows, columns } = sizeOf(letters);
    const cellsOf = (/** @type {string} */ mark) => {
      const all = this.#list(mark).map(([row, column]) => /** @type {Cell} */ ([Number(row), Number(column)]));
      const inside = all.filter(([row, column]) => row < rows && column < columns);
      return inside.length ? inside : undefined;
    };
    const unmatchable = this.unmatchable.request;
    return { sealed: cellsOf("sealed"), start: cellsOf("start")?.[0], spinners: cellsOf("spinners"), unmatchable };
  }

  /** @param {string} mark @returns {string[]} */
  #list(mark) {
    return this.#cells.get(mark)?.value.match(/\d\d/g) ?? [];
  }

  /** @param {string} mark @param {string[]} places */
  #setList(mark, places) {
    Object.assign(this.#cells.get(mark) ?? {}, { value: places.join() });
  }
}
