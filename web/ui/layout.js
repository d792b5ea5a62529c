import { html } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {string} title @param {Child[]} content */
export const card = (title, ...content) => html("section", { class: "card" }, html("h3", {}, title), ...content);

/** @param {Child[]} buttons */
export const actions = (...buttons) => html("div", { class: "actions" }, ...buttons);

/** @param {string} text */
export const hint = (text) => html("p", { class: "hint" }, text);

/** @param {() => unknown} submit @param {Child[]} content */
export function form(submit, ...content) {
  const element = html("form", { novalidate: true }, ...content);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** The verdict, and beside it the way to bring a board in. @param {Child} verdict @param {Child} fileButton */
export const stageHead = (verdict, fileButton) =>
  html(
    "div",
    { class: "stage-head" },
    verdict,
    html("div", { class: "opener" }, fileButton, hint("Or paste or drop one.")),
  );

/** The board on one side and its settings on the other. @param {Child[]} stage @param {Child[]} side */
export const workspace = (stage, side) =>
  html(
    "div",
    { class: "workspace" },
    html("section", { class: "card stage", "aria-label": "Board and answer" }, ...stage),
    html("div", { class: "side" }, ...side),
  );
