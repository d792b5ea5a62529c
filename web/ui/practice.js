import { isAmong, isSameCell } from "../lib/cell.js";
import { button } from "../lib/dom.js";
import { asJson } from "../lib/problem.js";
import { placeName, plural } from "../lib/text.js";
import { inPlainWords } from "../lib/wording.js";
import { checkField } from "./fields.js";
import { memo } from "./form.js";
import { actions } from "./layout.js";

/** @import { Cell } from "../lib/api.js" */

/**
 * @template Piece
 * @typedef {object} Judgement
 * @property {boolean} solved
 * @property {string} [reason]
 * @property {boolean | null} still_solvable
 * @property {Piece & {cell: Cell}} [next_move]
 * @property {Cell[]} [take_back]
 */

/**
 * Lets the user play a level, with its solution hidden and a hint on request.
 * @template Grid
 */
export class Practice {
  #onChange;
  #switch = checkField({ name: "play", label: "Play it yourself" });
  /** The player's grid, with the level that it is for. */
  #played = memo("played");
  entries = [this.#switch, this.#played];
  /** The grid for which a hint was asked. @type {string | undefined} */
  #askedFor;
  /** @type {Judgement<unknown> | undefined} */
  #hint;
  #hintButton = button("Hint", () => this.#askForHint(), { class: "primary" });
  #clearButton = button("Start again", () => this.#setPlayed(""));
  element = actions(this.#switch.element, this.#hintButton, this.#clearButton);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#switch.onInput(onChange);
  }

  get isOn() {
    return this.#switch.isOn;
  }

  /** The move that the hint on show gives. @returns {any} */
  get hintedMove() {
    return this.#hint?.next_move;
  }

  stop() {
    this.#switch.value = "false";
  }

  /** Shows the mode's controls, with no hint. @param {HTMLElement[]} forPlaying @param {HTMLElement[]} forSolving */
  show(forPlaying, forSolving) {
    this.#hint = undefined;
    for (const element of [...forPlaying, this.#hintButton, this.#clearButton]) element.hidden = !this.isOn;
    for (const element of forSolving) element.hidden = this.isOn;
    if (this.#askedFor !== this.#played.value || !this.isOn) this.#askedFor = undefined;
  }

  /** What the player has made of a level, if anything. @param {string} level @returns {Grid | undefined} */
  gridFor(level) {
    const played = asJson(this.#played.value);
    return played?.level === level ? played.grid : undefined;
  }

  /** @param {string} level @param {Grid} grid */
  play(level, grid) {
    this.#setPlayed(JSON.stringify({ level, grid }));
  }

  /** How the hint marks a cell. @param {Cell} cell @returns {import("./spots.js").Spot["mark"]} */
  markOf(cell) {
    if (isSameCell(cell, this.#hint?.next_move?.cell)) return "hinted";
    return isAmong(cell, this.#hint?.take_back) ? "blamed" : undefined;
  }

  /**
   * Gives nothing away unless a hint was asked for.
   * @template Piece
   * @param {Judgement<Piece>} judgement
   * @param {{left: string, noun: string, nameOf: (piece: Piece) => string}} words
   * @returns {import("./verdict.js").Outcome}
   */
  judge(judgement, { left, noun, nameOf }) {
    const { solved, still_solvable, next_move, take_back, reason = "" } = judgement;
    if (solved) return { tone: "good", title: "You solved it" };
    if (this.#askedFor === undefined) return { tone: "plain", title: "Your move", detail: left };
    this.#hint = judgement;
    if (next_move) return { tone: "good", title: `Try ${nameOf(next_move)}`, detail: placeName(...next_move.cell) };
    if (take_back) {
      const detail = take_back.map((cell) => placeName(...cell)).join("; ");
      return { tone: "warning", title: `Take back ${plural(take_back.length, noun)}`, detail };
    }
    const title = still_solvable === null ? "No hint was found in time" : "It cannot be finished";
    return { tone: "bad", title, reason: inPlainWords(reason) };
  }

  #askForHint() {
    this.#askedFor = this.#played.value;
    this.#onChange();
  }

  /** @param {string} played */
  #setPlayed(played) {
    this.#played.value = played;
    this.#onChange();
  }
}
