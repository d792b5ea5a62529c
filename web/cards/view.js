import { isAmong } from "../lib/cell.js";
import { html, svg } from "../lib/dom.js";
import { percent, placeName, plural, shorten, solutionCount } from "../lib/text.js";
import { choiceField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { fileButton } from "../ui/imports.js";
import { actions, card, hint, stack, stageHead, workspace } from "../ui/layout.js";
import { LevelFile } from "../ui/level-file.js";
import { Palette } from "../ui/palette.js";
import { Player } from "../ui/player.js";
import { Practice } from "../ui/practice.js";
import { Solver, solveButton } from "../ui/solver.js";
import { Spots } from "../ui/spots.js";
import { exactOutcome } from "../ui/verdict.js";
import { BRUSHES, CARD_SHAPE, centreOf, describe, drawLayout, viewBoxOf } from "./board.js";
import { cellsOf, handLeft, withSlot } from "./editing.js";
import { Hand } from "./hand.js";
import { LevelText } from "./level-text.js";
import { abbreviate, COLOURS, isCard } from "./notation.js";

/** @import { Cell, Counted, ExactAnswer } from "../lib/api.js" */
/** @import { Card, Slot } from "./notation.js" */
/** @typedef {ExactAnswer & Counted & {solution: Slot[][], win_rate?: number}} Answer */
/** @typedef {import("../ui/practice.js").Judgement<{card: Card}> & {conflicts: Cell[][]}} Judgement */

const COUNT_LIMIT = 100;
/** Below this many pixels a card cannot be read, so a wide layout scrolls. */
const NARROWEST_CARD = 48;

/** @returns {import("../games.js").View} */
export function cardsView() {
  const text = new LevelText();
  const file = new LevelFile(
    (level) => text.load(level),
    () => solver.run(),
  );
  /** @type {Practice<Slot[][]>} */
  const practice = new Practice(() => solver.run());
  const form = new Form("cards", ...text.entries, ...file.entries, ...practice.entries);
  let table = text.latestTable();
  /** @type {Slot[][] | undefined} */
  let solution;
  const playedLayout = () => practice.gridFor(JSON.stringify(table)) ?? table.layout;

  const player = new Player();
  const number = choiceField(
    { name: "number", label: "Number to paint" },
    [..."1234567890"].map((digit) => [digit, digit]),
  );
  const palette = new Palette(BRUSHES, () => {
    number.element.hidden = !(palette.value in COLOURS);
  });
  number.element.hidden = true;
  const painting = stack(palette.element, number.element);
  const playing = hint("Choose a card, and tap an open slot. Tap a card that you have placed to take it back.");
  const spots = new Spots({ onPress: (index) => (practice.isOn ? place : paint)(cellsOf(table.layout)[index]) });
  const picture = svg("g", { "aria-hidden": "true" });
  const board = svg("svg", { class: "board cards", role: "group", "aria-label": "Board" }, picture, spots.element);
  const hand = new Hand();

  /** @param {Cell} cell */
  function paint([row, column]) {
    if (!palette.value) return;
    const [old, played] = [table.layout[row][column], solution?.[row][column]];
    /** @type {Record<string, Slot>} */
    const slots = { lock: isCard(old) ? null : (played ?? old), ".": null, "#": "#" };
    const colourCard = { color: COLOURS[palette.value], number: Number(number.value) };
    text.paint([row, column], palette.value in slots ? slots[palette.value] : colourCard, played);
    solver.run();
  }

  /** @param {Cell} cell */
  function place([row, column]) {
    if (table.layout[row][column] !== null) return;
    const played = playedLayout();
    const slot = played[row][column] ? null : (hand.chosen ?? null);
    practice.play(JSON.stringify(table), withSlot(played, [row, column], slot));
  }

  /** @param {Slot[][]} filled @param {Cell[]} clashing */
  function draw(filled, clashing = []) {
    board.setAttribute("viewBox", viewBoxOf(table.layout));
    board.style.minWidth = `${NARROWEST_CARD * table.layout[0].length}px`;
    picture.replaceChildren(drawLayout(table.layout, filled));
    hand.show(handLeft(table, filled), practice.isOn);
    const places = cellsOf(filled).map(([row, column]) => {
      const clashes = isAmong([row, column], clashing);
      const lock = isCard(table.layout[row][column]) ? ", locked" : "";
      return {
        ...centreOf(row, column),
        label: `${placeName(row, column)}: ${describe(filled[row][column])}${lock}`,
        mark: clashes ? /** @type {const} */ ("blamed") : practice.markOf([row, column]),
      };
    });
    spots.show(places, CARD_SHAPE);
  }

  /** @param {Slot[][]} filled */
  function framesOf(filled) {
    const frames = [{ caption: "The level as given", draw: () => draw(table.layout) }];
    let dealt = table.layout;
    for (const [row, column] of cellsOf(table.layout)) {
      if (table.layout[row][column] !== null) continue;
      const played = filled[row][column];
      const now = withSlot(dealt, [row, column], played);
      frames.push({ caption: `${placeName(row, column)}: ${shorten(describe(played), 40)}`, draw: () => draw(now) });
      dealt = now;
    }
    return frames;
  }

  /** @param {Answer} answer */
  function showSolution(answer) {
    if (answer.status !== "solved") return exactOutcome(answer, "");
    solution = answer.solution;
    const frames = framesOf(solution);
    player.load(frames, frames.length - 1);
    const rate = answer.win_rate === undefined ? "" : ` · win rate ${percent(answer.win_rate)}`;
    return exactOutcome(answer, solutionCount(answer) + rate);
  }

  /** @param {Judgement} judgement */
  function showJudgement(judgement) {
    const { conflicts } = judgement;
    const left = `${plural(handLeft(table, playedLayout()).length, "card")} in hand`;
    const outcome = practice.judge(judgement, {
      left: conflicts.length ? "The ringed cards do not match." : left,
      noun: "card",
      nameOf: ({ card }) => shorten(describe(card), 24),
    });
    hand.chosen = practice.hintedMove?.card ?? hand.chosen;
    // A hint's own rings say more than those of the clashes.
    draw(playedLayout(), outcome.tone === "plain" ? conflicts.flat() : []);
    return outcome;
  }

  /** @type {Solver<any>} */
  const solver = new Solver({
    form,
    call: () =>
      practice.isOn
        ? {
            route: "cards/check",
            body: { ...text.request, solution: playedLayout().map((row) => row.map(abbreviate)) },
          }
        : { route: "cards/solve", body: { ...text.request, count_limit: COUNT_LIMIT, rate: true } },
    clear() {
      table = text.latestTable();
      solution = undefined;
      file.show();
      practice.show([playing], [player.element, painting]);
      player.load([{ caption: "", draw: () => draw(practice.isOn ? playedLayout() : table.layout) }]);
    },
    show: (answer) => (practice.isOn ? showJudgement(answer) : showSolution(answer)),
  });

  const take = (/** @type {File | string} */ item) => file.take(item);
  const settings = solver.settings(...text.fields.map(({ element }) => element), actions(solveButton()));
  const element = workspace(
    [
      stageHead(solver.verdict.element, fileButton("Open a level file", take), form.historyButtons),
      file.element,
      html("div", { class: "scroller" }, board),
      solver.verdict.reason,
      player.element,
      hand.element,
      practice.element,
      playing,
      painting,
    ],
    [card("Settings", settings), solver.panel.element],
  );
  return { element, form, start: () => solver.run(), take, leave: () => player.pause() };
}
