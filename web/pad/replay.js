// Turns an answer into the scenes of its playback: the drag, any blast, then each combo and fall.

import { plural } from "../lib/text.js";
import { indexOf, sizeOf } from "./notation.js";
import { ORBS } from "./orbs.js";

/** @import { Cell } from "../lib/api.js" */

/**
 * @typedef {object} Answer
 * @property {string} board
 * @property {Cell[]} path
 * @property {string[]} moves
 * @property {number} steps
 * @property {number} combo_count
 * @property {number} max_combos
 * @property {number} multiplier
 * @property {{orb: string, cells: Cell[], wave: number, shapes: string[]}[]} combos
 * @property {{kind: string, achieved: number, met: boolean}[]} profiles
 * @property {import("../lib/api.js").Stats} stats
 */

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

/**
 * The cells that unmatched bombs destroy, which the answer does not list.
 * @param {Answer} answer @param {Scene["orbs"]} orbs
 */
function blast({ board, combos }, orbs) {
  const { columns } = sizeOf(board);
  const bombCombos = combos.filter(({ orb, wave }) => orb === "X" && wave === 0);
  const spared = bombCombos.flatMap(({ cells }) => cells.map((cell) => indexOf(board, cell)));
  const exposed = [...orbs.keys()].filter((index) => !spared.includes(index));
  const bombs = exposed.filter((index) => board[orbs[index] ?? -1] === "X");
  const rowOf = (/** @type {number} */ index) => Math.floor(index / columns);
  return exposed.filter((index) =>
    bombs.some((bomb) => rowOf(bomb) === rowOf(index) || (bomb - index) % columns === 0),
  );
}

/** @param {Answer} answer */
export function scenesOf(answer) {
  const { board, path, moves, steps, combos } = answer;
  /** @type {Scene["orbs"]} */
  let orbs = [...board].map((_, index) => index);
  /** @type {Scene[]} */
  const scenes = [
    { orbs, step: 0, caption: steps ? "Drag from the dot to the arrow" : "No drag beats the board as it stands" },
  ];

  /** @param {Scene["orbs"]} next @param {string} caption @param {number} [step] */
  function add(next, caption, step) {
    if (next.some((orb, index) => orb !== orbs[index])) scenes.push({ orbs: next, caption, step });
    orbs = next;
  }
  const without = (/** @type {number[]} */ gone) => orbs.map((orb, index) => (gone.includes(index) ? null : orb));

  moves.forEach((move, step) => {
    const [from, to] = [indexOf(board, path[step]), indexOf(board, path[step + 1])];
    const swapped = orbs.with(from, orbs[to]).with(to, orbs[from]);
    add(swapped, `Step ${step + 1} of ${steps}: ${move.replace("_", " ")}`, step + 1);
  });
  add(without(blast(answer, orbs)), "Bombs go off");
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
