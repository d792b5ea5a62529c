// Levels as `.bff` files. The service judges a file; this reads just enough of it to draw and paint it.

import { Problem } from "../lib/problem.js";

/** @typedef {{x: number, y: number}} Point In half cells from the top left. */
/** @typedef {Point & {dx: number, dy: number}} Laser */

/**
 * @typedef {object} Level
 * @property {string[]} grid
 * @property {Record<string, number>} blocks How many to place, by letter.
 * @property {Laser[]} lasers
 * @property {Point[]} targets
 */

export const LONGEST_SIDE = 16;
const DIRECTIONS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/** @param {Point} point */
export const isAt = (point) => (/** @type {Point} */ other) => other.x === point.x && other.y === point.y;

/** @param {string} text */
export function readLevel(text) {
  /** @type {Level} */
  const level = { grid: [], blocks: { A: 0, B: 0, C: 0 }, lasers: [], targets: [] };
  let inGrid = false;
  for (const written of text.split(/[\r\n]/)) {
    const line = written
      .split(/#|\/\//)[0]
      .toUpperCase()
      .replace(/[−–]/g, "-");
    const word = line.replace(/[\s,/_:\u200b-]/g, "");
    const numbers = line.match(/-?\d+/g)?.map(Number) ?? [];
    const [x, y, dx, dy] = numbers;
    if (word.startsWith("GRID")) inGrid = word === "GRIDSTART";
    else if (inGrid && word) level.grid.push(word.replaceAll("O", "o").replaceAll("X", "x"));
    else if (word[0] === "L" && numbers.length === 4) level.lasers.push({ x, y, dx, dy });
    else if (word[0] === "P" && numbers.length === 2) level.targets.push({ x, y });
    else if (word[0] in level.blocks && numbers.length === 1) level.blocks[word[0]] = x;
  }
  const { grid } = level;
  const isEven = grid.every((row) => /^[oxABC]+$/.test(row) && row.length === grid[0].length);
  if (inGrid || !grid.length || !isEven || Math.max(grid.length, grid[0].length) > LONGEST_SIDE) {
    throw new Problem({ detail: "the level has no readable grid" });
  }
  return level;
}

/** @param {Level} level */
export const writeLevel = ({ grid, blocks, lasers, targets }) =>
  [
    "GRID START",
    ...grid.map((row) => [...row].join(" ")),
    "GRID STOP",
    ...Object.entries(blocks).flatMap(([letter, count]) => (count ? [`${letter} ${count}`] : [])),
    ...lasers.map(({ x, y, dx, dy }) => `L ${x} ${y} ${dx} ${dy}`),
    ...targets.map(({ x, y }) => `P ${x} ${y}`),
  ].join("\n");

/**
 * In reading order, the centres of cells or the middles of their sides.
 * @param {Level} level @param {"cells" | "sides"} kind
 */
export function pointsOf({ grid }, kind) {
  const width = 2 * grid[0].length + 1;
  const all = Array.from({ length: width * (2 * grid.length + 1) }, (_, at) => ({
    x: at % width,
    y: Math.floor(at / width),
  }));
  return all.filter(({ x, y }) => (kind === "cells" ? x % 2 && y % 2 : (x + y) % 2));
}

/** @param {Level} level @param {number} rows @param {number} columns @returns {Level} */
export function resized(level, rows, columns) {
  const fits = (/** @type {Point} */ { x, y }) => x <= 2 * columns && y <= 2 * rows;
  const grid = Array.from({ length: rows }, (_, row) => (level.grid[row] ?? "").padEnd(columns, "o").slice(0, columns));
  return { ...level, grid, lasers: level.lasers.filter(fits), targets: level.targets.filter(fits) };
}

/**
 * A target is added or taken away. A laser is added, turned through its directions, and then taken away.
 * @param {Level} level @param {Point} point @param {string} brush "L", "P" or a cell's letter.
 * @returns {Level}
 */
export function painted(level, point, brush) {
  const { grid, lasers, targets } = level;
  if (brush === "P") {
    const at = targets.findIndex(isAt(point));
    return { ...level, targets: at < 0 ? [...targets, point] : targets.toSpliced(at, 1) };
  }
  if (brush === "L") {
    const old = lasers.find(isAt(point));
    const next = DIRECTIONS[DIRECTIONS.findIndex(([dx, dy]) => dx === old?.dx && dy === old.dy) + 1];
    const turned = next ? [{ ...point, dx: next[0], dy: next[1] }] : [];
    return { ...level, lasers: [...lasers.filter((laser) => laser !== old), ...turned] };
  }
  const [row, column] = [(point.y - 1) / 2, (point.x - 1) / 2];
  return { ...level, grid: grid.with(row, [...grid[row]].with(column, brush).join("")) };
}
