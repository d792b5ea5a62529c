import { html, newId } from "../lib/dom.js";
import { seconds } from "../lib/text.js";
import { achievement } from "./summary.js";

/** @import { Solution } from "./replay.js" */

/** A row of the solutions that can be shown: the best, the easier ones, and the player's own drag. */
export class Choices {
  #onChoice;
  #group = newId();
  /** @type {HTMLElement | undefined} */
  #own;
  element = html("div", { class: "tradeoffs", role: "radiogroup", "aria-label": "Easier paths" });

  /** @param {(solution: Solution) => void} onChoice */
  constructor(onChoice) {
    this.#onChoice = onChoice;
  }

  /** The first is chosen. @param {Solution[]} solutions */
  show(solutions) {
    const choices = solutions.map((solution, at) => this.#choice(solution, seconds(solution.drag_ms), at === 0));
    this.element.replaceChildren(...choices);
  }

  /** @param {Solution} solution */
  showOwn(solution) {
    this.#own?.remove();
    this.#own = this.#choice(solution, "Your drag", false);
    this.element.prepend(this.#own);
  }

  /** @param {Solution} solution @param {string} title @param {boolean} checked */
  #choice(solution, title, checked) {
    const radio = html("input", {
      type: "radio",
      name: this.#group,
      checked,
      onchange: () => this.#onChoice(solution),
    });
    return html("label", { class: "pick" }, radio, html("strong", {}, title), " ", achievement(solution));
  }
}
