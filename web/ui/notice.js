import { button, html } from "../lib/dom.js";
import { capitalise } from "../lib/text.js";

const text = html("p", { role: "alert" });
/** @type {HTMLElement} */
const element = html(
  "div",
  { class: "notice", hidden: true },
  text,
  button("Dismiss", () => notice.hide(), { class: "quiet" }),
);

/** The banner for faults that belong to no field, such as a damaged link. */
export const notice = {
  element,

  /** @param {string} message */
  show(message) {
    element.hidden = false;
    text.textContent = capitalise(message);
    element.scrollIntoView({ block: "nearest" });
  },

  hide() {
    element.hidden = true;
  },
};
