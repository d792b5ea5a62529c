import { groupAt, svg } from "../lib/dom.js";
import { CELLS, isFree } from "./hexagon.js";
import { drawMarble } from "./marbles.js";

export const VIEW_BOX = "-575 -510 1150 1020";
const TILE = "M0-55L47-27V27L0 55L-47 27V-27Z";

/**
 * Marbles that are not free are dimmed, as a player would think of them.
 * @param {string} letters @param {number[]} next The cells of the coming move.
 */
export const drawHexagon = (letters, next = []) =>
  svg(
    "g",
    {},
    ...CELLS.map((cell, index) =>
      groupAt(
        cell,
        {},
        svg("path", { class: next.includes(index) ? "square next" : "square", d: TILE }),
        letters[index] !== "." && svg("g", { class: !isFree(letters, index) && "blocked" }, drawMarble(letters[index])),
      ),
    ),
  );
