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

/** @param {string} letters @param {number} index @returns {import("../lib/api.js").Cell} */
export function cellOf(letters, index) {
  const { columns } = sizeOf(letters);
  return [Math.floor(index / columns), index % columns];
}

/** @type {import("../ui/board-text.js").Notation} */
export const NOTATION = {
  game: "pad",
  name: "board",
  isPlain: (text) => /^[RBGLDHJPMX?]+$/.test(text) && sizeOf(text) !== undefined,
  write(letters) {
    const { columns, rows } = sizeOf(letters);
    return Array.from({ length: rows }, (_, row) => letters.slice(row * columns, (row + 1) * columns)).join("\n");
  },
};

/**
 * A board as the game deals it, with no new three in a line.
 * @param {Size} size @param {string} [kept] A board whose orbs stay where they are, as far as they fit.
 */
export function dealBoard({ columns, rows }, kept) {
  const keptRows = kept ? NOTATION.write(kept).split("\n") : [];
  let letters = "";
  while (letters.length < columns * rows) {
    const old = keptRows[Math.floor(letters.length / columns)]?.[letters.length % columns];
    const orb = "RBGLDH"[Math.floor(Math.random() * 6)];
    const makesLine = (/** @type {number} */ stride) => [1, 2].every((back) => letters.at(-back * stride) === orb);
    if (old || !(makesLine(1) || makesLine(columns))) letters += old ?? orb;
  }
  return letters;
}
