import { isCard, without } from "./notation.js";

/** @import { Card, Slot } from "./notation.js" */
/** @typedef {{layout: Slot[][], hand: Card[]}} Table */

/** @param {Slot[][]} layout @param {import("../lib/api.js").Cell} cell @param {Slot} slot */
export const withSlot = (layout, [row, column], slot) => layout.with(row, layout[row].with(column, slot));

/**
 * Changes a slot, and the hand with it, so that there is still a free card for each open slot where that can be.
 * @param {Table} table @param {import("../lib/api.js").Cell} cell @param {Slot} slot
 * @param {Slot | undefined} played What the solution puts there.
 * @returns {Table}
 */
export function painted({ layout, hand }, cell, slot, played) {
  const old = layout[cell[0]][cell[1]];
  const changed = withSlot(layout, cell, slot);
  if (slot === null) return { layout: changed, hand: isCard(old) ? [...hand, old] : hand };
  if (old !== null) return { layout: changed, hand };
  const rest = without(hand, slot);
  return { layout: changed, hand: rest === hand ? without(hand, played) : rest };
}
