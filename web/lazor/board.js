import { groupAt, svg } from "../lib/dom.js";
import { isAt, pointsOf } from "./level.js";

/** @import { Level, Point } from "./level.js" */

/** @type {Record<string, string>} */
export const NAMES = {
  o: "Open",
  x: "No block",
  A: "Reflect",
  B: "Opaque",
  C: "Refract",
  D: "Crystal",
  W: "Portal",
  L: "Laser",
  P: "Target",
};
/** @type {Record<string, string>} */
const SIGNS = {
  A: "M-22 8L8-22M-8 22L22-8",
  B: "M-16-16H16V16H-16Z",
  C: "M0-22L22 0L0 22L-22 0Z",
  D: "M0-24V24M-24 0H24M-9-9H9V9H-9Z",
  W: "M-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
};
const SQUARE = { x: -46, y: -46, width: 92, height: 92, rx: 10 };

/** @param {Point} point */
export const scaled = ({ x, y }) => ({ x: 50 * x, y: 50 * y });

/** @param {string} letter @param {boolean} fixed A fixed block has a screw in each corner. */
function drawCell(letter, fixed) {
  if (letter === "o") return svg("rect", { class: "square", ...SQUARE });
  if (letter === "x") return svg("path", { class: "barred", d: "M-10-10L10 10M10-10L-10 10" });
  return svg(
    "g",
    { class: `block ${NAMES[letter].toLowerCase()}` },
    svg("rect", SQUARE),
    svg("path", { class: "sign", d: SIGNS[letter] }),
    fixed && svg("path", { class: "screws", d: "M-33-33h0M33-33h0M-33 33h0M33 33h0" }),
  );
}

/** @param {{dx: number, dy: number}} direction */
const drawLaser = ({ dx, dy }) =>
  svg("path", {
    class: "laser",
    d: "M7-11L28 0L7 11A13 13 0 1 1 7-11Z",
    transform: `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  });

/** @param {boolean} lit */
const drawTarget = (lit) =>
  svg("g", { class: lit ? "target lit" : "target" }, svg("circle", { r: 14 }), svg("circle", { r: 5 }));

export const BRUSHES = Object.entries(NAMES).map(([value, name]) => ({
  value,
  name: value in SIGNS ? `Fixed ${name.toLowerCase()}` : name,
  draw() {
    if (value !== "L" && value !== "P") return drawCell(value, true);
    return svg("g", { transform: "scale(2)" }, value === "L" ? drawLaser({ dx: 1, dy: 1 }) : drawTarget(false));
  },
}));

/** @param {Level} level @param {Point} point */
export function describeSide({ lasers, targets }, point) {
  const laser = lasers.find(isAt(point));
  const aim = laser && `Laser ${laser.dy < 0 ? "up" : "down"} ${laser.dx < 0 ? "left" : "right"}`;
  const things = [aim, targets.some(isAt(point)) && "Target"].filter(Boolean);
  return `Point ${point.x}, ${point.y}: ${things.join(", ") || "Empty"}`;
}

/** @param {Level} level */
export const viewBoxOf = ({ grid }) => `-36 -36 ${100 * grid[0].length + 72} ${100 * grid.length + 72}`;

/** @param {string[]} grid @param {Point} centre */
export const letterAt = (grid, { x, y }) => grid[(y - 1) / 2][(x - 1) / 2];

/** @param {Level} level @param {string[]} filled The grid with the blocks placed so far. @param {Point[][]} beams */
export function drawLevel(level, filled = level.grid, beams = []) {
  const cells = pointsOf(level, "cells").map((point) =>
    groupAt(scaled(point), {}, drawCell(letterAt(filled, point), letterAt(level.grid, point) !== "o")),
  );
  const d = beams
    .map(
      (beam) =>
        `M${beam
          .map(scaled)
          .map(({ x, y }) => `${x} ${y}`)
          .join("L")}`,
    )
    .join("");
  return svg(
    "g",
    {},
    ...cells,
    svg("path", { class: "beam-glow", d }),
    svg("path", { class: "beam", d }),
    ...level.lasers.map((laser) => groupAt(scaled(laser), {}, drawLaser(laser))),
    ...level.targets.map((target) => groupAt(scaled(target), {}, drawTarget(beams.flat().some(isAt(target))))),
  );
}
