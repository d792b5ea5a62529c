// Cards and layouts as text: short codes such as `R1 . #`, or JSON for cards with other attributes.

import { asJson, Problem } from "../lib/problem.js";
import { shorten } from "../lib/text.js";

/** @typedef {Record<string, unknown>} Card */
/** @typedef {Card | null | "#"} Slot A locked card, an open slot or a hole. */

/** @type {Record<string, string>} */
export const COLOURS = { R: "red", G: "green", B: "blue", Y: "yellow" };
const LONGEST_SIDE = 64;

/** @param {Slot | undefined} slot @returns {slot is Card} */
export const isCard = (slot) => typeof slot === "object" && slot !== null;

/** @param {string} field @param {string} text @returns {unknown} */
function readJson(field, text) {
  const value = asJson(text);
  if (value !== undefined) return value;
  throw new Problem({ field, detail: "the JSON cannot be read; look for a missing bracket, quote or comma" });
}

/** @param {string} field @param {unknown} value @returns {Slot} */
function readSlot(field, value) {
  if (value === null || value === ".") return null;
  if (value === "#") return value;
  if (typeof value === "object" && !Array.isArray(value)) return /** @type {Card} */ (value);
  const code = typeof value === "string" && value.match(/^\s*([RGBY])\s*(\d+)\s*$/i);
  if (code) return { color: COLOURS[code[1].toUpperCase()], number: Number(code[2]) };
  throw new Problem({
    field,
    detail: `${shorten(JSON.stringify(value), 40)} is not a card; write a code such as R1, or JSON`,
  });
}

/** @param {string} field @param {string} text */
function readRows(field, text) {
  const isJson = /^\s*[[{]/.test(text);
  const lines = text.split(/[\n/]/).map((line) => line.match(/[^\s,]+/g) ?? []);
  const items = isJson ? [readJson(field, text)].flat() : lines.filter((line) => line.length);
  const rows = items.every(Array.isArray) ? items : [items];
  return rows.map((row) => row.map((value) => readSlot(field, value)));
}

/** Short rows are filled up with holes. @param {string} text @returns {Slot[][]} */
export function readLayout(text) {
  const rows = readRows("level_layout", text);
  const width = Math.max(0, ...rows.map((row) => row.length));
  if (width === 0 || Math.max(width, rows.length) > LONGEST_SIDE) {
    throw new Problem({
      field: "level_layout",
      detail: `the layout must have from 1 to ${LONGEST_SIDE} cells to a side`,
    });
  }
  return rows.map((row) => [...row, ...Array(width - row.length).fill("#")]);
}

/** @param {string} field @param {string} text */
export function readCards(field, text) {
  const slots = readRows(field, text).flat();
  if (!slots.every(isCard)) throw new Problem({ field, detail: "only cards go here, with no slots or holes" });
  return slots;
}

/** A card as its code, if it has one. @param {Slot} slot */
export function abbreviate(slot) {
  if (!isCard(slot) || Object.keys(slot).length !== 2) return slot;
  const letter = Object.keys(COLOURS).find((key) => COLOURS[key] === slot.color);
  return letter && Number.isSafeInteger(slot.number) && Number(slot.number) >= 0 ? `${letter}${slot.number}` : slot;
}

/** @param {Slot[]} slots */
const haveCodes = (slots) => slots.every((slot) => !isCard(slot) || abbreviate(slot) !== slot);

/** @param {unknown[]} items */
const jsonLines = (items) => `[${items.map((item) => JSON.stringify(item)).join(",\n ")}]`;

/** @param {Card[]} cards */
export const writeCards = (cards) =>
  haveCodes(cards) ? cards.map(abbreviate).join(" ") : jsonLines(cards.map(abbreviate));

/** @param {Slot[][]} layout */
export function writeLayout(layout) {
  const rows = layout.map((row) => row.map(abbreviate));
  if (!haveCodes(layout.flat())) return jsonLines(rows);
  return rows
    .map((row) =>
      row
        .map((slot) => String(slot ?? ".").padEnd(2))
        .join(" ")
        .trimEnd(),
    )
    .join("\n");
}

/** Takes one copy of a card from a hand, if it is there. @param {Card[]} hand @param {Slot | undefined} card */
export function without(hand, card) {
  const identity = (/** @type {Card} */ one) => JSON.stringify(Object.entries(one).sort()).toLowerCase();
  const at = isCard(card) ? hand.findIndex((held) => identity(held) === identity(card)) : -1;
  return at < 0 ? hand : hand.toSpliced(at, 1);
}
