import { button, html, svg } from "../lib/dom.js";
import { linkTo, writeQuery } from "../lib/link.js";
import { capitalise, compact, percent, plural } from "../lib/text.js";
import { JobView } from "../ui/job-view.js";
import { actions, card, hint, stack } from "../ui/layout.js";
import { notice } from "../ui/notice.js";
import { barPlot } from "../ui/plot.js";
import { drawTiles, viewBoxOf } from "./board.js";
import { plainOf } from "./notation.js";

/** @import { Move, Tiles } from "./rules.js" */
/** @typedef {{index: number, board: Tiles, move: Move, best_move: Move, loss: number}} Mistake */
/** @typedef {{turns: {loss: number}[], accuracy: number, mistakes: Mistake[], algorithm?: string}} Review */

/** What a loss counts, by algorithm. @type {Record<string, string>} */
const UNITS = { ntuple: "moves of survival", exact: "points" };

/** @param {Mistake} mistake @param {string} unit @param {Record<string, string>} settings */
function mistakeItem({ index, board, move, best_move, loss }, unit, settings) {
  const href = linkTo("2048", writeQuery({ ...settings, board: plainOf(board) }));
  return html(
    "li",
    {},
    svg("svg", { class: "board", viewBox: viewBoxOf(board), "aria-hidden": "true" }, ...drawTiles(board)),
    html("h4", {}, `Move ${index + 1}`),
    hint(`${capitalise(move)} gave up ${compact(loss, 2)} ${unit}. The best move was ${best_move}.`),
    html("a", { class: "button", href, "aria-label": `Try it again: move ${index + 1}` }, "Try it again"),
  );
}

/** @param {Review} review @param {import("../ui/form.js").Form} form */
function findings({ turns, mistakes, algorithm = "" }, form) {
  if (!mistakes.length) return [];
  const settings = Object.fromEntries(new URLSearchParams(form.toQuery()));
  const items = mistakes.map((mistake) => mistakeItem(mistake, UNITS[algorithm] ?? "in value", settings));
  const bars = turns.map(({ loss }) => ({ value: loss }));
  return [
    barPlot({ title: "The value that each move gave up", noun: "Move", bars, format: (loss) => compact(loss, 2) }),
    html("ol", { class: "levels", "aria-label": "Worst mistakes" }, ...items),
  ];
}

/**
 * Has the service review the moves since the board was last edited.
 * @param {import("./game.js").Game} game @param {import("../ui/form.js").Form} form
 * @param {() => object} search The request's fields that say how to search.
 */
export function reviewCard(game, form, search) {
  function review() {
    if (!game.record) return notice.show("No move has been made since the board was last edited.");
    notice.hide();
    const title = `Score ${game.score.toLocaleString("en")} after ${plural(game.moveCount, "move")}`;
    return jobs.submit(() => ({ ...game.record, ...search() }), title);
  }

  const startButton = button("Review this game", review, { class: "primary" });
  const details = stack();

  /** @type {JobView<Review>} */
  const jobs = new JobView({
    route: "2048/review",
    form,
    startButton,
    words: { item: "move", working: "Reviewing…", refused: "Not reviewed" },
    show(review) {
      details.replaceChildren(...(review ? findings(review, form) : []));
      if (!review) return { tone: "plain", title: "No review yet", detail: "A review finds your worst moves." };
      return { tone: "plain", title: `Accuracy ${percent(review.accuracy)}`, detail: jobs.title };
    },
  });
  jobs.resume();
  const { verdict, progress, cancelButton, recent } = jobs;
  return card(
    "Last review",
    verdict.element,
    progress,
    verdict.reason,
    actions(startButton, cancelButton),
    details,
    recent,
  );
}
