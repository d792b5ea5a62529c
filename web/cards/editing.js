import { isCard, without } from "./notation.js";

/** @import { Card, Slot } from "./notation.js" */
/** @typedef {{layout: Slot[][], hand: Card[]}} Table */

/** @param {Slot[][]} layout @param {import("../lib/api.js").Cell} cell @param {Slot} slot */
export const withSlot = (layout, [row, column], slot) => layout.with(row, layout[row].with(column, slot));

/** @param {Slot[][]} layout @returns {import("../lib/api.js").Cell[]} */
export const cellsOf = (layout) =>
  layout.flatMap((slots, row) => slots.map((_, column) => /** @type {[number, number]} */ ([row, column])));

/**
 * Changes a slot, and the hand with it, so that there is still a free card for each open slot where that can be.
 * A card that loses its place is kept spare, and comes back when a slot opens.
 * @param {Table & {spare: Card[]}} table @param {import("../lib/api.js").Cell} cell @param {Slot} slot
 * @param {Slot | undefined} played What the solution puts there.
 * @returns {Table & {spare: Card[]}}
 */
export function painted({ layout, hand, spare }, cell, slot, played) {
  const old = layout[cell[0]][cell[1]];
  const table = { layout: withSlot(layout, cell, slot), hand, spare };
  const shortage = table.layout.flat().filter((other) => other === null).length - hand.length;
  if (isCard(old)) return slot === null ? { ...table, hand: [...hand, old] } : { ...table, spare: [...spare, old] };
  if (old === "#" && slot === null && shortage > 0) {
    return { ...table, hand: [...hand, ...spare.slice(-1)], spare: spare.slice(0, -1) };
  }
  if (old === "#" || slot === null) return table;
  if (without(hand, slot) !== hand) return { ...table, hand: without(hand, slot) };
  return isCard(played) ? { ...table, hand: without(hand, played), spare: [...spare, played] } : table;
}

/** The cards that are not yet down. @param {Table} table @param {Slot[][]} filled */
export const handLeft = ({ layout, hand }, filled) =>
  cellsOf(layout)
    .filter(([row, column]) => layout[row][column] === null)
    .reduce((left, [row, column]) => without(left, filled[row][column]), hand);
