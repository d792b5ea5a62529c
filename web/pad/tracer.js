import { isAmong, isSameCell } from "../lib/cell.js";
import { button, html } from "../lib/dom.js";

/** @import { Cell } from "../lib/api.js" */
/** @typedef {{path: Cell[], milliseconds: number, wasCutShort: boolean}} Drag */
/** @typedef {{x: number, y: number}} Point In cells from the board's top left corner. */

/**
 * @typedef {object} Rules
 * @property {import("./notation.js").Size} size
 * @property {number} limitMs
 * @property {boolean} [diagonal]
 * @property {Cell[]} [sealed]
 * @property {Cell} [start]
 */

/**
 * @typedef {object} TracerOptions
 * @property {() => Rules | undefined} rules With none, no drag can begin.
 * @property {() => void} onSwitch
 * @property {(path: Cell[]) => void} onStep
 * @property {(drag: Drag) => void} onEnd
 */

/** The service takes no longer path. */
const MOST_STEPS = 200;
/** A quick finger is reported only now and then, so the line between two reports is walked in such strides. */
const STRIDE = 0.1;
/** With diagonal steps, a finger must come this near a cell's centre, so that it can slip between two corners. */
const REACH = 0.5;

/** @param {Point} point @param {Rules} rules @returns {Cell} */
function cellUnder({ x, y }, { size }) {
  const within = (/** @type {number} */ place, /** @type {number} */ count) =>
    Math.max(0, Math.min(Math.floor(place), count - 1));
  return [within(y, size.rows), within(x, size.columns)];
}

/** The next cell on the way to the finger, if the held orb can go there. @param {Cell} held @param {Point} point @param {Rules} rules */
function stepToward([row, column], point, rules) {
  const [toRow, toColumn] = cellUnder(point, rules);
  const [down, across] = [Math.sign(toRow - row), Math.sign(toColumn - column)];
  const isInCorner = Math.hypot((point.x % 1) - 0.5, (point.y % 1) - 0.5) > REACH;
  if (rules.diagonal && isInCorner) return undefined;
  /** @type {Cell[]} */
  const steps = [
    [row + down, column + across],
    [row, column + across],
    [row + down, column],
  ];
  const isOpen = (/** @type {Cell} */ cell) => !isSameCell(cell, [row, column]) && !isAmong(cell, rules.sealed);
  return steps.slice(rules.diagonal ? 0 : 1).find(isOpen);
}

/** Lets the player drag an orb on the board, as in the game: the clock runs from the first step. */
export class Tracer {
  #board;
  #options;
  /** @type {{pointer: number, rules: Rules, path: Cell[], point: Point, began?: number} | undefined} */
  #drag;
  #frame = 0;
  #isOn = false;
  switchButton = button("Trace it", () => this.#switch(), { "aria-pressed": "false" });
  clock = html("progress", { class: "clock", "aria-label": "Time left", value: 1, hidden: true });

  /** @param {SVGSVGElement} board A cell is 100 across. @param {TracerOptions} options */
  constructor(board, options) {
    this.#board = board;
    this.#options = options;
    board.addEventListener("pointerdown", (event) => this.#begin(event));
    board.addEventListener("pointermove", (event) => this.#isHeldBy(event) && this.#move(this.#pointOf(event)));
    board.addEventListener("pointerup", (event) => this.#isHeldBy(event) && this.#end(false));
    board.addEventListener("pointercancel", (event) => this.#isHeldBy(event) && this.#end(false));
  }

  /** Drops a drag without judging it. */
  drop() {
    cancelAnimationFrame(this.#frame);
    this.#drag = undefined;
    this.clock.value = 1;
  }

  switchOff() {
    if (this.#isOn) this.#switch();
  }

  #switch() {
    this.#isOn = !this.#isOn;
    this.switchButton.ariaPressed = String(this.#isOn);
    this.clock.hidden = !this.#isOn;
    this.#board.classList.toggle("playing", this.#isOn);
    this.#options.onSwitch();
  }

  /** @param {PointerEvent} event */
  #isHeldBy(event) {
    return this.#drag?.pointer === event.pointerId;
  }

  /** @param {PointerEvent} event @returns {Point} */
  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#board.getScreenCTM()?.inverse());
    return { x: x / 100, y: y / 100 };
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const rules = this.#isOn && !this.#drag && event.button === 0 && this.#options.rules();
    if (!rules) return;
    const point = this.#pointOf(event);
    const cell = cellUnder(point, rules);
    if (!isSameCell(cell, rules.start ?? cell) || isAmong(cell, rules.sealed)) return;
    this.#board.setPointerCapture(event.pointerId);
    this.#drag = { pointer: event.pointerId, rules, path: [cell], point };
    this.#options.onStep([cell]);
  }

  /** @param {Point} to */
  #move(to) {
    const drag = this.#drag;
    if (!drag) return;
    const { path, point: from, rules } = drag;
    const before = path.length;
    const strides = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE);
    for (let stride = 1; stride <= strides && path.length <= MOST_STEPS; stride++) {
      const share = stride / strides;
      const point = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
      const next = stepToward(path[path.length - 1], point, rules);
      if (next) path.push(next);
    }
    drag.point = to;
    if (path.length === before) return;
    this.#options.onStep(path);
    if (drag.began !== undefined) return;
    drag.began = performance.now();
    this.#tick();
  }

  #tick() {
    if (this.#drag?.began === undefined) return;
    this.clock.value = 1 - (performance.now() - this.#drag.began) / this.#drag.rules.limitMs;
    if (this.clock.value > 0) this.#frame = requestAnimationFrame(() => this.#tick());
    else this.#end(true);
  }

  /** @param {boolean} wasCutShort */
  #end(wasCutShort) {
    if (!this.#drag) return;
    const { path, rules, began = performance.now() } = this.#drag;
    this.drop();
    this.#options.onEnd({ path, milliseconds: Math.min(performance.now() - began, rules.limitMs), wasCutShort });
  }
}
