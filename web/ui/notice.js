import { onContact } from "../lib/api.js";
import { button, html } from "../lib/dom.js";
import { isPassing } from "../lib/problem.js";
import { explain } from "../lib/wording.js";

const text = html("p", { role: "alert" });
/** @type {HTMLElement} */
const element = html(
  "div",
  { class: "notice", hidden: true },
  text,
  button("Dismiss", () => notice.hide(), { class: "quiet" }),
);

let isAboutService = false;
onContact(() => isAboutService && notice.hide());

/** The banner for faults that belong to no field, such as a damaged link. */
export const notice = {
  element,

  /** @param {string} message */
  show(message) {
    element.hidden = false;
    text.textContent = message;
    isAboutService = false;
  },

  /** @param {unknown} error */
  report(error) {
    notice.show(explain(error));
    isAboutService = isPassing(error);
  },

  /** Hides it if this is what it says. @param {string} message */
  withdraw(message) {
    if (text.textContent === message) notice.hide();
  },

  hide() {
    element.hidden = true;
  },
};
