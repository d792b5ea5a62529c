import { svg } from "../lib/dom.js";

/**
 * @typedef {object} Spot
 * @property {number} x Its centre.
 * @property {number} y
 * @property {string} label
 * @property {"uncertain" | "hinted" | "blamed"} [mark] It is drawn as a ring, and said after the label.
 */

/** @typedef {{width: number, height: number, rx: number}} Shape */

/**
 * @typedef {object} SpotListeners
 * @property {(index: number) => void} onPress
 * @property {(index: number) => void} [onDrag] Mouse only: a finger that moves scrolls the page.
 * @property {(index: number, key: string) => boolean} [onType] Tells whether the key meant something.
 */

/** The pressable places of a board, laid over its picture. They are one tab stop, and arrows move among them. */
export class Spots {
  element = svg("g", { class: "spots" });
  /** A layer for the picture, which keeps the rings clear on a white highlight. */
  ringBacks = svg("g", { class: "ring-backs" });
  /** In reading order. @type {Spot[]} */
  #spots = [];
  /** @type {SVGRectElement[]} */
  #areas = [];
  #listeners;
  #dragging = false;
  /** Up and down keep to this x, or they would drift sideways on staggered rows. */
  #column = 0;

  /** @param {SpotListeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    addEventListener("pointerup", () => {
      this.#dragging = false;
    });
  }

  /** @param {Spot[]} spots @param {Shape} shape */
  show(spots, { width, height, rx }) {
    // The areas are reused, so that the focus survives a repaint.
    if (spots.length !== this.#areas.length) {
      this.#areas = spots.map((_, index) => this.#newArea(index));
      this.element.replaceChildren(...this.#areas);
    }
    this.#spots = spots;
    this.ringBacks.replaceChildren();
    spots.forEach(({ x, y, label, mark }, index) => {
      const area = this.#areas[index];
      const box = { x: x - width / 2, y: y - height / 2, width, height, rx };
      for (const [name, value] of Object.entries(box)) area.setAttribute(name, String(value));
      area.setAttribute("aria-label", mark ? `${label}, ${mark}` : label);
      area.setAttribute("class", mark ?? "");
      if (mark) this.ringBacks.append(svg("rect", box));
    });
  }

  /** @param {number} index */
  #newArea(index) {
    const drag = () => this.#dragging && this.#listeners.onDrag?.(index);
    return svg("rect", {
      role: "button",
      tabindex: index === 0 ? 0 : -1,
      onclick: () => {
        this.#focus(index);
        this.#listeners.onPress(index);
      },
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        this.#dragging = event.pointerType === "mouse" && event.button === 0;
      },
      onpointerenter: drag,
      onpointerleave: drag,
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#useKey(index, event.key)) event.preventDefault();
      },
    });
  }

  /** @param {number} index @param {string} key */
  #useKey(index, key) {
    if (key === "Enter" || key === " ") this.#listeners.onPress(index);
    else if (key === "ArrowUp") this.#changeRow(index, -1);
    else if (key === "ArrowDown") this.#changeRow(index, 1);
    else if (key === "ArrowLeft") this.#focus(index - 1);
    else if (key === "ArrowRight" || this.#listeners.onType?.(index, key)) this.#focus(index + 1);
    else return false;
    return true;
  }

  /** @param {number} index @param {1 | -1} direction */
  #changeRow(index, direction) {
    const gap = (/** @type {Spot} */ { y }) => (y - this.#spots[index].y) * direction;
    const drift = (/** @type {Spot} */ { x }) => Math.abs(x - this.#column);
    const [nearest] = this.#spots
      .filter((spot) => gap(spot) > 0)
      .sort((a, b) => gap(a) - gap(b) || drift(a) - drift(b));
    if (nearest) this.#focus(this.#spots.indexOf(nearest), this.#column);
  }

  /** @param {number} index */
  #focus(index, column = this.#spots[index]?.x) {
    const target = this.#areas[index];
    if (!target) return;
    this.#column = column;
    for (const area of this.#areas) area.tabIndex = area === target ? 0 : -1;
    target.focus();
  }
}
