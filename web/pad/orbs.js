import { svg } from "../lib/dom.js";

/**
 * Each orb has a sign of its own, so that none is known by colour alone.
 * @type {Record<string, {name: string, fill: string, ink: string, sign: string}>}
 */
export const ORBS = {
  R: {
    name: "Fire",
    fill: "#e8503f",
    ink: "#fff",
    sign: "M3-29C6-14 20-8 20 8A20 19 0 0 1-20 8C-20 0-16-6-12-11C-11-5-9-2-6-1C-9-12-5-22 3-29Z",
  },
  B: {
    name: "Water",
    fill: "#2f8be6",
    ink: "#fff",
    sign: "M-25-13q12-12 25-2t25-2v10q-12 12-25 2t-25 2ZM-25 8q12-12 25-2t25-2v10q-12 12-25 2t-25 2Z",
  },
  G: { name: "Wood", fill: "#28a35c", ink: "#fff", sign: "M0-28L17-5H9L22 15H5V26H-5V15H-22L-9-5H-17Z" },
  L: { name: "Light", fill: "#f6c936", ink: "#6b4a00", sign: "M0-29Q4-4 29 0Q4 4 0 29Q-4 4-29 0Q-4-4 0-29Z" },
  D: { name: "Dark", fill: "#8b55d9", ink: "#fff", sign: "M2-25A25 25 0 1 0 24 8A20 20 0 0 1 2-25Z" },
  H: { name: "Heal", fill: "#f590bd", ink: "#8a1750", sign: "M0 24C-36 0-22-32 0-13C22-32 36 0 0 24Z" },
  J: {
    name: "Jammer",
    fill: "#c2cbd8",
    ink: "#2c3648",
    sign: "M-14-23L0-9L14-23L23-14L9 0L23 14L14 23L0 9L-14 23L-23 14L-9 0L-23-14Z",
  },
  P: { name: "Poison", fill: "#b9d84a", ink: "#33400a", sign: "M-9-26H9V-20H6V-8L22 22H-22L-6-8V-20H-9Z" },
  M: {
    name: "Mortal poison",
    fill: "#4f2a5e",
    ink: "#d6f266",
    sign: "M-12 24V13A22 22 0 1 1 12 13V24ZM-16-4a6 6 0 1 0 12 0a6 6 0 1 0-12 0M4-4a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  },
  X: {
    name: "Bomb",
    fill: "#474d5c",
    ink: "#ffa63d",
    sign: "M0-30L6-14L21-21L14-6L30 0L14 6L21 21L6 14L0 30L-6 14L-21 21L-14 6L-30 0L-14-6L-21-21L-6-14Z",
  },
  "?": {
    name: "Unseen",
    fill: "#6f7789",
    ink: "#fff",
    sign: "M-16-10A16 16 0 1 1 8 4Q4 7 4 12H-4Q-4 2 4-3A8 8 0 1 0-8-10ZM-4 17H4V26H-4Z",
  },
};

/** @param {string} letter */
export function drawOrb(letter) {
  const { fill, ink, sign } = ORBS[letter];
  return svg(
    "g",
    {},
    svg("rect", { class: "rim", x: -44, y: -44, width: 88, height: 88, rx: letter === "H" ? 24 : 44, fill }),
    svg("path", { class: "gleam", d: "M-33-14A36 36 0 0 1-14-33" }),
    svg("path", { d: sign, fill: ink, "fill-rule": "evenodd" }),
  );
}

export const BRUSHES = Object.entries(ORBS).map(([value, { name }]) => ({ value, name, draw: () => drawOrb(value) }));
