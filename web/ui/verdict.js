import { html } from "../lib/dom.js";
import { messageOf } from "../lib/problem.js";
import { capitalise } from "../lib/text.js";

/** @typedef {{tone: "good" | "warning" | "bad" | "plain", title: string, detail?: string, reason?: string}} Outcome */

/** The headline that says how a request went. */
export class Verdict {
  #title = html("strong");
  #detail = html("span");
  element = html("div", { class: "verdict", role: "status" }, this.#title, this.#detail);
  /** For words too long for the headline. It goes beneath the board. */
  reason = html("p", { class: "reason error", role: "alert" });

  /** @param {Outcome} outcome */
  show({ tone, title, detail = "", reason = "" }) {
    this.element.dataset.tone = tone;
    this.element.ariaBusy = "false";
    this.#title.textContent = title;
    this.#detail.textContent = capitalise(detail);
    this.reason.textContent = capitalise(reason);
  }

  /** The old words stay, dimmed, so that quick answers do not flicker. */
  showBusy() {
    this.#title.textContent ||= "Solving…";
    this.element.ariaBusy = "true";
  }

  /** @param {string} title @param {unknown} error @param {import("./form.js").Form} form */
  showFailure(title, error, form) {
    const label = form.blame(error);
    const why = label ? { detail: `See the note under “${label}”.` } : { reason: messageOf(error) };
    this.show({ tone: "bad", title, ...why });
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
  if (status === "unsolvable")
    return { tone: "bad", title: "No solution", detail: `Proved in ${timing(stats)}`, reason };
  return { tone: "bad", title: "Time ran out", detail: "There may still be a solution." };
}
