import { button, html } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { attempt } from "../lib/problem.js";
import { plural } from "../lib/text.js";
import { choiceField, fieldRow, numberField } from "./fields.js";
import { Form } from "./form.js";
import { Gallery } from "./gallery.js";
import { JobView } from "./job-view.js";
import { actions, card, form as formElement } from "./layout.js";
import { notice } from "./notice.js";
import { RequestPanel } from "./request-panel.js";

/**
 * @template Level
 * @typedef {object} GeneratorOptions
 * @property {string} game
 * @property {string} fileName
 * @property {[easy: string, medium: string, hard: string, expert: string]} grades What each difficulty means.
 * @property {import("./form.js").Entry[]} fields The game's own.
 * @property {HTMLElement[]} layout Those fields, arranged.
 * @property {HTMLElement[]} [extras] Those that go after the common ones.
 * @property {(common: object) => object} body Adds them to the common wishes. It may throw a `Problem`.
 * @property {() => string | undefined} [title] What is being made, if that is not just so many levels.
 * @property {(level: Level) => import("./gallery.js").Preview} preview
 * @property {(item: File | string) => Promise<void>} [take]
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
    seed: numberField({ name: "seed", label: "Seed", placeholder: "random", range: [0, Number.MAX_SAFE_INTEGER] }),
  };
}

/**
 * A form that makes a job, the job's progress, and its levels.
 * @template {import("./gallery.js").Graded} Level
 * @param {GeneratorOptions<Level>} options
 * @returns {import("../games.js").View}
 */
export function generatorView({ game, fileName, grades, fields, layout, extras = [], body, title, preview, take }) {
  const route = `${game}/generate`;
  const { difficulty, count, seed } = commonFields(grades);
  const form = new Form(route, ...fields, difficulty, count, seed);
  const panel = new RequestPanel(route);
  const gallery = new Gallery(game, preview);
  const startButton = html("button", { class: "primary" }, "Generate");
  const downloadButton = button(`Download ${fileName}`, () => {
    download({ route: `jobs/${jobs.id}/result?format=text&partial=true`, output: fileName }).catch(notice.report);
  });

  /** @type {JobView<{seed: number, levels: Level[]}>} */
  const jobs = new JobView({
    route,
    form,
    startButton,
    words: { item: "level", working: "Generating…", refused: "Not generated" },
    show(result) {
      gallery.show(result?.levels ?? []);
      downloadButton.hidden = !result?.levels.length;
      if (!result) return { tone: "plain", title: "No levels yet", detail: "Set your wishes, and press Generate." };
      return { tone: "good", title: plural(result.levels.length, "level"), detail: `Seed ${result.seed}` };
    },
  });

  const wishes = () => body({ difficulty: difficulty.request, count: count.request, seed: seed.request });

  function generate() {
    const levels = `${plural(Number(count.value) || 1, "level")}, ${difficulty.value || "any difficulty"}`;
    return jobs.submit(wishes, title?.() ?? levels);
  }

  /** @param {Event} [event] */
  function showRequest(event) {
    form.commit(event);
    form.clearProblems();
    panel.showLink(form.toQuery());
    // In a terminal it is handier to wait for the levels than to follow the job.
    attempt(() => panel.showCommands({ route: `${route}?wait=60`, body: wishes() }));
  }

  const settings = formElement(
    generate,
    ...layout,
    difficulty.element,
    fieldRow(count, seed),
    ...extras,
    actions(startButton, form.historyButtons),
  );
  settings.addEventListener("input", showRequest);
  const results = html(
    "section",
    { class: "card", "aria-label": "Results" },
    html("div", { class: "results-head" }, jobs.verdict.element, jobs.cancelButton, downloadButton),
    jobs.progress,
    jobs.verdict.reason,
    gallery.element,
  );
  const more = html("div", { class: "side" }, card("Recent jobs", jobs.recent), panel.element);
  const element = html("div", { class: "generator" }, card("Wishes", settings), results, more);
  jobs.resume();
  return { element, form, start: () => showRequest(), take };
}
