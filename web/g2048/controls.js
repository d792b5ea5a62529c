// The three ways to make a move: buttons, keys and swipes.

import { html, takesTyping } from "../lib/dom.js";
import { capitalise, compact } from "../lib/text.js";
import { icon } from "../ui/icons.js";
import { MOVES, slide } from "./rules.js";

/** @import { Move, Tiles } from "./rules.js" */
/** @typedef {{move: Move | null, values: Partial<Record<Move, number>>}} Hint */

/** @type {Record<string, Move>} */
const KEYS = {
  arrowup: "up",
  arrowdown: "down",
  arrowleft: "left",
  arrowright: "right",
  w: "up",
  s: "down",
  a: "left",
  d: "right",
};
const SHORTEST_SWIPE = 24;

/** A button for each move, which also shows how far it falls short of the best. */
export class MoveButtons {
  #buttons;

  /** @param {(move: Move) => void} play */
  constructor(play) {
    this.#buttons = MOVES.map((move) => {
      const worth = html("small");
      const element = html(
        "button",
        { type: "button", onclick: () => play(move) },
        icon(move),
        capitalise(move),
        worth,
      );
      return { move, element, worth };
    });
    const elements = this.#buttons.map(({ element }) => element);
    this.element = html("div", { class: "moves", role: "group", "aria-label": "Moves" }, ...elements);
  }

  /** @param {Tiles} tiles @param {Hint} [hint] */
  show(tiles, hint) {
    const best = hint?.move ? hint.values[hint.move] : undefined;
    for (const { move, element, worth } of this.#buttons) {
      const value = hint?.values[move];
      const loss = value === undefined || best === undefined ? undefined : best - value;
      const figure = loss === undefined ? "" : compact(loss, 2);
      element.ariaDisabled = slide(tiles, move) ? null : "true";
      element.classList.toggle("primary", move === hint?.move);
      worth.textContent = move === hint?.move ? "best" : figure ? `−${figure}` : "";
    }
  }
}

/** @param {SVGElement} board @param {() => boolean} isPlaying @param {(move: Move) => void} play */
export function listenForMoves(board, isPlaying, play) {
  document.addEventListener("keydown", (event) => {
    const move = KEYS[event.key?.toLowerCase()];
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!move || isShortcut || !board.isConnected || !isPlaying() || takesTyping(event.target)) return;
    event.preventDefault();
    play(move);
  });

  /** @type {PointerEvent | undefined} */
  let start;
  board.addEventListener("pointerdown", (event) => {
    start = isPlaying() ? event : undefined;
    if (start) board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointerup", (event) => {
    const [dx, dy] = start ? [event.clientX - start.clientX, event.clientY - start.clientY] : [0, 0];
    start = undefined;
    if (Math.hypot(dx, dy) < SHORTEST_SWIPE) return;
    if (Math.abs(dx) > Math.abs(dy)) play(dx > 0 ? "right" : "left");
    else play(dy > 0 ? "down" : "up");
  });
}
