import { fetchJson, intake, onContact } from "../lib/api.js";
import { html, svg } from "../lib/dom.js";
import { isPassing } from "../lib/problem.js";
import { plural } from "../lib/text.js";
import { explain } from "../lib/wording.js";
import { cancelButton, showDialog } from "./dialog.js";
import { memo } from "./form.js";
import { swatch } from "./palette.js";

/** @import { Outcome } from "./verdict.js" */

/**
 * @typedef {object} Reading
 * @property {string} board
 * @property {{x: number, y: number, confidence: number}[]} cells
 * @property {import("../lib/api.js").Cell[]} uncertain
 * @property {string} [unmatchable]
 * @property {number} width
 * @property {number} height
 */

/** Has the service read a picture, and keeps track of the cells that it was unsure of. */
export class Screenshot {
  #route;
  /** The name of the file that the board is from. */
  #name = memo("picture");
  /** Tells it from other files of that name. */
  #id = memo("picture_id");
  #uncertain = memo("uncertain", "[]");
  entries = [this.#name, this.#id, this.#uncertain];
  /** The last one that was read. It does not outlive a reload. @type {{id: string, file: File, url: string, reading: Reading} | undefined} */
  #lastRead;
  #isServiceAway = false;
  element = html("div", { class: "screenshot", role: "status" });

  /** @param {string} game */
  constructor(game) {
    this.#route = `${game}/detect`;
    onContact(() => this.#isServiceAway && this.show());
  }

  /** Indices into the board. @returns {number[]} */
  get uncertain() {
    return JSON.parse(this.#uncertain.value);
  }

  get calls() {
    return this.#picture ? [{ route: this.#route, body: this.#picture.file }] : [];
  }

  get #picture() {
    return this.#lastRead?.id === this.#id.value ? this.#lastRead : undefined;
  }

  /**
   * Gives nothing if the picture was refused or something newer came first.
   * @param {File} file @param {(board: string, cell: import("../lib/api.js").Cell) => number} indexOf
   */
  async read(file, indexOf) {
    const signal = intake.next();
    this.show(html("p", { class: "reading" }, `Reading ${file.name}…`));
    try {
      /** @type {Reading} */
      const reading = await fetchJson({ route: this.#route, body: file }, signal);
      if (this.#lastRead) URL.revokeObjectURL(this.#lastRead.url);
      this.#lastRead = { id: String(Math.random()), file, url: URL.createObjectURL(file), reading };
      this.#id.value = this.#lastRead.id;
      this.#name.value = file.name;
      this.#uncertain.value = JSON.stringify(reading.uncertain.map((cell) => indexOf(reading.board, cell)));
      return reading;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.show(html("p", { class: "error" }, `${explain(error)} The board is unchanged.`));
      this.#isServiceAway = isPassing(error);
      return undefined;
    }
  }

  forget() {
    for (const entry of this.entries) entry.value = entry.options.initial ?? "";
  }

  /** Notes that the user has set a cell. @param {number} index */
  settle(index) {
    this.#uncertain.value = JSON.stringify(this.uncertain.filter((other) => other !== index));
  }

  /**
   * An answer is only as sure as the board that it is for.
   * @param {Outcome} outcome
   * @returns {Outcome}
   */
  qualify(outcome) {
    const size = this.uncertain.length;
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
  show(...news) {
    this.#isServiceAway = false;
    this.element.replaceChildren(...news);
    if (!this.#id.value) return;
    const size = this.uncertain.length;
    const advice = size ? `${plural(size, "uncertain cell")}. Tap a dashed ring to fix it.` : "No cell is in doubt.";
    this.element.prepend(
      this.#crop([...(this.#picture?.reading.cells.keys() ?? [])], "The board in the screenshot") ?? html("span"),
      html("p", {}, html("strong", {}, `Read from ${this.#name.value}`), advice),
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
