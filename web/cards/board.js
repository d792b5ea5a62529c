import { groupAt, svg } from "../lib/dom.js";
import { shorten } from "../lib/text.js";
import { COLOURS, isCard } from "./notation.js";

/** @import { Card, Slot } from "./notation.js" */

const FACE = { x: -44, y: -58, width: 88, height: 116, rx: 10 };
export const CARD_SHAPE = { width: 96, height: 124, rx: 13 };

/** A card's own text is never used as a colour. */
const PAINTS = new Map([
  ["red", { fill: "#d63f36", ink: "#fff" }],
  ["green", { fill: "#1d8549", ink: "#fff" }],
  ["blue", { fill: "#2670d0", ink: "#fff" }],
  ["yellow", { fill: "#f5c936", ink: "#3f2f00" }],
  ["black", { fill: "#14161d", ink: "#fff" }],
]);
const PLAIN = { fill: "#f1eee6", ink: "#23283a" };

/** @param {unknown} value @returns {string} */
function wordsOf(value) {
  if (Array.isArray(value)) return value.map(wordsOf).join("/");
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
}

/** @param {Slot} slot */
export function describe(slot) {
  if (!isCard(slot)) return slot ? "No slot" : "Open slot";
  // The built-in deck's names, such as uno_red_1, only repeat the rest.
  const { name, origin, ...shown } = slot;
  const isBuiltIn = wordsOf(name).startsWith(`${wordsOf(origin)}_`);
  return Object.values(isBuiltIn ? shown : slot)
    .map(wordsOf)
    .join(" ");
}

const drawLock = () => svg("path", { class: "lock", d: "M-9-2H9V11H-9ZM-5-2V-6a5 5 0 0 1 10 0V-2" });

/** The colour is written out as well as painted. @param {Card} card @param {boolean} locked */
export function drawCard(card, locked = false) {
  const { color, colour = color, number, symbol, name, origin, ...others } = card;
  const { fill, ink } = PAINTS.get(wordsOf(colour).trim().toLowerCase()) ?? PLAIN;
  const [first = wordsOf(name ?? origin), ...rest] = [number, symbol, ...Object.values(others)]
    .map(wordsOf)
    .filter(Boolean);
  const headline = shorten(first, 9);
  const notes = [Array.isArray(colour) && colour.length > 2 ? `${colour.length} colours` : wordsOf(colour), ...rest];
  /** @param {string} words @param {number} y @param {number} size */
  const line = (words, y, size) => svg("text", { class: "figure", y, "font-size": size, fill: ink }, words);
  return svg(
    "g",
    {},
    svg("title", {}, describe(card)),
    svg("rect", { class: "rim", ...FACE, fill }),
    line(headline, -8, Math.min(44, 120 / Math.max(1, headline.length))),
    ...notes
      .filter(Boolean)
      .slice(0, 2)
      .map((note, index) => line(shorten(note, 10), 27 + 16 * index, 14)),
    locked && svg("g", { color: ink, transform: "translate(29 -44) scale(0.8)" }, drawLock()),
  );
}

/** @param {Slot} slot @param {boolean} locked */
function drawSlot(slot, locked) {
  if (isCard(slot)) return drawCard(slot, locked);
  return slot
    ? svg("path", { class: "barred", d: "M-10-10L10 10M10-10L-10 10" })
    : svg("rect", { class: "hollow", ...FACE });
}

/** @param {number} row @param {number} column */
export const centreOf = (row, column) => ({ x: 100 * column, y: 128 * row });

/** @param {Slot[][]} layout */
export const viewBoxOf = (layout) => `-60 -74 ${100 * layout[0].length + 20} ${128 * layout.length + 20}`;

/** @param {Slot[][]} layout @param {Slot[][]} filled The same with the cards played so far. */
export const drawLayout = (layout, filled) =>
  svg(
    "g",
    {},
    ...filled.flatMap((slots, row) =>
      slots.map((slot, column) => groupAt(centreOf(row, column), {}, drawSlot(slot, isCard(layout[row][column])))),
    ),
  );

/** @param {SVGElement} drawing */
const shrunk = (drawing) => svg("g", { transform: "scale(0.85)" }, drawing);

export const BRUSHES = [
  {
    value: "lock",
    name: "Lock or free a card",
    draw: () => svg("g", { color: "#fff", transform: "scale(3) translate(0 -1)" }, drawLock()),
  },
  { value: ".", name: "Open slot", draw: () => shrunk(drawSlot(null, false)) },
  { value: "#", name: "No slot", draw: () => drawSlot("#", false) },
  ...Object.entries(COLOURS).map(([value, color]) => ({
    value,
    name: `Locked ${color} card`,
    draw: () => shrunk(drawCard({ color, symbol: value })),
  })),
];
