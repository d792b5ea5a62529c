import { html } from "../lib/dom.js";
import { icon, iconButton } from "./icons.js";

/**
 * @typedef {object} Frame
 * @property {string} caption
 * @property {() => void} draw
 * @property {number} [milliseconds] How long it stays while playing.
 */

/** Plays an answer, or steps through it. */
export class Player {
  /** @type {Frame[]} */
  #frames = [];
  #timer = 0;
  position = 0;

  #toggle = html("button", { type: "button", class: "primary play" });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Step" });
  #caption = html("p", { class: "caption" });
  element = html(
    "fieldset",
    { class: "player", "aria-label": "Playback" },
    iconButton("first", "First step", () => this.seek(0)),
    iconButton("left", "Previous step", () => this.seek(this.position - 1)),
    this.#toggle,
    iconButton("right", "Next step", () => this.seek(this.position + 1)),
    iconButton("last", "Last step", () => this.seek(this.#last)),
    html("div", { class: "track" }, this.#caption, this.#slider),
  );

  constructor() {
    this.#toggle.addEventListener("click", () => (this.#timer ? this.pause() : this.#play()));
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
  }

  /** Puts another button at the end of the row. @param {HTMLElement} button */
  addButton(button) {
    this.element.lastElementChild?.before(button);
  }

  get #last() {
    return this.#frames.length - 1;
  }

  /** @param {Frame[]} frames A single one is a board with no answer. */
  load(frames, position = 0) {
    this.#frames = frames;
    this.#slider.max = String(this.#last);
    this.element.disabled = frames.length < 2;
    this.seek(position);
  }

  /** @param {number} position */
  seek(position) {
    this.pause();
    this.#show(position);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#toggle.replaceChildren(icon("play"), html("span", {}, "Play"));
    this.#caption.ariaLive = "polite";
  }

  #play() {
    this.#toggle.replaceChildren(icon("pause"), html("span", {}, "Pause"));
    // A screen reader could not keep up.
    this.#caption.ariaLive = "off";
    this.#playFrom(this.position === this.#last ? 0 : this.position + 1);
  }

  /** @param {number} position */
  #playFrom(position) {
    this.#show(position);
    if (position === this.#last) this.pause();
    else this.#timer = setTimeout(() => this.#playFrom(position + 1), this.#frames[position].milliseconds ?? 500);
  }

  /** @param {number} position */
  #show(position) {
    this.position = Math.max(0, Math.min(position, this.#last));
    const { caption, draw } = this.#frames[this.position];
    this.#slider.value = String(this.position);
    this.#slider.ariaValueText = caption;
    this.#caption.textContent = caption;
    draw();
  }
}
