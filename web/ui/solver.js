import { fetchJson, Latest, sleep } from "../lib/api.js";
import { apiKey } from "../lib/api-key.js";
import { html } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";
import { form } from "./layout.js";
import { RequestPanel } from "./request-panel.js";
import { Verdict } from "./verdict.js";

/** Long enough to span the gap between two keys or brush strokes. */
const TYPING_PAUSE_MS = 250;

/**
 * @template Answer
 * @typedef {object} SolverOptions
 * @property {string} game
 * @property {import("./form.js").Form} form
 * @property {() => object} body It may throw a `Problem`.
 * @property {() => void} clear Shows the board with no answer.
 * @property {(answer: Answer) => import("./verdict.js").Outcome} show
 * @property {() => void} [onFailure]
 * @property {() => import("../lib/curl.js").Command[]} [earlierCalls] Those that the board came from.
 */

/**
 * Keeps a view's answer, command and link in step with its form.
 * @template Answer
 */
export class Solver {
  #options;
  #latest = new Latest();
  #lacksKey = false;
  verdict = new Verdict();

  /** @param {SolverOptions<Answer>} options */
  constructor(options) {
    this.#options = options;
    this.panel = new RequestPanel(options.game);
    apiKey.onChange(() => this.#lacksKey && apiKey.get() && this.run());
  }

  async run(delay = 0) {
    const { game, form, body, clear, show, onFailure, earlierCalls } = this.#options;
    const signal = this.#latest.next();
    this.#lacksKey = false;
    this.verdict.showBusy();
    this.panel.showLink(form.toQuery());
    clear();
    try {
      if (delay) await sleep(delay);
      signal.throwIfAborted();
      const call = { route: `${game}/solve`, body: body() };
      this.panel.showCommands(...(earlierCalls?.() ?? []), call);
      const answer = await fetchJson(call, signal);
      form.clearProblems();
      this.verdict.show(show(answer));
    } catch (error) {
      if (signal.aborted) return;
      this.#lacksKey = error instanceof Problem && error.code === "unauthorized";
      form.clearProblems();
      this.verdict.showFailure("Not solved", error, form);
      onFailure?.();
    }
  }

  runSoon() {
    return this.run(TYPING_PAUSE_MS);
  }

  /** A form that solves again after every change. @param {import("../lib/dom.js").Child[]} content */
  settings(...content) {
    const element = form(() => this.run(), ...content);
    element.addEventListener("input", () => this.runSoon());
    return element;
  }
}

export const solveButton = () => html("button", { class: "primary" }, "Solve");
