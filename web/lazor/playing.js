// A player's own blocks.

import { isSameCell } from "../lib/cell.js";
import { NAMES } from "./board.js";
import { blocksLeft, KINDS, withLetter } from "./level.js";

/** @import { Cell } from "../lib/api.js" */
/** @import { Level, Point } from "./level.js" */
/** @typedef {import("../ui/practice.js").Judgement<{block: string}> & {beams: Point[][]}} Judgement */

/** @param {string} kind */
const nameOf = (kind) => NAMES[kind].toLowerCase();

/**
 * An open cell goes through the kinds of block that are left, and then is open again. A hinted block comes first.
 * @param {Level} level @param {string[]} filled @param {Cell} cell @param {{block: string, cell: Cell}} [hint]
 */
export function afterTap(level, filled, cell, hint) {
  const [row, column] = cell;
  if (level.grid[row][column] !== "o") return filled;
  const left = blocksLeft(level, filled);
  const hinted = isSameCell(cell, hint?.cell) ? left.find((kind) => nameOf(kind) === hint?.block) : undefined;
  const next = left.find((kind) => KINDS.indexOf(kind) > KINDS.indexOf(filled[row][column]));
  return withLetter(filled, cell, hinted ?? next ?? "o");
}

/** @param {Level} level @param {string[]} filled */
export function wordsFor(level, filled) {
  const left = blocksLeft(level, filled);
  const counts = [...new Set(left)].map((kind) => `${left.filter((other) => other === kind).length} ${nameOf(kind)}`);
  return {
    left: left.length ? `To place: ${counts.join(", ")}` : "Every block is down, but a target is dark.",
    noun: "block",
    nameOf: (/** @type {{block: string}} */ { block }) => `${block === "opaque" ? "an" : "a"} ${block} block`,
  };
}
