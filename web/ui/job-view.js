import { fetchJson, Latest } from "../lib/api.js";
import { apiKey } from "../lib/api-key.js";
import { button, html } from "../lib/dom.js";
import { followJob } from "../lib/jobs.js";
import { codeOf, Problem } from "../lib/problem.js";
import { recentJobs } from "../lib/recent-jobs.js";
import { loadWork, saveWork } from "../lib/storage.js";
import { plural } from "../lib/text.js";
import { notice } from "./notice.js";
import { Verdict } from "./verdict.js";

/** @import { Job } from "../lib/jobs.js" */

/**
 * @template Result
 * @typedef {object} JobViewOptions
 * @property {string} route
 * @property {import("./form.js").Form} form It takes the blame for errors.
 * @property {HTMLButtonElement} startButton It rests while a job runs.
 * @property {{item: string, working: string, refused: string}} words
 * @property {(result?: Result) => import("./verdict.js").Outcome} show Shows a result, or none, and sums it up.
 */

/**
 * Makes jobs and follows one of them, across reloads too. It lists those that this browser has made.
 * @template Result
 */
export class JobView {
  #options;
  #latest = new Latest();
  #lacksKey = false;
  /** The job on show. */
  id = "";
  verdict = new Verdict();
  progress = html("progress", { "aria-label": "Progress", hidden: true });
  cancelButton = button("Cancel", () => this.#cancel(), { hidden: true });
  recent = html("ul", { class: "recent", "aria-label": "Recent jobs" });

  /** @param {JobViewOptions<Result>} options */
  constructor(options) {
    this.#options = options;
    apiKey.onChange(() => this.#lacksKey && apiKey.get() && this.#open(this.id));
  }

  /** What the job on show was made from. */
  get title() {
    return recentJobs.of(this.#options.route).find(({ id }) => id === this.id)?.title ?? "";
  }

  get #storageName() {
    return `job.${this.#options.route}`;
  }

  /** Goes on with the job that was on show, if there was one. */
  resume() {
    return this.#open(loadWork(this.#storageName) ?? "");
  }

  /** @param {() => object} body It may throw a `Problem`. @param {string} title For the list. */
  async submit(body, title) {
    const { route, form, startButton } = this.#options;
    if (startButton.ariaDisabled) return;
    form.clearProblems();
    await this.#attend("", async (signal) => {
      /** @type {Job<Result>} */
      const job = await fetchJson({ route, body: body() });
      recentJobs.add({ id: job.id, route, title, time: Date.now() });
      signal.throwIfAborted();
      this.#setJob(job.id);
      this.#showProgress(job);
      this.verdict.element.scrollIntoView({ block: "nearest" });
      await this.#follow(signal);
    });
  }

  /** @param {string} id */
  #open(id) {
    return this.#attend(id, async (signal) => id && this.#follow(signal));
  }

  /** Clears the view for one piece of work, and shows why if that fails. @param {string} id @param {(signal: AbortSignal) => Promise<unknown>} work */
  async #attend(id, work) {
    const { show, words } = this.#options;
    const signal = this.#latest.next();
    this.#setJob(id);
    this.verdict.show(show());
    this.#setBusy(true);
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#lacksKey = this.id !== "" && codeOf(error) === "unauthorized";
      if (this.id && codeOf(error) === "not_found") this.#showExpiry();
      else this.#showFailure(words.refused, error);
    }
    this.#setBusy(false);
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    saveWork(this.#storageName, this.id);
    const onProgress = (/** @type {Job<Result>} */ job) => this.#showProgress(job);
    const onInterruption = () =>
      this.verdict.show({ tone: "plain", title: "Reconnecting…", detail: "The job is kept." });
    this.verdict.show({ tone: "plain", title: this.#options.words.working });
    const { status, result, progress, error } = await followJob(this.id, { onProgress, onInterruption }, signal);
    const outcome = this.#options.show(result ?? undefined);
    const made = plural(progress.done, this.#options.words.item);
    if (error) this.#showFailure(`Failed after ${made}`, new Problem(error));
    else if (status === "canceled") this.verdict.show({ tone: "plain", title: `Canceled after ${made}` });
    else this.verdict.show(outcome);
  }

  #cancel() {
    fetchJson({ route: `jobs/${this.id}/cancel`, body: {} }).catch(notice.report);
  }

  /** @param {Job<Result>} job */
  #showProgress({ status, progress: { done, total } }) {
    const { item, working } = this.#options.words;
    Object.assign(this.progress, { max: total, value: done, hidden: false });
    this.cancelButton.hidden = false;
    const title = status === "queued" ? "Waiting for a turn…" : working;
    this.verdict.show({ tone: "plain", title, detail: `${done.toLocaleString("en")} of ${plural(total, item)}` });
  }

  /** @param {string} title @param {unknown} error */
  #showFailure(title, error) {
    const culprit = this.verdict.showFailure(title, error, this.#options.form);
    (culprit?.element ?? this.verdict.reason).scrollIntoView({ block: "nearest" });
  }

  #showExpiry() {
    recentJobs.remove(this.id);
    saveWork(this.#storageName, "");
    this.#setJob("");
    this.verdict.show({ tone: "plain", title: "That job is gone", detail: "The service no longer keeps it." });
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    const { startButton } = this.#options;
    if (document.activeElement === this.cancelButton) startButton.focus({ preventScroll: true });
    // Not `disabled`, which would drop the keyboard's focus.
    startButton.ariaDisabled = isBusy ? "true" : null;
    this.cancelButton.hidden = true;
    this.progress.hidden = true;
  }

  /** @param {string} id */
  #setJob(id) {
    const { route } = this.#options;
    this.id = id;
    this.#lacksKey = false;
    const items = recentJobs.of(route).map((job) => {
      const time = new Date(job.time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
      const opener = button(job.title, () => this.#open(job.id), { "aria-current": job.id === id && "true" });
      opener.append(html("small", {}, time));
      return html("li", {}, opener);
    });
    this.recent.replaceChildren(...items);
  }
}
