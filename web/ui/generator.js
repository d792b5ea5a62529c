import { fetchJson } from "../lib/api.js";
import { button, html } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { followJob } from "../lib/jobs.js";
import { attempt, messageOf, Problem } from "../lib/problem.js";
import { plural } from "../lib/text.js";
import { choiceField, fieldRow, numberField } from "./fields.js";
import { Form } from "./form.js";
import { Gallery } from "./gallery.js";
import { actions, card, form as formElement } from "./layout.js";
import { notice } from "./notice.js";
import { RequestPanel } from "./request-panel.js";
import { Verdict } from "./verdict.js";

/** @import { Job } from "../lib/jobs.js" */

/**
 * @template Level
 * @typedef {object} GeneratorOptions
 * @property {string} game
 * @property {string} fileName
 * @property {[easy: string, medium: string, hard: string, expert: string]} grades What each difficulty means.
 * @property {import("./fields.js").Field[]} fields The game's own.
 * @property {HTMLElement[]} layout Those fields, arranged.
 * @property {() => object} body Their part of the request. It may throw a `Problem`.
 * @property {(level: Level) => import("./gallery.js").Preview} preview
 */

/** @type {GeneratorOptions<unknown>["grades"]} */
export const SOLUTION_GRADES = ["16 or more solutions", "4 to 15 solutions", "2 or 3 solutions", "1 solution"];

/** @param {string[]} grades */
function commonFields(grades) {
  /** @type {[string, string][]} */
  const choices = ["Easy", "Medium", "Hard", "Expert"].map((name, at) => [
    name.toLowerCase(),
    `${name}: ${grades[at]}`,
  ]);
  return {
    difficulty: choiceField({ name: "difficulty", label: "Difficulty", initial: "hard" }, [["", "Any"], ...choices]),
    count: numberField({ name: "count", label: "Levels", initial: "6" }),
    seed: numberField({ name: "seed", label: "Seed", placeholder: "random" }),
  };
}

/**
 * A form that makes a job, the job's progress, and its levels.
 * @template Level
 * @param {GeneratorOptions<Level>} options
 * @returns {import("../games.js").View}
 */
export function generatorView({ game, fileName, grades, fields, layout, body, preview }) {
  const { difficulty, count, seed } = commonFields(grades);
  const form = new Form(...fields, difficulty, count, seed);
  const panel = new RequestPanel(`${game}/generate`);
  const verdict = new Verdict();
  const gallery = new Gallery(game, preview);
  const progress = html("progress", { "aria-label": "Levels made", hidden: true });
  const generateButton = html("button", { class: "primary" }, "Generate");
  const cancelButton = button("Cancel", () => cancel().catch(report), { hidden: true });
  const downloadButton = button(`Download ${fileName}`, () => download(levelFile()).catch(report), { hidden: true });
  const results = html(
    "section",
    { class: "card", "aria-label": "Results" },
    html("div", { class: "results-head" }, verdict.element, cancelButton, downloadButton),
    progress,
    verdict.reason,
    gallery.element,
  );
  let jobId = "";

  const report = (/** @type {unknown} */ error) => notice.show(messageOf(error));
  const cancel = () => fetchJson({ route: `jobs/${jobId}/cancel`, body: {} });
  const levelFile = () => ({ route: `jobs/${jobId}/result?format=text&partial=true`, output: fileName });
  const wishes = () => ({
    ...body(),
    difficulty: difficulty.value || undefined,
    count: count.number,
    seed: seed.number,
  });

  function showRequest() {
    panel.showLink(form.toQuery());
    // In a terminal it is handier to wait for the levels than to follow the job.
    attempt(() => panel.showCommands({ route: `${game}/generate?wait=60`, body: wishes() }));
  }

  /** @param {Job<Level>} job */
  function showProgress({ status, progress: { done, total } }) {
    Object.assign(progress, { max: total, value: done, hidden: false });
    const title = status === "queued" ? "Waiting for a turn…" : "Generating…";
    verdict.show({ tone: "plain", title, detail: `${done.toLocaleString("en")} of ${plural(total, "level")}` });
  }

  /** @param {Job<Level>} job */
  function showResult({ status, result, error }) {
    const levels = result?.levels ?? [];
    const made = plural(levels.length, "level");
    const detail = result ? `Seed ${result.seed}` : "";
    if (error) verdict.showFailure(`Failed after ${made}`, new Problem(error), form);
    else if (status === "canceled") verdict.show({ tone: "plain", title: `Canceled after ${made}`, detail });
    else verdict.show({ tone: "good", title: made, detail });
    gallery.show(levels);
    downloadButton.hidden = levels.length === 0;
  }

  async function generate() {
    // Not `disabled`, which would drop the keyboard's focus.
    if (generateButton.ariaDisabled) return;
    generateButton.ariaDisabled = "true";
    form.clearProblems();
    try {
      /** @type {Job<Level>} */
      const job = await fetchJson({ route: `${game}/generate`, body: wishes() });
      jobId = job.id;
      gallery.show([]);
      downloadButton.hidden = true;
      cancelButton.hidden = false;
      showProgress(job);
      results.scrollIntoView({ block: "nearest" });
      const onInterruption = () => verdict.show({ tone: "plain", title: "Reconnecting…", detail: "The job is kept." });
      showResult(await followJob(job.id, { onProgress: showProgress, onInterruption }));
    } catch (error) {
      verdict.showFailure("Not generated", error, form);
    }
    if (document.activeElement === cancelButton) generateButton.focus({ preventScroll: true });
    generateButton.ariaDisabled = null;
    cancelButton.hidden = true;
    progress.hidden = true;
  }

  const settings = formElement(generate, ...layout, difficulty.element, fieldRow(count, seed), actions(generateButton));
  settings.addEventListener("input", showRequest);
  verdict.show({ tone: "plain", title: "No levels yet", detail: "Set your wishes, and press Generate." });
  const element = html("div", { class: "generator" }, card("Wishes", settings), results, panel.element);
  return { element, form, start: showRequest };
}
