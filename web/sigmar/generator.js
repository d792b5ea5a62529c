import { svg } from "../lib/dom.js";
import { generatorView } from "../ui/generator.js";
import { drawHexagon, VIEW_BOX } from "./board.js";

/** @typedef {{board: string, difficulty: string, win_rate: number}} Level */

export const sigmarGenerator = () =>
  generatorView({
    game: "sigmar",
    fileName: "deals.txt",
    grades: ["chance wins 25% or more", "chance wins 10 to 25%", "chance wins 3 to 10%", "chance wins under 3%"],
    fields: [],
    layout: [],
    body: (common) => common,
    preview: (/** @type {Level} */ { board, win_rate }) => ({
      picture: svg("svg", { class: "board", viewBox: VIEW_BOX }, drawHexagon(board)),
      facts: `Random play wins ${(100 * win_rate).toFixed(1)}%`,
      values: { board },
    }),
  });
