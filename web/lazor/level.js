// Levels, and their plain form as `.bff` files. The service turns any other file into that form.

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
/** The blocks' letters. */
export const KINDS = "ABCDW";
const DIRECTIONS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/** @param {Point} point */
export const isAt = (point) => (/** @type {Point} */ other) => other.x === point.x && other.y === point.y;

const ROW = `[ox${KINDS}](?: [ox${KINDS}]){0,${LONGEST_SIDE - 1}}\n`;
const LINES = `(?:\n[${KINDS}] \\d{1,3})*(?:\nL \\d\\d? \\d\\d? -?1 -?1)*(?:\nP \\d\\d? \\d\\d?)*`;
const PLAIN = new RegExp(`^GRID START\n(?:${ROW}){1,${LONGEST_SIDE}}GRID STOP${LINES}$`);

/** @type {import("../ui/board-text.js").Notation} */
export const NOTATION = {
  game: "lazor",
  name: "bff",
  isPlain: (text) => PLAIN.test(text) && new Set(levelOf(text).grid.map((row) => row.length)).size === 1,
  write: (plain) => plain,
  fromAnswer: (bff) => bff.trimEnd(),
};

/** The inverse of `writeLevel`. @param {string} plain @returns {Level} */
export function levelOf(plain) {
  const lines = plain.split("\n");
  const stop = lines.indexOf("GRID STOP");
  const numbersAfter = (/** @type {string} */ letter) =>
    lines.slice(stop + 1).flatMap((line) => (line[0] === letter ? [line.split(" ").slice(1).map(Number)] : []));
  return {
    grid: lines.slice(1, stop).map((row) => row.replaceAll(" ", "")),
    blocks: Object.fromEntries([...KINDS].map((kind) => [kind, numbersAfter(kind)[0]?.[0] ?? 0])),
    lasers: numbersAfter("L").map(([x, y, dx, dy]) => ({ x, y, dx, dy })),
    targets: numbersAfter("P").map(([x, y]) => ({ x, y })),
  };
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

/**
 * Lasers and targets that would fall off the grid move to its new edge.
 * @param {Level} level @param {number} rows @param {number} columns @returns {Level}
 */
export function resized(level, rows, columns) {
  // An odd coordinate stays odd, so that the point stays on a cell's side.
  const within = (/** @type {number} */ place, /** @type {number} */ cells) => Math.min(place, 2 * cells - (place % 2));
  /** @template {Point} P @param {P[]} points */
  function moved(points) {
    const inside = points.map((point) => ({ ...point, x: within(point.x, columns), y: within(point.y, rows) }));
    return [...new Map(inside.map((point) => [JSON.stringify(point), point])).values()];
  }
  const grid = Array.from({ length: rows }, (_, row) => (level.grid[row] ?? "").padEnd(columns, "o").slice(0, columns));
  return { ...level, grid, lasers: moved(level.lasers), targets: moved(level.targets) };
}

/** @param {Point} centre @returns {import("../lib/api.js").Cell} */
export const cellAt = ({ x, y }) => [(y - 1) / 2, (x - 1) / 2];

/** @param {string[]} grid @param {import("../lib/api.js").Cell} cell @param {string} letter */
export const withLetter = (grid, [row, column], letter) => grid.with(row, [...grid[row]].with(column, letter).join(""));

/** The letters of the blocks that a player has yet to place. @param {Level} level @param {string[]} filled */
export function blocksLeft({ grid, blocks }, filled) {
  const count = (/** @type {string[]} */ rows, /** @type {string} */ kind) => rows.join("").split(kind).length - 1;
  return [...KINDS].flatMap((kind) => Array(blocks[kind] + count(grid, kind) - count(filled, kind)).fill(kind));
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
  return { ...level, grid: withLetter(grid, cellAt(point), brush) };
}
