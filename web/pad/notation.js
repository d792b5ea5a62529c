import { Problem } from "../lib/problem.js";

/** @typedef {{columns: number, rows: number}} Size */

/** @type {Size[]} */
export const SIZES = [
  { columns: 5, rows: 4 },
  { columns: 6, rows: 5 },
  { columns: 7, rows: 6 },
];

/** @param {string} letters A board that has been read. */
export const sizeOf = (letters) =>
  /** @type {Size} */ (SIZES.find(({ columns, rows }) => columns * rows === letters.length));

/** @param {string} letters @param {import("../lib/api.js").Cell} cell */
export const indexOf = (letters, [row, column]) => row * sizeOf(letters).columns + column;

/** Reads letters, a JSON list of rows or a dawnglare link. @param {string} text */
export function readBoard(text) {
  const orbs = (text.match(/patt=([^&#]*)/i)?.[1] ?? text).replace(/%3F/gi, "?").replace(/[\s,/"[\]]/g, "");
  const letters = orbs.toUpperCase().replaceAll("T", "M").replaceAll("E", "X");
  const stranger = letters.match(/[^RBGLDHJPMX?]/u);
  if (stranger) throw new Problem({ detail: `"${stranger}" is not an orb` });
  if (!sizeOf(letters)) throw new Problem({ detail: `the board has ${letters.length} orbs, not 20, 30 or 42` });
  return letters;
}

/** @param {string} letters */
export function writeBoard(letters) {
  const { columns, rows } = sizeOf(letters);
  return Array.from({ length: rows }, (_, row) => letters.slice(row * columns, (row + 1) * columns)).join("\n");
}

/** A board as the game deals it, with no three in a line. @param {Size} size */
export function randomBoard({ columns, rows }) {
  let letters = "";
  while (letters.length < columns * rows) {
    const orb = "RBGLDH"[Math.floor(Math.random() * 6)];
    const makesLine = (/** @type {number} */ stride) => [1, 2].every((back) => letters.at(-back * stride) === orb);
    if (!makesLine(1) && !makesLine(columns)) letters += orb;
  }
  return letters;
}
