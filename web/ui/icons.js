import { html, svg } from "../lib/dom.js";

const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  remove: "M6 6l12 12M18 6L6 18",
};

/** @param {keyof PATHS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));

/** @param {keyof PATHS} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  html("button", { type: "button", class: "square", "aria-label": label, title: label, onclick }, icon(name));
