import { html } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";
import { errorLine } from "../ui/fields.js";
import { swatch } from "../ui/palette.js";
import { BRUSHES } from "./orbs.js";

export const COLOURS = "RBGLD";
const MATCHABLE = "RBGLDHJPMX";

/** Chooses any number of kinds of orb. Its value is their letters. */
export class OrbsField {
  /** @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();
  #error = errorLine();

  /** @param {import("../ui/fields.js").FieldOptions} options */
  constructor(options, kinds = MATCHABLE) {
    this.options = options;
    this.label = options.label;
    const choices = BRUSHES.filter(({ value }) => kinds.includes(value)).map((brush) => {
      const box = html("input", { type: "checkbox", "aria-label": brush.name });
      this.#boxes.set(brush.value, box);
      return html("label", { class: "pick", title: brush.name }, box, swatch(brush));
    });
    const legend = html("legend", { class: "label" }, options.label);
    this.element = html(
      "fieldset",
      { class: "field" },
      legend,
      html("div", { class: "orbs" }, ...choices),
      this.#error,
    );
  }

  get value() {
    return [...this.#boxes.keys()].filter((letter) => this.#boxes.get(letter)?.checked).join("");
  }

  set value(text) {
    const letters = [...String(text).toUpperCase().replace(/\s/g, "")];
    if (!letters.every((letter) => this.#boxes.has(letter))) throw new Problem({ detail: "that is no kind of orb" });
    for (const [letter, box] of this.#boxes) box.checked = letters.includes(letter);
  }

  get request() {
    return this.value || undefined;
  }

  /** @param {string} [message] */
  showProblem(message) {
    this.#error.textContent = message ?? "";
  }
}
