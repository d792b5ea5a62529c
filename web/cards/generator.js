import { TextBody } from "../lib/api.js";
import { svg } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { asJson, attempt, Problem } from "../lib/problem.js";
import { percent, plural, solutionCount } from "../lib/text.js";
import { areaField, checkField, numberField, textField } from "../ui/fields.js";
import { generatorView, SOLUTION_GRADES } from "../ui/generator.js";
import { announceChange, jsonEntry, rowOf } from "../ui/groups.js";
import { fileButton } from "../ui/imports.js";
import { actions, foldout, hint } from "../ui/layout.js";
import { drawLayout, viewBoxOf } from "./board.js";
import { ruleField } from "./level-text.js";
import { abbreviate, readCards, writeCards, writeLayout } from "./notation.js";
import { sideField, stagesEntry, winRateGroup } from "./stages.js";

/** @import { Card, Slot } from "./notation.js" */

/**
 * @typedef {object} Level
 * @property {string | string[]} rule
 * @property {Card[]} free_cards
 * @property {Slot[][]} level_layout
 * @property {Slot[][]} solution
 * @property {number} solution_count
 * @property {boolean} count_exact
 * @property {string} difficulty
 * @property {number} [win_rate] A job of an earlier release has none.
 * @property {number} [stage]
 */

/** @param {Level} level */
const preview = (level) => ({
  picture: svg(
    "svg",
    { class: "board", viewBox: viewBoxOf(level.solution) },
    drawLayout(level.level_layout, level.solution),
  ),
  facts: [
    level.stage && `stage ${level.stage}`,
    level.win_rate && `win rate ${percent(level.win_rate)}`,
    solutionCount(level),
  ]
    .filter(Boolean)
    .join(" · "),
  values: {
    rule: String(level.rule),
    level_layout: writeLayout(level.level_layout),
    free_cards: writeCards(level.free_cards),
  },
});

/** Whether it is JSON or Python. @param {string} text */
const isCode = (text) => /[[{]/.test(text);

/** Codes, names or JSON. @param {string} text */
const cardsIn = (text) => attempt(() => readCards("", text).map(abbreviate)) ?? text.split(/\s*,\s*/);

/**
 * A deck in Python goes to the service as it is written, with the other wishes as further lines.
 * @param {string | undefined} deck @param {object} wishes
 */
function withDeck(deck, wishes) {
  if (!deck) return wishes;
  const json = asJson(deck);
  if (json || !isCode(deck)) return { ...wishes, deck: json?.deck ?? json ?? cardsIn(deck) };
  const given = Object.entries(wishes).filter(([name, value]) => value !== undefined && !deck.includes(`\n${name} =`));
  const lines = given.map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  const named = /^\s*\w+\s*=/m.test(deck) ? deck : deck.replace(/^\s*\[/m, "deck = [");
  return new TextBody([named, ...lines].join("\n"));
}

export function cardsGenerator() {
  const rule = ruleField();
  const rows = sideField("rows", "Rows", "3");
  const columns = sideField("columns", "Columns", "4");
  const maxLocked = numberField({ name: "max_locked", label: "Most locks", placeholder: "auto" });
  const size = rowOf("level_size", "Rows and columns", rows, columns, maxLocked);
  const deck = areaField({
    name: "deck",
    label: "Deck",
    rows: 2,
    placeholder: "Uno and poker cards",
    hint: "Codes such as R1 G7, or a list of cards in JSON or Python. You can drop a file here.",
  });
  const starters = textField({ name: "starter_cards", label: "Cards in every level", placeholder: "none" });
  const mustUse = textField({ name: "must_use", label: "Attributes that every level needs", placeholder: "none" });
  const winRate = jsonEntry("win_rate", winRateGroup());
  const rising = checkField({ name: "rising", label: "Put the easiest levels first" });
  const { stages, exampleButton } = stagesEntry();

  /** @param {File | string} item */
  async function take(item) {
    const text = await readText(item);
    if (text.includes("level_layout"))
      throw new Problem({ detail: "that is a level, not a deck. Open it under “Solve”" });
    if (!isCode(text) && !attempt(() => readCards("", text))) {
      throw new Problem({ detail: "that is not a deck, so nothing has changed" });
    }
    deck.value = text;
    announceChange(deck.element);
  }

  const stageCount = () => asJson(stages.value)?.length ?? 0;
  const stagesHint = hint("Each stage has its own size and win rates, in place of the size and the difficulty above.");
  return generatorView({
    game: "cards",
    fileName: "levels.py",
    grades: SOLUTION_GRADES,
    fields: [rule, rows, columns, maxLocked, size, deck, starters, mustUse, winRate, rising, stages],
    layout: [rule.element, size.element, deck.element, actions(fileButton("Open a deck file", take))],
    extras: [
      rising.element,
      foldout("More wishes", winRate.element, starters.element, mustUse.element),
      foldout("A campaign", stagesHint, stages.element, actions(exampleButton)),
    ],
    body: (common) =>
      withDeck(deck.request, {
        rule: rule.value,
        level_size: [rows.request, columns.request],
        max_locked: maxLocked.request,
        starter_cards: starters.request && cardsIn(starters.request),
        must_use: mustUse.request,
        win_rate: winRate.request,
        order: rising.isOn ? "rising" : undefined,
        ...common,
        ...(stageCount() > 0 && { stages: stages.request, difficulty: undefined }),
      }),
    title: () => (stageCount() ? `A campaign of ${plural(stageCount(), "stage")}` : undefined),
    preview,
    take,
  });
}
