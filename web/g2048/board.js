import { groupAt, svg } from "../lib/dom.js";
import { placeName } from "../lib/text.js";

const SQUARE = { x: -46, y: -46, width: 92, height: 92, rx: 12 };
const FILLS = [
  "#e6ecf7",
  "#c5d7f5",
  "#8fd6d0",
  "#63c7a0",
  "#a9d45f",
  "#f2d24b",
  "#f7ab45",
  "#f5855a",
  "#d94461",
  "#b23a94",
  "#6d4ae0",
];
const FIRST_DARK_FILL = 8;
const SLIDE_MS = 90;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} value */
export function drawTile(value) {
  if (!value) return svg("rect", { class: "hollow", ...SQUARE });
  const rank = Math.log2(value) - 1;
  const text = {
    class: "figure",
    "font-size": Math.min(42, 112 / String(value).length),
    fill: rank < FIRST_DARK_FILL ? "#1b2134" : "#fff",
  };
  return svg("g", {}, svg("rect", { ...SQUARE, fill: FILLS[rank] ?? "#10131f" }), svg("text", text, String(value)));
}

export const BRUSHES = [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 0].map((value) => ({
  value: String(value),
  name: value ? String(value) : "Empty",
  draw: () => drawTile(value),
}));

/** @import { Slide, Tiles } from "./rules.js" */

/** @param {Tiles} tiles */
export const viewBoxOf = (tiles) => `-58 -58 ${100 * tiles[0].length + 16} ${100 * tiles.length + 16}`;

/** @param {Tiles} tiles */
const placesOf = (tiles) =>
  tiles.flatMap((values, row) =>
    values.map((value, column) => ({ row, column, value, x: 100 * column, y: 100 * row })),
  );

/** @param {Tiles} tiles @param {Slide[]} slides Those that led here. */
export function drawTiles(tiles, slides = []) {
  const cells = placesOf(tiles);
  const squares = cells.map((cell) => groupAt(cell, {}, svg("rect", { class: "square", ...SQUARE })));
  const pieces = cells
    .filter(({ value }) => value)
    .map((cell) => {
      const tile = drawTile(cell.value);
      if (slides.length && !stillness.matches) {
        const from = slides.findLast(({ to }) => to[0] === cell.row && to[1] === cell.column)?.from;
        const start = from ? `translate(${100 * from[1] - cell.x}px, ${100 * from[0] - cell.y}px)` : "scale(0)";
        tile.animate({ transform: [start, "none"] }, { duration: from ? SLIDE_MS : 2 * SLIDE_MS, easing: "ease-out" });
      }
      return groupAt(cell, {}, tile);
    });
  return [...squares, ...pieces];
}

export class TileBoard {
  #picture = svg("g", { "aria-hidden": "true" });
  #spots;

  /** @param {import("../ui/spots.js").Spots} spots */
  constructor(spots) {
    this.#spots = spots;
    this.element = svg("svg", { class: "board g2048", role: "group", tabindex: 0 }, this.#picture, spots.element);
  }

  /** @param {Tiles} tiles @param {Slide[]} [slides] */
  draw(tiles, slides) {
    this.element.setAttribute("viewBox", viewBoxOf(tiles));
    this.element.setAttribute("aria-label", `Board: ${tiles.map((row) => row.join(" ")).join(", ")}`);
    this.#picture.replaceChildren(...drawTiles(tiles, slides));
    const spots = placesOf(tiles).map(({ row, column, value, x, y }) => ({
      x,
      y,
      label: `${placeName(row, column)}: ${value || "Empty"}`,
    }));
    this.#spots.show(spots, { width: 96, height: 96, rx: 14 });
  }
}
