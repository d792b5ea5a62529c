import { fetchJson, Latest } from "../lib/api.js";
import { html, svg } from "../lib/dom.js";
import { messageOf } from "../lib/problem.js";
import { capitalise, plural } from "../lib/text.js";
import { cancelButton, showDialog } from "./dialog.js";
import { swatch } from "./palette.js";

/** @import { Outcome } from "./verdict.js" */

/**
 * @typedef {object} Reading
 * @property {string} board
 * @property {{x: number, y: number, confidence: number}[]} cells
 * @property {import("../lib/api.js").Cell[]} uncertain
 * @property {number} width
 * @property {number} height
 */

/** Has the service read a picture, and keeps track of the cells that it was unsure of. */
export class Screenshot {
  #route;
  #latest = new Latest();
  /** @type {{file: File, url: string, reading: Reading} | undefined} */
  #picture;
  /** Indices into the board. @type {Set<number>} */
  uncertain = new Set();
  element = html("div", { class: "screenshot", role: "status" });

  /** @param {string} game */
  constructor(game) {
    this.#route = `${game}/detect`;
  }

  get calls() {
    return this.#picture ? [{ route: this.#route, body: this.#picture.file }] : [];
  }

  /**
   * Gives the board, or nothing if the picture was refused or something newer came first.
   * @param {File} file @param {(board: string, cell: import("../lib/api.js").Cell) => number} indexOf
   */
  async read(file, indexOf) {
    const signal = this.#latest.next();
    this.#report(html("p", { class: "reading" }, `Reading ${file.name}…`));
    try {
      /** @type {Reading} */
      const reading = await fetchJson({ route: this.#route, body: file }, signal);
      this.forget();
      this.#picture = { file, url: URL.createObjectURL(file), reading };
      this.uncertain = new Set(reading.uncertain.map((cell) => indexOf(reading.board, cell)));
      this.#report();
      return reading.board;
    } catch (error) {
      const reason = capitalise(messageOf(error)).replace(/[.?]?$/, (mark) => mark || ".");
      if (!signal.aborted) this.#report(html("p", { class: "error" }, `${reason} The board is unchanged.`));
      return undefined;
    }
  }

  forget() {
    if (this.#picture) URL.revokeObjectURL(this.#picture.url);
    this.#picture = undefined;
    this.uncertain.clear();
    this.#latest.abort();
    this.#report();
  }

  /** Notes that the user has set a cell, which outranks a picture that is still being read. @param {number} index */
  settle(index) {
    this.uncertain.delete(index);
    this.#latest.abort();
    this.#report();
  }

  /**
   * An answer is only as sure as the board that it is for.
   * @param {Outcome} outcome
   * @returns {Outcome}
   */
  qualify(outcome) {
    const { size } = this.uncertain;
    if (!size) return outcome;
    return { ...outcome, tone: "warning", detail: `${plural(size, "cell")} may be misread · ${outcome.detail}` };
  }

  /**
   * Shows a cell's part of the picture, and gives the letter that the user picks, or "".
   * @param {number} index @param {import("./palette.js").Brush[]} brushes @param {string} guess
   */
  ask(index, brushes, guess) {
    const choices = brushes.map((brush) =>
      html("button", { value: brush.value, autofocus: brush.value === guess }, swatch(brush), brush.name),
    );
    const closeUp = this.#crop([index], "The cell in the screenshot");
    return showDialog("What is in this cell?", closeUp, html("div", { class: "choices" }, ...choices), cancelButton());
  }

  /** @param {HTMLElement[]} news What became of a newer picture. It goes beneath the one that the board is from. */
  #report(...news) {
    this.element.replaceChildren(...news);
    if (!this.#picture) return;
    const { file, reading } = this.#picture;
    const { size } = this.uncertain;
    const advice = size ? `${plural(size, "uncertain cell")}. Tap a dashed ring to fix it.` : "No cell is in doubt.";
    this.element.prepend(
      this.#crop([...reading.cells.keys()], "The board in the screenshot") ?? "",
      html("p", {}, html("strong", {}, `Read from ${file.name}`), advice),
    );
  }

  /** @param {number[]} indices The cells to take in. @param {string} label */
  #crop(indices, label) {
    if (!this.#picture) return undefined;
    const { cells, width, height } = this.#picture.reading;
    const margin = 0.6 * Math.hypot(cells[1].x - cells[0].x, cells[1].y - cells[0].y);
    const span = (/** @type {"x" | "y"} */ axis) => {
      const places = indices.map((index) => cells[index][axis]);
      return [Math.min(...places) - margin, Math.max(...places) - Math.min(...places) + 2 * margin];
    };
    const [[left, across], [top, down]] = [span("x"), span("y")];
    return svg(
      "svg",
      { class: "crop", viewBox: `${left} ${top} ${across} ${down}`, role: "img", "aria-label": label },
      svg("image", { href: this.#picture.url, width, height }),
    );
  }
}
