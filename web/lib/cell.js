/** @import { Cell } from "./api.js" */

/** @param {Cell} cell @param {Cell | undefined} other */
export const isSameCell = ([row, column], other) => row === other?.[0] && column === other[1];

/** @param {Cell} cell @param {Cell[]} [cells] */
export const isAmong = (cell, cells = []) => cells.some((other) => isSameCell(cell, other));
