import { isPicture } from "../lib/files.js";
import { BoardText } from "./board-text.js";
import { fileButton } from "./imports.js";
import { LevelFile } from "./level-file.js";
import { Palette } from "./palette.js";
import { Screenshot } from "./screenshot.js";
import { Spots } from "./spots.js";

/** @import { Brush } from "./palette.js" */

/**
 * @typedef {object} EditorOptions
 * @property {import("./board-text.js").Notation} notation
 * @property {string} example
 * @property {string} hint
 * @property {Brush[]} brushes
 * @property {{brushes: Brush[], toggle: (index: number, brush: string) => void}} [marks] For what lies on a cell.
 * @property {(letters: string, cell: import("../lib/api.js").Cell) => number} indexOf
 * @property {import("./player.js").Player} player
 * @property {() => void} onChange
 * @property {(reading: import("./screenshot.js").Reading) => void} [onReading]
 */

/** If typing changes more than this share of the cells, the board is no longer the screenshot's. */
const MOST_MENDED = 0.25;

/** Edits a board that is a letter for each cell: by brush, by keyboard, as text or from a screenshot. */
export class LetterEditor {
  #options;

  /** @param {EditorOptions} options */
  constructor(options) {
    const { notation, example, hint, brushes, marks, player, onChange } = options;
    this.#options = options;
    const rows = notation.write(example).split("\n").length;
    this.text = new BoardText(notation, example, { label: "Board as text", hint, rows });
    this.text.onType = (before) => this.#keepDoubts(before);
    this.text.onLoad = () => this.screenshot.forget();
    const isBoard = (/** @type {string} */ line) => {
      const letters = line.replace(/[\s/,]/g, "");
      return [letters, letters.toUpperCase()].some(notation.isPlain);
    };
    this.file = new LevelFile((text, isFile) => this.text.load(text, isFile), onChange, isBoard);
    this.screenshot = new Screenshot(notation.game);
    this.entries = [...this.text.entries, ...this.file.entries, ...this.screenshot.entries];
    this.palette = new Palette([...brushes, ...(marks?.brushes ?? [])], () => player.seek(0));
    this.fileButton = fileButton("Open a screenshot", (item) => this.take(item), "image/*,.txt,.json");
    this.spots = new Spots({
      onPress: (index) => this.#press(index),
      onDrag: (index) => this.#hasLetterBrush && this.#isAtStart() && this.#paint(index, this.palette.value),
      onType: (index, key) => this.#type(index, key),
    });
  }

  get letters() {
    return this.text.board;
  }

  /** Shows where the board came from. */
  show() {
    this.file.show();
    this.screenshot.show();
  }

  /** Puts another board in this one's place. @param {string} letters */
  replace(letters) {
    this.text.set(letters);
    this.screenshot.forget();
    this.#options.onChange();
  }

  /** @param {File | string} item */
  async take(item) {
    if (typeof item === "string" || !isPicture(item)) return this.file.take(item);
    const { indexOf, onChange, onReading } = this.#options;
    const reading = await this.screenshot.read(item, indexOf);
    if (!reading) return;
    this.text.set(reading.board);
    onReading?.(reading);
    onChange();
  }

  get #hasLetterBrush() {
    return this.#options.brushes.some(({ value }) => value === this.palette.value);
  }

  /** Typing settles only the cells that it changes. @param {string} before */
  #keepDoubts(before) {
    const { letters } = this;
    const changed = [...letters].flatMap((letter, index) => (letter === before[index] ? [] : [index]));
    if (letters.length !== before.length || changed.length > MOST_MENDED * letters.length) this.screenshot.forget();
    for (const index of changed) this.screenshot.settle(index);
  }

  /** In mid-answer the pieces have moved, so a touch only brings back the board that it would change. */
  #isAtStart() {
    const { player } = this.#options;
    if (player.position === 0) return true;
    player.seek(0);
    return false;
  }

  /** @param {number} index */
  async #press(index) {
    const { brushes, marks, onChange } = this.#options;
    const { uncertain } = this.screenshot;
    const brush = this.palette.value;
    if (!(brush || uncertain.length) || !this.#isAtStart()) return;
    if (brush && !this.#hasLetterBrush) {
      marks?.toggle(index, brush);
      return onChange();
    }
    const letter = uncertain.includes(index) ? await this.screenshot.ask(index, brushes, this.letters[index]) : brush;
    if (letter) this.#paint(index, letter);
  }

  /** @param {number} index @param {string} key */
  #type(index, key) {
    const letters = this.#options.brushes.map(({ value }) => value);
    const letter = [key, key.toUpperCase(), key.toLowerCase()].find((form) => letters.includes(form));
    if (letter) this.#paint(index, letter);
    return letter !== undefined;
  }

  /** @param {number} index @param {string} letter */
  #paint(index, letter) {
    if (!this.text.allowsEdit()) return;
    this.text.set([...this.letters].with(index, letter).join(""));
    this.screenshot.settle(index);
    this.#options.onChange();
  }
}
