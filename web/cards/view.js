import { html, svg } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { attempt } from "../lib/problem.js";
import { placeName, shorten, solutionCount } from "../lib/text.js";
import { areaField, choiceField, textField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { fileButton } from "../ui/imports.js";
import { actions, card, stageHead, workspace } from "../ui/layout.js";
import { Palette } from "../ui/palette.js";
import { Player } from "../ui/player.js";
import { Solver, solveButton } from "../ui/solver.js";
import { Spots } from "../ui/spots.js";
import { exactOutcome } from "../ui/verdict.js";
import { BRUSHES, CARD_SHAPE, centreOf, describe, drawCard, drawLayout, viewBoxOf } from "./board.js";
import { painted, withSlot } from "./editing.js";
import {
  abbreviate,
  COLOURS,
  isCard,
  readCards,
  readJson,
  readLayout,
  without,
  writeCards,
  writeLayout,
} from "./notation.js";

/** @import { Cell, Counted, ExactAnswer } from "../lib/api.js" */
/** @import { Table } from "./editing.js" */
/** @import { Card, Slot } from "./notation.js" */

const COUNT_LIMIT = 100;
/** Below this many pixels a card cannot be read, so a wide layout scrolls. */
const NARROWEST_CARD = 48;

const readHand = (/** @type {string} */ text) => readCards("free_cards", text);
const tidyHand = (/** @type {string} */ text) => writeCards(readHand(text));
const tidyLayout = (/** @type {string} */ text) => writeLayout(readLayout(text));

function newFields() {
  return {
    rule: textField({
      name: "rule",
      label: "Rule",
      initial: "color,number",
      hint: "Neighbours must share a value in one of these attributes.",
    }),
    layout: areaField({
      name: "level_layout",
      label: "Layout",
      rows: 4,
      hint: "A row to a line: a locked card such as R1, a dot for an open slot, or # for none. JSON works too.",
      initial: "R5 .  .  R3\n.  .  .  .\n.  Y6 .  .",
      toLink: (text) => tidyLayout(text).replace(/^[^[]+$/, (codes) => codes.replace(/ +/g, " ").replaceAll("\n", "/")),
      fromLink: tidyLayout,
    }),
    hand: areaField({
      name: "free_cards",
      label: "Free cards",
      rows: 3,
      hint: "One for each open slot. R, G, B or Y and a number, or a JSON list of cards with any attributes.",
      initial: "Y5 Y3 Y1 R6 G3 G5 G6 R1 G1",
      toLink: tidyHand,
      fromLink: tidyHand,
    }),
    number: choiceField(
      { name: "number", label: "Number to paint" },
      [..."1234567890"].map((digit) => [digit, digit]),
    ),
  };
}

/** @param {Card} held */
const handItem = (held) =>
  html("li", {}, svg("svg", { viewBox: "-48 -62 96 124", role: "img", "aria-label": describe(held) }, drawCard(held)));

/** @param {Slot[][]} layout @returns {Cell[]} */
const cellsOf = (layout) =>
  layout.flatMap((slots, row) => slots.map((_, column) => /** @type {Cell} */ ([row, column])));

/** @returns {import("../games.js").View} */
export function cardsView() {
  const { rule, layout, hand, number } = newFields();
  const form = new Form(rule, layout, hand);
  /** The last level that could be read, which stays in view while the text is half typed. @type {Table} */
  let table = { layout: readLayout(layout.value), hand: readHand(hand.value) };
  /** @type {Slot[][] | undefined} */
  let solution;

  const player = new Player();
  const palette = new Palette(BRUSHES, () => {
    number.element.hidden = !(palette.value in COLOURS);
  });
  number.element.hidden = true;
  const spots = new Spots({ onPress: paint });
  const picture = svg("g", { "aria-hidden": "true" });
  const board = svg("svg", { class: "board cards", role: "group", "aria-label": "Board" }, picture, spots.element);
  const handList = html("ul", { class: "hand", "aria-label": "Cards in hand" });

  /** @param {number} index */
  function paint(index) {
    if (!palette.value) return;
    const [row, column] = cellsOf(table.layout)[index];
    const [old, played] = [table.layout[row][column], solution?.[row][column]];
    /** @type {Record<string, Slot>} */
    const slots = { lock: isCard(old) ? null : (played ?? old), ".": null, "#": "#" };
    const slot =
      palette.value in slots ? slots[palette.value] : { color: COLOURS[palette.value], number: number.number };
    const next = painted(table, [row, column], slot, played);
    layout.value = writeLayout(next.layout);
    hand.value = writeCards(next.hand);
    solver.run();
  }

  /** @param {Table} now */
  function draw(now) {
    board.setAttribute("viewBox", viewBoxOf(table.layout));
    board.style.minWidth = `${NARROWEST_CARD * table.layout[0].length}px`;
    picture.replaceChildren(drawLayout(table.layout, now.layout));
    handList.replaceChildren(...now.hand.map(handItem));
    const places = cellsOf(now.layout).map(([row, column]) => ({
      ...centreOf(row, column),
      label: `${placeName(row, column)}: ${describe(now.layout[row][column])}${isCard(table.layout[row][column]) ? ", locked" : ""}`,
    }));
    spots.show(places, CARD_SHAPE);
  }

  /** @param {Slot[][]} filled */
  function framesOf(filled) {
    const frames = [{ caption: "The level as given", draw: () => draw(table) }];
    let dealt = table;
    for (const [row, column] of cellsOf(table.layout)) {
      if (table.layout[row][column] !== null) continue;
      const played = filled[row][column];
      const now = { layout: withSlot(dealt.layout, [row, column], played), hand: without(dealt.hand, played) };
      frames.push({ caption: `${placeName(row, column)}: ${shorten(describe(played), 40)}`, draw: () => draw(now) });
      dealt = now;
    }
    return frames;
  }

  /** @type {Solver<ExactAnswer & Counted & {solution: Slot[][]}>} */
  const solver = new Solver({
    game: "cards",
    form,
    body: () => ({
      rule: rule.value,
      level_layout: readLayout(layout.value).map((row) => row.map(abbreviate)),
      free_cards: readHand(hand.value).map(abbreviate),
      count_limit: COUNT_LIMIT,
    }),
    clear() {
      table = {
        layout: attempt(() => readLayout(layout.value)) ?? table.layout,
        hand: attempt(() => readHand(hand.value)) ?? table.hand,
      };
      solution = undefined;
      player.load([{ caption: "", draw: () => draw(table) }]);
    },
    show(answer) {
      if (answer.status === "solved") {
        solution = answer.solution;
        const frames = framesOf(solution);
        player.load(frames, frames.length - 1);
      }
      return exactOutcome(answer, solutionCount(answer));
    },
  });

  /** Takes a layout, or a whole level as the API writes it. @param {File | string} item */
  async function take(item) {
    const text = await readText(item);
    if (text.trimStart().startsWith("{")) {
      const level = /** @type {Record<string, unknown>} */ (readJson("", text));
      const [rows, cards] = [level.level_layout, level.free_cards].map((list) => JSON.stringify(list ?? []));
      [layout.value, hand.value, rule.value] = [tidyLayout(rows), tidyHand(cards), String(level.rule ?? rule.value)];
    } else {
      layout.value = text;
    }
    await solver.run();
  }

  const element = workspace(
    [
      stageHead(solver.verdict.element, fileButton("Open a JSON level", take)),
      html("div", { class: "scroller" }, board),
      solver.verdict.reason,
      player.element,
      handList,
      palette.element,
      number.element,
    ],
    [
      card("Settings", solver.settings(rule.element, layout.element, hand.element, actions(solveButton()))),
      solver.panel.element,
    ],
  );
  return { element, form, start: () => solver.run(), take, leave: () => player.pause() };
}
