import { svg } from "../lib/dom.js";
import { solutionCount } from "../lib/text.js";
import { areaField, fieldRow, numberField, textField } from "../ui/fields.js";
import { generatorView, SOLUTION_GRADES } from "../ui/generator.js";
import { drawLayout, viewBoxOf } from "./board.js";
import { abbreviate, readCards, writeCards, writeLayout } from "./notation.js";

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
 * @property {number} effort
 */

/** @param {Level} level */
const preview = (level) => ({
  picture: svg(
    "svg",
    { class: "board", viewBox: viewBoxOf(level.solution) },
    drawLayout(level.level_layout, level.solution),
  ),
  difficulty: level.difficulty,
  facts: `${solutionCount(level)} · effort ${level.effort}`,
  values: {
    rule: String(level.rule),
    level_layout: writeLayout(level.level_layout),
    free_cards: writeCards(level.free_cards),
  },
});

/** @param {import("../ui/fields.js").Field} field */
const cardsIn = ({ options, value }) => (value.trim() ? readCards(options.name, value).map(abbreviate) : undefined);

export function cardsGenerator() {
  const rule = textField({
    name: "rule",
    label: "Rule",
    initial: "color,number",
    hint: "Neighbours must share a value in one of these attributes.",
  });
  const rows = numberField({ name: "rows", label: "Rows", initial: "3", blames: ["level_size"] });
  const columns = numberField({ name: "columns", label: "Columns", initial: "4", blames: ["level_size[1]"] });
  const maxLocked = numberField({ name: "max_locked", label: "Most locks", placeholder: "auto" });
  const deck = areaField({
    name: "deck",
    label: "Deck",
    rows: 2,
    placeholder: "Uno and poker cards",
    hint: "Codes such as R1 G7, or a JSON list of cards.",
  });
  const starters = textField({ name: "starter_cards", label: "Cards in every level", placeholder: "none" });
  return generatorView({
    game: "cards",
    fileName: "levels.py",
    grades: SOLUTION_GRADES,
    fields: [rule, rows, columns, maxLocked, deck, starters],
    layout: [rule.element, fieldRow(rows, columns, maxLocked), deck.element, starters.element],
    body: () => ({
      rule: rule.value,
      level_size: [rows.number ?? 0, columns.number ?? 0],
      max_locked: maxLocked.number,
      deck: cardsIn(deck),
      starter_cards: cardsIn(starters),
    }),
    preview,
  });
}
