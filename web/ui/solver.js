import { fetchJson, Latest, sleep } from "../lib/api.js";
import { apiKey } from "../lib/api-key.js";
import { html } from "../lib/dom.js";
import { codeOf, isPassing } from "../lib/problem.js";
import { form } from "./layout.js";
import { RequestPanel } from "./request-panel.js";
import { Verdict } from "./verdict.js";

/** Long enough to span the gap between two keys or brush strokes. */
const TYPING_PAUSE_MS = 250;
/** While the service is away, the pause before the next try doubles from the first to the last. */
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 16_000;

/**
 * @template Answer
 * @typedef {object} SolverOptions
 * @property {import("./form.js").Form} form
 * @property {import("./board-text.js").BoardText} [text]
 * @property {() => import("../lib/api.js").Call} call It may throw a `Problem`.
 * @property {() => string | undefined} [lack] What the user has yet to add, before there is anything to ask.
 * @property {() => void} clear Shows the form's state, with no answer.
 * @property {(answer: Answer) => import("./verdict.js").Outcome} show
 * @property {() => void} [onFailure]
 * @property {() => import("../lib/curl.js").Command[]} [earlierCalls] Those that the board came from.
 */

/**
 * Keeps a view's store, answer, command and link in step with its form.
 * @template Answer
 */
export class Solver {
  #options;
  #latest = new Latest();
  /** Why there is no answer. @type {unknown} */
  #failure;
  verdict = new Verdict();

  /** @param {SolverOptions<Answer>} options */
  constructor(options) {
    this.#options = options;
    this.panel = new RequestPanel(options.form.path);
    apiKey.onChange(() => codeOf(this.#failure) === "unauthorized" && apiKey.get() && this.run());
  }

  get hasFailed() {
    return this.#failure !== undefined;
  }

  /** To be called after every change. */
  async run(delay = 0) {
    const signal = this.#latest.next();
    this.#failure = undefined;
    this.#options.form.commit();
    this.verdict.showBusy();
    this.#showState();
    if (delay) await sleep(delay);
    for (let pause = FIRST_RETRY_MS; !signal.aborted; pause = Math.min(2 * pause, LAST_RETRY_MS)) {
      await this.#ask(signal).catch((error) => signal.aborted || this.#fail(error));
      if (!isPassing(this.#failure)) return;
      await sleep(pause);
    }
  }

  runSoon() {
    return this.run(TYPING_PAUSE_MS);
  }

  /** A form that solves again after every change. @param {import("../lib/dom.js").Child[]} content */
  settings(...content) {
    const element = form(() => this.run(), ...content);
    element.addEventListener("input", (event) => {
      this.#options.form.commit(event);
      this.runSoon();
    });
    return element;
  }

  #showState() {
    this.panel.showLink(this.#options.form.toQuery());
    this.#options.clear();
  }

  /** @param {AbortSignal} signal */
  async #ask(signal) {
    const { form, text, lack, call, show, earlierCalls } = this.#options;
    this.#failure = undefined;
    if (text && !text.isRead) {
      await text.read(signal);
      form.amend();
      this.#showState();
    }
    const detail = lack?.();
    if (detail) {
      form.clearProblems();
      return this.verdict.show({ tone: "plain", title: "Not finished yet", detail });
    }
    const request = call();
    this.panel.showCommands(...(earlierCalls?.() ?? []), request);
    const answer = await fetchJson(request, signal);
    form.clearProblems();
    this.verdict.show(show(answer));
  }

  /** @param {unknown} error */
  #fail(error) {
    const { form, onFailure } = this.#options;
    this.#failure = error;
    form.clearProblems();
    this.verdict.showFailure("Not solved", error, form);
    onFailure?.();
  }
}

export const solveButton = () => html("button", { class: "primary" }, "Solve");
