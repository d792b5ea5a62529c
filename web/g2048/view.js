import { button, html } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { plural } from "../lib/text.js";
import { checkField, choiceField, fieldRow, numberField, rangeField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { actions, card, hint, workspace } from "../ui/layout.js";
import { Palette } from "../ui/palette.js";
import { Solver, solveButton } from "../ui/solver.js";
import { Spots } from "../ui/spots.js";
import { timing } from "../ui/verdict.js";
import { BRUSHES, TileBoard } from "./board.js";
import { listenForMoves, MoveButtons } from "./controls.js";
import { Game } from "./game.js";
import { LONGEST_SIDE, SHORTEST_SIDE } from "./notation.js";
import { reviewCard } from "./review.js";
import { newGame, withTile } from "./rules.js";

/** @import { Move, Slide } from "./rules.js" */
/** @typedef {import("./controls.js").Hint & {algorithm: string, depth: number, stats: import("../lib/api.js").Stats}} Answer */

/** @type {Record<string, string>} */
const ALGORITHMS = { ntuple: "N-tuple", exact: "Exact", expectimax: "Expectimax", minimax: "Minimax" };
/** Slow enough to follow, and to leave the service to others. */
const RUN_PAUSE_MS = 110;

function newFields() {
  return {
    rows: rangeField("Rows", SHORTEST_SIDE, LONGEST_SIDE),
    columns: rangeField("Columns", SHORTEST_SIDE, LONGEST_SIDE),
    algorithm: choiceField({ name: "algorithm", label: "Algorithm" }, [
      ["", "Strongest"],
      ...Object.entries(ALGORITHMS),
    ]),
    depth: numberField({ name: "depth", label: "Depth", placeholder: "auto" }),
    effort: numberField({ name: "effort", label: "Effort", placeholder: "1" }),
    hints: checkField({ name: "hints", label: "Show hints", initial: "true" }),
    painting: checkField({ name: "painting", label: "Paint tiles" }),
  };
}

/** @param {Answer} answer @param {boolean} showsHint @returns {import("../ui/verdict.js").Outcome} */
function outcomeOf({ move, algorithm, depth, stats }, showsHint) {
  if (!move) return { tone: "bad", title: "Game over", detail: "No move is left." };
  if (!showsHint) return { tone: "plain", title: "Your move" };
  const search = algorithm === "exact" ? "Exact" : `${ALGORITHMS[algorithm]}, depth ${depth}`;
  return { tone: "good", title: `Best move: ${move}`, detail: `${search} · ${timing(stats)}` };
}

/** @returns {import("../games.js").View} */
export function g2048View() {
  const { rows, columns, algorithm, depth, effort, hints, painting } = newFields();
  const game = new Game();
  const form = new Form("2048", ...game.entries, algorithm, depth, effort, hints);
  const search = () => ({ algorithm: algorithm.request, depth: depth.request, effort: effort.request });
  /** The answer for the board as it stands, once it has come. @type {Answer | undefined} */
  let answer;
  /** Those of the move that is about to be drawn. @type {Slide[] | undefined} */
  let slides;
  /** How many moves the solver is still to make. */
  let movesOwed = 0;
  let timer = 0;

  const palette = new Palette(BRUSHES);
  const spots = new Spots({ onPress: paint, onDrag: paint });
  const board = new TileBoard(spots);
  const moveButtons = new MoveButtons(playByHand);
  const score = html("strong");
  const moveCount = html("span");
  const runButton = button("", () => owe(movesOwed === Infinity ? 0 : Infinity), { class: "primary run" });

  /** @type {Solver<Answer>} */
  const solver = new Solver({
    form,
    text: game.text,
    call: () => ({ route: "2048/solve", body: { board: game.tiles, ...search() } }),
    clear() {
      const { tiles } = game;
      clearTimeout(timer);
      answer = undefined;
      board.draw(tiles, slides);
      slides = undefined;
      moveButtons.show(tiles);
      rows.value = String(tiles.length);
      columns.value = String(tiles[0].length);
      score.textContent = `Score ${game.score.toLocaleString("en")}`;
      moveCount.textContent = plural(game.moveCount, "move");
    },
    show(latest) {
      answer = latest;
      moveButtons.show(game.tiles, hints.isOn ? latest : undefined);
      timer = setTimeout(payMove, RUN_PAUSE_MS);
      return outcomeOf(latest, hints.isOn);
    },
    onFailure: () => owe(0),
  });

  /** @param {number} count */
  function owe(count) {
    movesOwed = count;
    runButton.textContent = count === Infinity ? "Stop" : "Let it run";
    solver.verdict.element.ariaLive = count === Infinity ? "off" : "polite";
    if (count && solver.hasFailed) solver.run();
    else if (count) payMove();
  }

  function payMove() {
    if (!movesOwed || !answer) return;
    if (!answer.move) return owe(0);
    movesOwed--;
    play(answer.move);
  }

  /** @param {Move} move */
  function play(move) {
    slides = game.play(move);
    if (slides) solver.run();
  }

  /** @param {Move} move */
  function playByHand(move) {
    owe(0);
    play(move);
  }

  /** @param {number} index */
  function paint(index) {
    if (!palette.value) return;
    const { length } = game.tiles[0];
    game.edit(withTile(game.tiles, [Math.floor(index / length), index % length], Number(palette.value)));
    start();
  }

  function restart() {
    game.begin(newGame(Number(rows.value), Number(columns.value)));
    start();
  }

  function start() {
    owe(0);
    palette.element.hidden = !painting.isOn;
    board.element.classList.toggle("playing", !painting.isOn);
    solver.run();
  }

  rows.onInput(restart);
  columns.onInput(restart);
  game.text.field.onInput(() => owe(0));
  painting.onInput(start);
  listenForMoves(board.element, () => !painting.isOn, playByHand);

  const settings = solver.settings(
    fieldRow(rows, columns),
    fieldRow(algorithm, depth, effort),
    hints.element,
    game.text.field.element,
    actions(solveButton()),
  );
  const stepButton = button("Step", () => owe(1), { title: "Play the best move" });
  const element = workspace(
    [
      html("div", { class: "results-head" }, solver.verdict.element, html("p", { class: "score" }, score, moveCount)),
      board.element,
      solver.verdict.reason,
      moveButtons.element,
      actions(runButton, stepButton, form.historyButtons, button("New game", restart)),
      hint("Play with the arrow keys, W A S D or a swipe. Under each move is the value that it gives up."),
      painting.element,
      palette.element,
    ],
    [reviewCard(game, form, search), card("Settings", settings), solver.panel.element],
  );
  return {
    element,
    form,
    start,
    async take(item) {
      owe(0);
      await game.text.load(await readText(item), item instanceof File);
      start();
    },
    leave: () => owe(0),
  };
}
