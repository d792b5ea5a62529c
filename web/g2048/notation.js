// A board's plain form is its rows, as in `2,0/4,8`.

/** @import { Tiles } from "./rules.js" */

export const SHORTEST_SIDE = 2;
export const LONGEST_SIDE = 8;
const TILES = ["0", ...Array.from({ length: 20 }, (_, at) => String(2 << at))];

/** @param {string} plain @returns {Tiles} */
export const tilesOf = (plain) => plain.split("/").map((row) => row.split(",").map(Number));

/** @param {Tiles} tiles */
export const plainOf = (tiles) => tiles.join("/");

/** @type {import("../ui/board-text.js").Notation} */
export const NOTATION = {
  game: "2048",
  name: "board",
  isPlain(text) {
    const rows = text.split("/").map((row) => row.split(","));
    const fits = [rows, rows[0]].every(({ length }) => length >= SHORTEST_SIDE && length <= LONGEST_SIDE);
    return fits && rows.every((row) => row.length === rows[0].length && row.every((tile) => TILES.includes(tile)));
  },
  write(plain) {
    const tiles = tilesOf(plain);
    const width = String(Math.max(...tiles.flat())).length;
    return tiles.map((row) => row.map((value) => String(value).padStart(width)).join(" ")).join("\n");
  },
  fromAnswer: plainOf,
};
