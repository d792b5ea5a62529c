import { isPicture, readText } from "../lib/files.js";
import { attempt } from "../lib/problem.js";
import { areaField } from "./fields.js";
import { fileButton } from "./imports.js";
import { Palette } from "./palette.js";
import { Screenshot } from "./screenshot.js";
import { Spots } from "./spots.js";

/**
 * @typedef {object} EditorOptions
 * @property {string} game
 * @property {string} example
 * @property {string} hint
 * @property {import("./palette.js").Brush[]} brushes
 * @property {(text: string) => string} read Gives a letter for each cell, or throws a `Problem`.
 * @property {(letters: string) => string} write
 * @property {(letters: string, cell: import("../lib/api.js").Cell) => number} indexOf
 * @property {import("./player.js").Player} player
 * @property {() => void} onChange
 */

/** Edits a board that is a letter for each cell: by brush, by keyboard, as text or from a screenshot. */
export class LetterEditor {
  #options;
  /** The last board that could be read, which stays in view while the text is half typed. */
  #letters;

  /** @param {EditorOptions} options */
  constructor(options) {
    const { game, example, hint, brushes, read, write, player } = options;
    this.#options = options;
    this.#letters = example;
    this.screenshot = new Screenshot(game);
    this.palette = new Palette(brushes, () => player.seek(0));
    this.fileButton = fileButton("Open a screenshot", (item) => this.take(item), "image/png,image/jpeg,image/webp");
    this.spots = new Spots({
      onPress: (index) => this.#press(index),
      onDrag: (index) => this.palette.value && this.#isAtStart() && this.#paint(index, this.palette.value),
      onType: (index, key) => this.#type(index, key),
    });
    const initial = write(example);
    this.field = areaField({
      name: "board",
      label: "Board as text",
      rows: initial.split("\n").length,
      hint,
      initial,
      toLink: read,
      fromLink: (text) => write(read(text)),
    }).onInput(() => this.screenshot.forget());
  }

  /** What to send. Text that cannot be read goes as it is, for the service to say what is wrong. */
  get board() {
    return attempt(() => this.#options.read(this.field.value)) ?? this.field.value;
  }

  /** What to draw. */
  get letters() {
    this.#letters = attempt(() => this.#options.read(this.field.value)) ?? this.#letters;
    return this.#letters;
  }

  /** @param {string} text */
  load(text) {
    const { read, write, onChange } = this.#options;
    this.screenshot.forget();
    this.field.value = attempt(() => write(read(text))) ?? text;
    onChange();
  }

  /** @param {File | string} item */
  async take(item) {
    if (typeof item === "string" || !isPicture(item)) return this.load(await readText(item));
    const { write, indexOf, onChange } = this.#options;
    const letters = await this.screenshot.read(item, indexOf);
    if (!letters) return;
    this.field.value = write(letters);
    onChange();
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
    const mayEdit = this.palette.value || this.screenshot.uncertain.size;
    if (!mayEdit || !this.#isAtStart()) return;
    const letter = this.screenshot.uncertain.has(index)
      ? await this.screenshot.ask(index, this.#options.brushes, this.letters[index])
      : this.palette.value;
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
    const { letters } = this;
    this.field.value = this.#options.write(letters.slice(0, index) + letter + letters.slice(index + 1));
    this.screenshot.settle(index);
    this.#options.onChange();
  }
}
