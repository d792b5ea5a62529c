/** @import { Cell } from "../lib/api.js" */
/** @typedef {number[][]} Tiles Rows of values, with 0 for an empty cell. */
/** @typedef {"up" | "down" | "left" | "right"} Move */
/** @typedef {{from: Cell, to: Cell}} Slide */

/** @type {Move[]} */
export const MOVES = ["left", "up", "down", "right"];

/** @param {Tiles} tiles @returns {Cell[][]} */
const cellsOf = (tiles) => tiles.map((values, row) => values.map((_, column) => [row, column]));

/** Slides and merges, without the spawn. An illegal move gives nothing. @param {Tiles} tiles @param {Move} move */
export function slide(tiles, move) {
  const rows = cellsOf(tiles);
  const lines = move === "left" || move === "right" ? rows : rows[0].map((_, column) => rows.map((row) => row[column]));
  const after = tiles.map((values) => values.map(() => 0));
  /** @type {Slide[]} */
  const slides = [];
  let points = 0;
  for (const line of lines) {
    if (move === "right" || move === "down") line.reverse();
    let [filled, mergeable] = [0, 0];
    for (const from of line.filter(([row, column]) => tiles[row][column])) {
      const value = tiles[from[0]][from[1]];
      const merges = value === mergeable;
      const to = merges ? line[filled - 1] : line[filled++];
      after[to[0]][to[1]] += value;
      if (merges) points += 2 * value;
      mergeable = merges ? 0 : value;
      slides.push({ from, to });
    }
  }
  return after.join() === tiles.join() ? undefined : { tiles: after, points, slides };
}

/** @param {Tiles} tiles @param {Cell} cell @param {number} value */
export const withTile = (tiles, [row, column], value) => tiles.with(row, tiles[row].with(column, value));

/** @param {Tiles} tiles */
export function spawn(tiles) {
  const empty = cellsOf(tiles)
    .flat()
    .filter(([row, column]) => !tiles[row][column]);
  const cell = empty[Math.floor(Math.random() * empty.length)];
  const value = Math.random() < 0.1 ? 4 : 2;
  return { tiles: withTile(tiles, cell, value), cell, value };
}

/** @param {number} rows @param {number} columns */
export const newGame = (rows, columns) =>
  spawn(spawn(Array.from({ length: rows }, () => Array(columns).fill(0))).tiles).tiles;
