import { html, newId, svg } from "../lib/dom.js";

/** @typedef {{value: string, name: string, draw: () => SVGElement}} Brush Drawn round the origin, 100 across. */

/** @param {Brush} brush */
export const swatch = ({ draw }) =>
  svg("svg", { class: "swatch", viewBox: "-52 -52 104 104", "aria-hidden": "true" }, draw());

/** @type {Brush} */
const NO_BRUSH = {
  value: "",
  name: "Nothing",
  draw: () => svg("path", { class: "pointer", d: "M-18-34V24L-4 11L6 34L17 29L7 7H26Z" }),
};

/** Radio buttons that choose what a tap on the board paints. At first that is nothing, "", so a stray tap is harmless. */
export class Palette {
  /** @param {Brush[]} brushes @param {() => void} [onChoice] */
  constructor(brushes, onChoice) {
    this.value = NO_BRUSH.value;
    const group = newId();
    const chosen = html("strong", {}, NO_BRUSH.name);
    const options = [NO_BRUSH, ...brushes].map((brush, index) => {
      const onchange = () => {
        this.value = brush.value;
        chosen.textContent = brush.name;
        onChoice?.();
      };
      const radio = html("input", { type: "radio", name: group, "aria-label": brush.name, checked: !index, onchange });
      return html("label", { class: "pick", title: brush.name }, radio, swatch(brush));
    });
    this.element = html("fieldset", { class: "palette" }, html("legend", {}, "Paint: ", chosen), ...options);
  }
}
