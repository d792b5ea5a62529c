import { html } from "../lib/dom.js";
import { allowKeyDemand } from "./key-dialog.js";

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
    allowKeyDemand();
    submit();
  });
  return element;
}

/** @param {Child[]} content */
export const stack = (...content) => html("div", { class: "stack" }, ...content);

/** Settings that most people leave alone. @param {string} title @param {Child[]} content */
export const foldout = (title, ...content) => html("details", {}, html("summary", {}, title), stack(...content));

/** The verdict, and beside it the ways to bring a board in or back. @param {Child} verdict @param {Child[]} buttons */
export const stageHead = (verdict, ...buttons) => html("div", { class: "stage-head" }, verdict, actions(...buttons));

/** The board on one side and its settings on the other. @param {Child[]} stage @param {Child[]} side */
export const workspace = (stage, side) =>
  html(
    "div",
    { class: "workspace" },
    html("section", { class: "card stage", "aria-label": "Board and answer" }, ...stage),
    html("div", { class: "side" }, ...side),
  );
