import { placeName } from "../lib/text.js";
import { isAt, painted } from "./level.js";

/** @import { Cell, Counted, ExactAnswer } from "../lib/api.js" */
/** @import { Level, Point } from "./level.js" */
/** @typedef {ExactAnswer & Counted & {grid: string[], placements: {block: string, cell: Cell}[], beams: Point[][]}} Answer */

/** The blocks go down one at a time, and then the beams advance. @param {Level} level @param {Answer} answer */
export function scenesOf(level, { grid, placements, beams }) {
  /** @type {{caption: string, grid: string[], beams: Point[][], milliseconds?: number}[]} */
  const scenes = [{ caption: "The level as given", grid: level.grid, beams: [] }];
  let filled = level;
  for (const {
    block,
    cell: [row, column],
  } of placements) {
    filled = painted(filled, { x: 2 * column + 1, y: 2 * row + 1 }, grid[row][column]);
    scenes.push({ caption: `${placeName(row, column)}: ${block}`, grid: filled.grid, beams: [] });
  }
  beams.forEach((beam, index) => {
    for (let length = Math.min(2, beam.length); length <= beam.length; length++) {
      const shown = [...beams.slice(0, index), beam.slice(0, length)];
      const points = shown.flat();
      const lit = level.targets.filter((target) => points.some(isAt(target))).length;
      scenes.push({ caption: `Targets lit: ${lit} of ${level.targets.length}`, grid, beams: shown, milliseconds: 110 });
    }
  });
  return scenes;
}
