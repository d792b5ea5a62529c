import { Problem } from "../lib/problem.js";
import { shorten } from "../lib/text.js";

/** @import { Cell } from "../lib/api.js" */
/** @typedef {number[][]} Tiles Rows of values, with 0 for an empty cell. */
/** @typedef {"up" | "down" | "left" | "right"} Move */
/** @typedef {{from: Cell, to: Cell}} Slide */

/** @type {Move[]} */
export const MOVES = ["left", "up", "down", "right"];
const LARGEST_TILE = 2 ** 20;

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
  return withTile(tiles, empty[Math.floor(Math.random() * empty.length)], Math.random() < 0.1 ? 4 : 2);
}

/** @param {number} side */
export const newGame = (side) => spawn(spawn(Array.from({ length: side }, () => Array(side).fill(0))));

/**
 * Reads rows of numbers, parted by line breaks or slashes, or written as JSON.
 * @param {string} text @returns {Tiles}
 */
export function readTiles(text) {
  const rows = text.split(/[\n/\]]/).map((line) => line.match(/[^\s,[]+/g) ?? []);
  const tiles = rows.filter((words) => words.length).map((words) => words.map(readTile));
  const fits = (/** @type {number} */ length) => length >= 3 && length <= 8;
  if (!fits(tiles.length) || !fits(tiles[0].length) || tiles.some((row) => row.length !== tiles[0].length)) {
    throw new Problem({ field: "board", detail: "the board must have 3 to 8 rows of one length, from 3 to 8 tiles" });
  }
  return tiles;
}

/** @param {string} word */
function readTile(word) {
  const value = word === "." || word === "null" ? 0 : Number(word);
  if (value === 0 || (value >= 2 && value <= LARGEST_TILE && Number.isInteger(Math.log2(value)))) return value;
  const detail = `"${shorten(word, 24)}" is not a tile, which is 0 or a power of 2 up to ${LARGEST_TILE}`;
  throw new Problem({ field: "board", detail });
}

/** @param {Tiles} tiles */
export function writeTiles(tiles) {
  const width = String(Math.max(...tiles.flat())).length;
  return tiles.map((row) => row.map((value) => String(value).padStart(width)).join(" ")).join("\n");
}
