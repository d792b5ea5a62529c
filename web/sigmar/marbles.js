import { svg } from "../lib/dom.js";

const UP = "M0-25L23 16H-23Z";
const DOWN = "M0 25L23-16H-23Z";

/**
 * Elements have their alchemical signs. A metal has none, and shows its place in the order instead.
 * @type {Record<string, {name: string, fill: string, ink: string, sign?: string}>}
 */
export const MARBLES = {
  a: { name: "Air", fill: "#b5e2f7", ink: "#12455e", sign: `${UP}M-23-4H23` },
  e: { name: "Earth", fill: "#2f9e57", ink: "#fff", sign: `${DOWN}M-23 4H23` },
  f: { name: "Fire", fill: "#e5553b", ink: "#fff", sign: UP },
  w: { name: "Water", fill: "#2b7bd9", ink: "#fff", sign: DOWN },
  s: { name: "Salt", fill: "#f4efe2", ink: "#574d38", sign: "M-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0H22" },
  q: {
    name: "Quicksilver",
    fill: "#7fd6c8",
    ink: "#0e453d",
    sign: "M-12-27a12 11 0 0 0 24 0M-12-4a12 12 0 1 0 24 0a12 12 0 1 0-24 0M0 8V28M-10 19H10",
  },
  1: { name: "Lead", fill: "#5d6b85", ink: "#fff" },
  2: { name: "Tin", fill: "#a5ad96", ink: "#23291a" },
  3: { name: "Iron", fill: "#85625c", ink: "#fff" },
  4: { name: "Copper", fill: "#e0935a", ink: "#45210a" },
  5: { name: "Silver", fill: "#d5d9e2", ink: "#2f3544" },
  6: { name: "Gold", fill: "#f5c632", ink: "#513c00" },
  v: { name: "Vitae", fill: "#f7a8c4", ink: "#7a1440", sign: "M0 24V-24M-17-7L0-24L17-7M-12 12H12" },
  m: { name: "Mors", fill: "#453a58", ink: "#e9defa", sign: "M0-24V24M-17 7L0 24L17 7M-12-12H12" },
  Q: { name: "Quintessence", fill: "#9a5ce0", ink: "#fff", sign: "M0-26L23 13H-23ZM0 26L23-13H-23Z" },
};

/** @param {string} letter */
export const nameOf = (letter) => MARBLES[letter]?.name ?? "Empty";

/** The most of each kind in a deal. It has one of each metal. @type {Record<string, number>} */
const DEALT = { a: 8, e: 8, f: 8, w: 8, s: 4, v: 4, m: 4, q: 5, Q: 2 };

/** Names each kind of which a board has more than the game deals. @param {string} letters */
export const surplusIn = (letters) =>
  Object.keys(MARBLES).flatMap((kind) => {
    const count = [...letters].filter((letter) => letter === kind).length;
    const dealt = DEALT[kind] ?? 1;
    return count > dealt ? [`${count} ${nameOf(kind).toLowerCase()} (${dealt} at most)`] : [];
  });

/** @param {string} letter */
export function drawMarble(letter) {
  if (letter === ".") return svg("circle", { class: "hollow", r: 40 });
  const { fill, ink, sign } = MARBLES[letter];
  return svg(
    "g",
    {},
    svg("circle", { class: "rim", r: 43, fill }),
    svg("path", { class: "gleam", d: "M-32-14A35 35 0 0 1-14-32" }),
    sign
      ? svg("path", { class: "sign", d: sign, stroke: ink })
      : svg("text", { class: "figure", "font-size": 50, fill: ink }, letter),
  );
}

export const BRUSHES = [..."aefwsq123456vmQ."].map((value) => ({
  value,
  name: nameOf(value),
  draw: () => drawMarble(value),
}));
