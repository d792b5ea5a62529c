import { html, newId, svg } from "../lib/dom.js";
import { describe, drawCard } from "./board.js";
import { without } from "./notation.js";

/** @import { Card } from "./notation.js" */

/** @param {Card} card */
const face = (card) =>
  svg("svg", { viewBox: "-48 -62 96 124", role: "img", "aria-label": describe(card) }, drawCard(card));

/** The cards that are not yet down. A player chooses the next one among them. */
export class Hand {
  #group = newId();
  /** @type {Card | undefined} */
  chosen;
  element = html("ul", { class: "hand", "aria-label": "Cards in hand" });

  /** @param {Card[]} cards @param {boolean} isPlaying */
  show(cards, isPlaying) {
    const chosenAt = Math.max(
      0,
      cards.findIndex((card) => without([card], this.chosen).length === 0),
    );
    this.chosen = cards[chosenAt];
    const item = (/** @type {Card} */ card, /** @type {number} */ index) =>
      html("li", {}, isPlaying ? this.#choice(card, index === chosenAt) : face(card));
    this.element.replaceChildren(...cards.map(item));
  }

  /** @param {Card} card @param {boolean} checked */
  #choice(card, checked) {
    const onchange = () => {
      this.chosen = card;
    };
    const radio = html("input", { type: "radio", name: this.#group, "aria-label": describe(card), checked, onchange });
    return html("label", { class: "pick" }, radio, face(card));
  }
}
