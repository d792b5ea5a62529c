import { html } from "../lib/dom.js";
import { messageOf } from "../lib/problem.js";
import { capitalise } from "../lib/text.js";

/** @typedef {{tone: "good" | "bad" | "plain", title: string, detail?: string}} Outcome */

/** The headline that says how a request went. */
export class Verdict {
  #title = html("strong");
  #detail = html("span");
  element = html("div", { class: "verdict", role: "status" }, this.#title, this.#detail);

  /** @param {Outcome} outcome */
  show({ tone, title, detail = "" }) {
    this.element.dataset.tone = tone;
    this.element.ariaBusy = "false";
    this.#title.textContent = title;
    this.#detail.textContent = capitalise(detail);
  }

  /** The old words stay, dimmed, so that quick answers do not flicker. */
  showBusy() {
    this.#title.textContent ||= "Solving…";
    this.element.ariaBusy = "true";
  }

  /** @param {string} title @param {unknown} error @param {import("./form.js").Form} form */
  showFailure(title, error, form) {
    const label = form.blame(error);
    this.show({ tone: "bad", title, detail: label ? `See the note under “${label}”.` : messageOf(error) });
  }
}

/** @param {import("../lib/api.js").Stats} stats */
export const timing = ({ elapsed_ms, timed_out }) =>
  `${elapsed_ms < 1 ? "under 1" : Math.round(elapsed_ms)} ms${timed_out ? ", when time ran out" : ""}`;

/**
 * @param {import("../lib/api.js").ExactAnswer} answer
 * @param {string} found What to say of a solution.
 * @returns {Outcome}
 */
export function exactOutcome({ status, reason, stats }, found) {
  if (status === "solved") return { tone: "good", title: "Solved", detail: `${found} · ${timing(stats)}` };
  if (status === "unsolvable") return { tone: "bad", title: "No solution", detail: reason };
  return { tone: "bad", title: "Time ran out", detail: "No solution was found, and none was ruled out." };
}
