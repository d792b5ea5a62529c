import { BoardText } from "../ui/board-text.js";
import { memo } from "../ui/form.js";
import { NOTATION, plainOf, tilesOf } from "./notation.js";
import { slide, spawn } from "./rules.js";

/** @import { Move, Slide, Tiles } from "./rules.js" */

const EXAMPLE = "0,0,2,0/4,0,0,2/8,16,4,0/256,128,32,32";

/** A game in progress. All of it is in the form, which gives it its way back. */
export class Game {
  text = new BoardText(NOTATION, EXAMPLE, {
    label: "Board as text",
    rows: 4,
    hint: "A row to a line, with 0 for an empty cell.",
  });
  #score = memo("score", "0");
  #moveCount = memo("move_count", "0");
  /** The board when it was last edited, and the turns since, as a review takes them. */
  #start = memo("start");
  #turns = memo("turns");
  entries = [...this.text.entries, this.#score, this.#moveCount, this.#start, this.#turns];

  constructor() {
    this.text.onType = () => this.#forgetTurns();
    this.text.onLoad = () => this.#reset();
  }

  get tiles() {
    return tilesOf(this.text.board);
  }

  get score() {
    return Number(this.#score.value);
  }

  get moveCount() {
    return Number(this.#moveCount.value);
  }

  /** What a review needs, if a move has been made. */
  get record() {
    return this.#turns.value ? { start: this.#start.value, turns: this.#turns.value } : undefined;
  }

  /** @param {Move} move @returns {Slide[] | undefined} Nothing if the move cannot be made. */
  play(move) {
    const result = slide(this.tiles, move);
    if (!result || !this.text.allowsEdit()) return undefined;
    const { tiles, cell, value } = spawn(result.tiles);
    if (!this.#turns.value) this.#start.value = this.text.board;
    this.#turns.value += `${move[0].toUpperCase()}${cell.join("")}${value} `;
    this.#score.value = String(this.score + result.points);
    this.#moveCount.value = String(this.moveCount + 1);
    this.text.set(plainOf(tiles));
    return result.slides;
  }

  /** Changes the board and keeps the score. @param {Tiles} tiles */
  edit(tiles) {
    if (plainOf(tiles) === this.text.board || !this.text.allowsEdit()) return;
    this.text.set(plainOf(tiles));
    this.#forgetTurns();
  }

  /** @param {Tiles} tiles */
  begin(tiles) {
    this.text.set(plainOf(tiles));
    this.#reset();
  }

  #reset() {
    this.#score.value = "0";
    this.#moveCount.value = "0";
    this.#forgetTurns();
  }

  #forgetTurns() {
    this.#turns.value = "";
  }
}
