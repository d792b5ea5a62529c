import { html, svg } from "../lib/dom.js";

/**
 * @typedef {object} PlotOptions
 * @property {string} title
 * @property {string} noun What a bar stands for.
 * @property {{value: number, isOther?: boolean}[]} bars Some may have the other colour.
 * @property {(value: number) => string} format
 */

/** The bars stretch to any width. The words are outside the picture, so that they do not. @param {PlotOptions} options */
export function barPlot({ title, noun, bars, format }) {
  const highest = bars.reduce((most, { value }) => Math.max(most, value), 0);
  const outline = (/** @type {boolean} */ wanted) =>
    bars
      .map(({ value, isOther = false }, at) =>
        value > 0 && isOther === wanted ? `M${at + 0.1} 1v${-value / highest}h0.8V1z` : "",
      )
      .join("");
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${bars.length} 1`, preserveAspectRatio: "none", role: "img", "aria-label": title },
    svg("path", { d: outline(false) }),
    svg("path", { class: "other", d: outline(true) }),
  );
  const axis = (/** @type {string} */ name, /** @type {string[]} */ ends) =>
    html("div", { class: name }, ...ends.map((end) => html("span", {}, end)));
  return html(
    "figure",
    { class: "plot" },
    html("figcaption", { class: "label" }, title),
    axis("up", [format(highest), format(0)]),
    picture,
    axis("across", [`${noun} 1`, `${noun} ${bars.length.toLocaleString("en")}`]),
  );
}
