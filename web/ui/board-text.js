import { fetchJson, intake } from "../lib/api.js";
import { asJson, codeOf, isPassing, Problem } from "../lib/problem.js";
import { explain } from "../lib/wording.js";
import { areaField } from "./fields.js";
import { memo } from "./form.js";
import { notice } from "./notice.js";

/**
 * How a game's boards are written. A board is a string in the plain form that links have.
 * @typedef {object} Notation
 * @property {string} game
 * @property {string} name The board's field, in requests and links.
 * @property {(text: string) => boolean} isPlain
 * @property {(board: string) => string} write Lays a board out for the text box.
 * @property {(answer: any) => string} [fromAnswer] Makes a board of what the service has read.
 */

/** @param {unknown} error */
const isAboutText = (error) => error instanceof Problem && !isPassing(error) && codeOf(error) !== "unauthorized";

/** The refusal of something that was pasted or dropped. @param {unknown} error */
export const notTaken = (error) =>
  isAboutText(error)
    ? new Problem({ detail: `That is not a board, so nothing has changed. ${explain(error)}` })
    : error;

const MEND_TEXT = "The board cannot be changed until its text can be read. Mend the text, or press Undo.";

/** For an edit of the board that would wipe out a text which has not been read. */
export const askToMendText = () => notice.show(MEND_TEXT);

/** A board and its text box. The page writes boards, but whatever else the box holds is read by the service. */
export class BoardText {
  #notation;
  /** The last board that could be read, which stays in view while the text is half typed. */
  #board;
  /** The text that it was read from. */
  #source;
  /** Called when the text has been typed into another board. @type {(before: string) => void} */
  onType = () => {};
  /** Called when a board has come in from outside. */
  onLoad = () => {};

  /** @param {Notation} notation @param {string} example @param {{label: string, hint: string, rows: number}} box */
  constructor(notation, example, box) {
    const initial = notation.write(example);
    this.#notation = notation;
    this.#board = memo("last_read", example);
    this.#source = memo("read_from", initial);
    this.field = areaField({
      ...box,
      name: notation.name,
      initial,
      toLink: () => {
        if (!this.isRead) throw new Problem({ detail: "the board has not been read" });
        return this.board;
      },
      fromLink: (text) => (notation.isPlain(text) ? this.set(text) : text),
    }).onInput(() => intake.abort());
    this.entries = [this.field, this.#board, this.#source];
  }

  get board() {
    return this.#board.value;
  }

  get isRead() {
    return this.field.value === this.#source.value;
  }

  /** Tells whether the board may be edited, and tells the user if not. */
  allowsEdit() {
    if (!this.isRead) askToMendText();
    return this.isRead;
  }

  /** @param {string} board @returns {string} The new text. */
  set(board) {
    intake.abort();
    this.#board.value = board;
    this.field.value = this.#notation.write(board);
    this.#source.value = this.field.value;
    return this.field.value;
  }

  /** Brings the board into step with the text. @param {AbortSignal} signal */
  async read(signal) {
    const text = this.field.value;
    const before = this.board;
    try {
      this.#board.value = await this.#fetch(text, signal);
    } catch (error) {
      throw isAboutText(error) ? Object.assign(/** @type {Problem} */ (error), { culprit: this.field }) : error;
    }
    this.#source.value = text;
    notice.withdraw(MEND_TEXT);
    if (this.board !== before) this.onType(before);
  }

  /**
   * A file with a fault goes into the box, to be mended there. Stray text that was pasted is refused.
   * @param {string} text @param {boolean} isFile
   */
  async load(text, isFile) {
    const signal = intake.next();
    try {
      this.set(await this.#fetch(text, signal));
      this.onLoad();
    } catch (error) {
      if (signal.aborted || !isFile) throw notTaken(error);
      this.field.value = text;
    }
  }

  /** @param {string} text @param {AbortSignal} signal @returns {Promise<string>} */
  async #fetch(text, signal) {
    const { game, name, isPlain, fromAnswer = String } = this.#notation;
    // Unlike the service, this takes a level that is not finished.
    if (isPlain(text.trim())) return text.trim();
    // JSON may be the board alone, a whole request or a generated level.
    const json = /^\s*[[{]/.test(text) ? asJson(text) : undefined;
    const isRequest = json && !Array.isArray(json) && !json[name];
    const body = isRequest ? json : { [name]: json?.[name] ?? json ?? text };
    return fromAnswer((await fetchJson({ route: `${game}/read`, body }, signal))[name]);
  }
}
