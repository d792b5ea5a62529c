// Turns an answer into the scenes of its playback: the drag, any blast, then each combo and fall.

import { placeName, plural } from "../lib/text.js";
import { cellOf, indexOf, sizeOf } from "./notation.js";
import { ORBS } from "./orbs.js";

/** @import { Cell } from "../lib/api.js" */

/**
 * @typedef {object} Solution
 * @property {string} board
 * @property {Cell[]} path
 * @property {string[]} moves
 * @property {number} steps
 * @property {number} turns
 * @property {number} drag_ms
 * @property {number} combo_count
 * @property {number} possible_combos
 * @property {number} multiplier
 * @property {number} hp_loss_percent
 * @property {Cell[]} exploded
 * @property {number} [damage]
 * @property {number[]} [bonuses]
 * @property {{hits: {effect: string}[]}[]} [members]
 * @property {{orb: string, cells: Cell[], wave: number, shapes: string[]}[]} combos
 * @property {{kind: string, achieved: number, met: boolean, reason?: string}[]} profiles
 */

/** @typedef {Solution & {tradeoffs?: Solution[], stats: import("../lib/api.js").Stats}} Answer */

/**
 * @typedef {object} Scene
 * @property {(number | null)[]} orbs For each cell, where its orb began.
 * @property {string} caption
 * @property {number} [step] The steps made so far, while the drag lasts.
 */

/** @param {Scene["orbs"]} orbs @param {number} columns */
function fall(orbs, columns) {
  const fallen = orbs.map(() => /** @type {number | null} */ (null));
  for (let column = 0; column < columns; column++) {
    const stack = orbs.filter((orb, index) => index % columns === column && orb !== null).reverse();
    stack.forEach((orb, height) => {
      fallen[orbs.length - (height + 1) * columns + column] = orb;
    });
  }
  return fallen;
}

/** The cells that unmatched bombs destroy. @param {Solution} solution */
function blast({ board, combos, exploded }) {
  const bombCombos = combos.filter(({ orb, wave }) => orb === "X" && wave === 0);
  const spared = bombCombos.flatMap(({ cells }) => cells.map((cell) => indexOf(board, cell)));
  return [...Array(board.length).keys()].filter((index) => {
    const [row, column] = cellOf(board, index);
    return !spared.includes(index) && exploded.some((bomb) => bomb[0] === row || bomb[1] === column);
  });
}

/** For each cell, where its orb was before a drag. @param {string} board @param {Cell[]} path */
export function dragged(board, path) {
  const orbs = [...Array(board.length).keys()];
  for (let step = 1; step < path.length; step++) {
    const [from, to] = [indexOf(board, path[step - 1]), indexOf(board, path[step])];
    [orbs[from], orbs[to]] = [orbs[to], orbs[from]];
  }
  return orbs;
}

/** The straight run that these moves begin with, such as "left 3". @param {string[]} moves */
function nextRun(moves) {
  const turn = moves.findIndex((move) => move !== moves[0]);
  return `${moves[0].replace("_", " ")} ${turn < 0 ? moves.length : turn}`;
}

/** @param {Solution} solution @param {number} step */
function dragCaption({ path, moves, steps }, step) {
  if (steps === 0) return "The board as it stands, with no drag";
  if (step === 0) return `${placeName(...path[0])}, then ${nextRun(moves)}`;
  return `Step ${step} of ${steps}, then ${step < steps ? nextRun(moves.slice(step)) : "let go"}`;
}

/** @param {Solution} solution */
export function scenesOf(solution) {
  const { board, path, combos } = solution;
  /** @type {Scene[]} */
  const scenes = path.map((_, step) => ({
    orbs: dragged(board, path.slice(0, step + 1)),
    caption: dragCaption(solution, step),
    step,
  }));
  let { orbs } = scenes[scenes.length - 1];

  /** @param {Scene["orbs"]} next @param {string} caption */
  function add(next, caption) {
    if (next.some((orb, index) => orb !== orbs[index])) scenes.push({ orbs: next, caption });
    orbs = next;
  }
  const without = (/** @type {number[]} */ gone) => orbs.map((orb, index) => (gone.includes(index) ? null : orb));

  add(without(blast(solution)), "Bombs go off");
  const lastWave = Math.max(0, ...combos.map(({ wave }) => wave));
  let count = 0;
  for (let wave = 0; wave <= lastWave; wave++) {
    for (const { orb, cells } of combos.filter((combo) => combo.wave === wave)) {
      const caption = `Combo ${++count}: ${cells.length} ${ORBS[orb].name.toLowerCase()}`;
      add(without(cells.map((cell) => indexOf(board, cell))), caption);
    }
    add(fall(orbs, sizeOf(board).columns), `Orbs fall after ${plural(count, "combo")}`);
  }
  return scenes;
}
