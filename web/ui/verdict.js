import { html } from "../lib/dom.js";
import { capitalise } from "../lib/text.js";
import { inPlainWords } from "../lib/wording.js";

/** @typedef {{tone: "good" | "warning" | "bad" | "plain", title: string, detail?: string, reason?: string}} Outcome */

/** The old words stay, dimmed, for this long, so that quick answers do not flicker. */
const STALE_MS = 400;

/** The headline that says how a request went. */
export class Verdict {
  #title = html("strong");
  #detail = html("span");
  #timer = 0;
  element = html("div", { class: "verdict", role: "status" }, this.#title, this.#detail);
  /** For words too long for the headline. It goes beneath the board. */
  reason = html("p", { class: "reason", role: "alert" });

  /** @param {Outcome} outcome */
  show({ tone, title, detail = "", reason = "" }) {
    clearTimeout(this.#timer);
    this.element.dataset.tone = tone;
    this.reason.dataset.tone = tone;
    this.element.ariaBusy = "false";
    this.#title.textContent = title;
    this.#detail.textContent = capitalise(detail);
    this.reason.textContent = reason;
  }

  showBusy() {
    if (this.element.ariaBusy === "true") return;
    const forget = () => {
      this.show({ tone: "plain", title: "Solving…" });
      this.element.ariaBusy = "true";
    };
    this.element.ariaBusy = "true";
    this.#timer = setTimeout(forget, this.#title.textContent ? STALE_MS : 0);
  }

  /** @param {string} title @param {unknown} error @param {import("./form.js").Form} form */
  showFailure(title, error, form) {
    const { message, culprit } = form.blame(error);
    this.show({ tone: "bad", title, detail: culprit && `Check “${culprit.label}”.`, reason: message });
    return culprit;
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
export function exactOutcome({ status, reason = "", stats }, found) {
  if (status === "solved") return { tone: "good", title: "Solved", detail: `${found} · ${timing(stats)}` };
  if (status === "unsolvable")
    return { tone: "bad", title: "No solution", detail: `Proved in ${timing(stats)}`, reason: inPlainWords(reason) };
  return { tone: "bad", title: "Time ran out", detail: "There may still be a solution." };
}
