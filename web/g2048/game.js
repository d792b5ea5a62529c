import { slide, spawn } from "./rules.js";

/** @import { Move, Slide, Tiles } from "./rules.js" */

/** Bounds the memory of a game that is left to run. */
const MOST_UNDOS = 1000;

/** A game in progress, with its way back. */
export class Game {
  /** @type {{tiles: Tiles, score: number}[]} */
  #past = [];
  score = 0;
  moveCount = 0;

  /** @param {Tiles} tiles */
  constructor(tiles) {
    this.tiles = tiles;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** @param {Move} move @returns {Slide[] | undefined} Nothing if the move is illegal. */
  play(move) {
    const result = slide(this.tiles, move);
    if (!result) return undefined;
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), { tiles: this.tiles, score: this.score }];
    this.tiles = spawn(result.tiles);
    this.score += result.points;
    this.moveCount++;
    return result.slides;
  }

  undo() {
    const before = this.#past.pop();
    if (!before) return;
    this.tiles = before.tiles;
    this.score = before.score;
    this.moveCount--;
  }
}
