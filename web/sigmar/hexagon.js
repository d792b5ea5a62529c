// The board's 91 cells, and boards as text.

const ROW_LENGTHS = [6, 7, 8, 9, 10, 11, 10, 9, 8, 7, 6];

/** Neighbours' centres are 100 apart, and the middle cell is at the origin. */
export const CELLS = ROW_LENGTHS.flatMap((length, row) =>
  Array.from({ length }, (_, column) => ({ row, column, x: 100 * column - 50 * (length - 1), y: 87 * (row - 5) })),
);

export const EMPTY_BOARD = ".".repeat(CELLS.length);

/** @param {import("../lib/api.js").Cell} cell */
export const indexOf = ([row, column]) => CELLS.findIndex((cell) => cell.row === row && cell.column === column);

/** In order round each cell, with -1 for off the board. */
const NEIGHBOURS = CELLS.map(({ x, y }) =>
  [
    [100, 0],
    [50, 87],
    [-50, 87],
    [-100, 0],
    [-50, -87],
    [50, -87],
  ].map(([dx, dy]) => CELLS.findIndex((cell) => cell.x === x + dx && cell.y === y + dy)),
);

/** @param {string} letters @param {number} index */
export function isFree(letters, index) {
  const open = NEIGHBOURS[index].map((neighbour) => (letters[neighbour] ?? ".") === ".");
  const lowerMetals = "123456".slice(0, Math.max(0, "123456".indexOf(letters[index])));
  const hasRoom = open.some((_, side) => [0, 1, 2].every((turn) => open[(side + turn) % 6]));
  return hasRoom && ![...lowerMetals].some((metal) => letters.includes(metal));
}

/** @type {import("../ui/board-text.js").Notation} */
export const NOTATION = {
  game: "sigmar",
  name: "board",
  isPlain: (text) => /^[aefwsqQvm1-6.]{91}$/.test(text),
  write: (letters) =>
    ROW_LENGTHS.map((length, row) => {
      const start = indexOf([row, 0]);
      return " ".repeat(11 - length) + [...letters.slice(start, start + length)].join(" ");
    }).join("\n"),
};
