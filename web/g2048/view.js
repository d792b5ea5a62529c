import { button, html } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { attempt } from "../lib/problem.js";
import { plural } from "../lib/text.js";
import { areaField, checkField, choiceField, fieldRow, numberField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { actions, card, hint, workspace } from "../ui/layout.js";
import { Palette } from "../ui/palette.js";
import { Solver, solveButton } from "../ui/solver.js";
import { Spots } from "../ui/spots.js";
import { timing } from "../ui/verdict.js";
import { BRUSHES, TileBoard } from "./board.js";
import { listenForMoves, MoveButtons } from "./controls.js";
import { Game } from "./game.js";
import { newGame, readTiles, withTile, writeTiles } from "./rules.js";

/** @import { Move, Slide } from "./rules.js" */
/** @typedef {import("./controls.js").Hint & {algorithm: string, depth: number, stats: import("../lib/api.js").Stats}} Answer */

const EXAMPLE = readTiles("0 0 2 0/4 0 0 2/8 16 4 0/256 128 32 32");
/** @type {Record<string, string>} */
const ALGORITHMS = { ntuple: "N-tuple", expectimax: "Expectimax", minimax: "Minimax" };
/** Slow enough to follow, and to leave the service to others. */
const RUN_PAUSE_MS = 110;

function newFields() {
  return {
    text: areaField({
      name: "board",
      label: "Board as text",
      rows: 4,
      hint: "A row to a line, with 0 for an empty cell.",
      initial: writeTiles(EXAMPLE),
      toLink: (text) => readTiles(text).join("/"),
      fromLink: (text) => writeTiles(readTiles(text)),
    }),
    size: choiceField(
      { name: "size", label: "Size" },
      ["3", "4", "5", "6", "7", "8"].map((side) => [side, `${side} × ${side}`]),
    ),
    algorithm: choiceField({ name: "algorithm", label: "Algorithm" }, [
      ["", "Strongest"],
      ...Object.entries(ALGORITHMS),
    ]),
    depth: numberField({ name: "depth", label: "Depth", placeholder: "default" }),
    hints: checkField({ name: "hints", label: "Show hints", initial: "true" }),
    painting: checkField({ name: "painting", label: "Paint tiles" }),
  };
}

/** @param {Answer} answer @param {boolean} showsHint @returns {import("../ui/verdict.js").Outcome} */
function outcomeOf({ move, algorithm, depth, stats }, showsHint) {
  if (!move) return { tone: "bad", title: "Game over", detail: "No move is left." };
  if (!showsHint) return { tone: "plain", title: "Your move" };
  return {
    tone: "good",
    title: `Best move: ${move}`,
    detail: `${ALGORITHMS[algorithm]}, depth ${depth} · ${timing(stats)}`,
  };
}

/** @returns {import("../games.js").View} */
export function g2048View() {
  const { text, size, algorithm, depth, hints, painting } = newFields();
  const form = new Form(text, algorithm, depth, hints);
  let game = new Game(EXAMPLE);
  /** The answer for the board as it stands, once it has come. @type {Answer | undefined} */
  let answer;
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
  const undoButton = button("Undo", () => {
    owe(0);
    game.undo();
    showGame();
  });

  /** @type {Solver<Answer>} */
  const solver = new Solver({
    game: "2048",
    form,
    body: () => ({ board: readTiles(text.value), algorithm: algorithm.value || undefined, depth: depth.number }),
    clear() {
      clearTimeout(timer);
      answer = undefined;
      moveButtons.show(game.tiles);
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
    if (count) payMove();
  }

  function payMove() {
    if (!movesOwed || !answer) return;
    if (!answer.move) return owe(0);
    movesOwed--;
    showGame(game.play(answer.move));
  }

  /** @param {Move} move */
  function playByHand(move) {
    owe(0);
    const slides = game.play(move);
    if (slides) showGame(slides);
  }

  /** @param {Slide[]} [slides] */
  function draw(slides) {
    board.draw(game.tiles, slides);
    size.value = String(game.tiles.length);
    score.textContent = `Score ${game.score.toLocaleString("en")}`;
    moveCount.textContent = plural(game.moveCount, "move");
    undoButton.ariaDisabled = game.canUndo ? null : "true";
  }

  /** @param {Slide[]} [slides] */
  function showGame(slides) {
    text.value = writeTiles(game.tiles);
    draw(slides);
    solver.run();
  }

  /** @param {import("./rules.js").Tiles} tiles */
  function begin(tiles) {
    owe(0);
    game = new Game(tiles);
    showGame();
  }

  function adoptText() {
    owe(0);
    game = attempt(() => new Game(readTiles(text.value))) ?? game;
    draw();
  }

  /** @param {number} index */
  function paint(index) {
    if (!palette.value) return;
    const { length } = game.tiles[0];
    begin(withTile(game.tiles, [Math.floor(index / length), index % length], Number(palette.value)));
  }

  function showMode() {
    owe(0);
    palette.element.hidden = !painting.isOn;
    board.element.classList.toggle("playing", !painting.isOn);
  }

  function start() {
    showMode();
    adoptText();
    solver.run();
  }

  const restart = () => begin(newGame(Number(size.value)));
  size.onInput(restart);
  text.onInput(adoptText);
  painting.onInput(showMode);
  listenForMoves(board.element, () => !painting.isOn, playByHand);

  const element = workspace(
    [
      html("div", { class: "results-head" }, solver.verdict.element, html("p", { class: "score" }, score, moveCount)),
      board.element,
      solver.verdict.reason,
      moveButtons.element,
      actions(
        runButton,
        button("Step", () => owe(1), { title: "Play the best move" }),
        undoButton,
        button("New game", restart),
      ),
      hint("Play with the arrow keys, W A S D or a swipe. Under each move is the value that it gives up."),
      painting.element,
      palette.element,
    ],
    [
      card(
        "Settings",
        solver.settings(fieldRow(size, algorithm, depth), hints.element, text.element, actions(solveButton())),
      ),
      solver.panel.element,
    ],
  );
  return {
    element,
    form,
    start,
    async take(item) {
      text.value = await readText(item);
      start();
    },
    leave: () => owe(0),
  };
}
