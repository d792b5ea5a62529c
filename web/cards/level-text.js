import { fetchJson, intake, TextBody } from "../lib/api.js";
import { asJson, attempt, Problem } from "../lib/problem.js";
import { askToMendText, notTaken } from "../ui/board-text.js";
import { areaField, textField } from "../ui/fields.js";
import { memo } from "../ui/form.js";
import { painted } from "./editing.js";
import { abbreviate, readCards, readLayout, writeCards, writeLayout } from "./notation.js";

/** @import { Table } from "./editing.js" */
/** @import { Slot } from "./notation.js" */

const readHand = (/** @type {string} */ text) => readCards("free_cards", text);
const tidyHand = (/** @type {string} */ text) => writeCards(readHand(text));
const tidyLayout = (/** @type {string} */ text) => writeLayout(readLayout(text));

export const ruleField = () =>
  textField({
    name: "rule",
    label: "Rule",
    initial: "color,number",
    hint: "Neighbours must share a value in one of these attributes.",
  });

/** A level's three fields, which hold it in the page's short codes. They take JSON as it is, and the service reads Python. */
export class LevelText {
  #rule = ruleField();
  #layout = areaField({
    name: "level_layout",
    label: "Layout",
    rows: 4,
    hint: "A row to a line: a locked card such as R1, a dot for an open slot, or # for none. JSON works too.",
    initial: "R5 .  .  R3\n.  .  .  .\n.  Y6 .  .",
    toLink: (text) => tidyLayout(text).replace(/^[^[]+$/, (codes) => codes.replace(/ +/g, " ").replaceAll("\n", "/")),
    fromLink: tidyLayout,
  });
  #hand = areaField({
    name: "free_cards",
    label: "Free cards",
    rows: 3,
    hint: "One for each open slot. R, G, B or Y and a number, or a JSON list of cards with any attributes.",
    initial: "Y5 Y3 Y1 R6 G3 G5 G6 R1 G1",
    toLink: tidyHand,
    fromLink: tidyHand,
  });
  #spare = memo("spare", "[]");
  fields = [this.#rule, this.#layout, this.#hand];
  entries = [...this.fields, this.#spare];
  /** @type {Table} */
  #table = this.#read();

  constructor() {
    for (const field of this.fields) field.onInput(() => intake.abort());
  }

  /** The level as it stands, or else the last one that could be read. */
  latestTable() {
    this.#table = attempt(() => this.#read()) ?? this.#table;
    return this.#table;
  }

  /** It throws a `Problem` if a field cannot be read. */
  get request() {
    const { layout, hand } = this.#read();
    return {
      rule: this.#rule.value,
      level_layout: layout.map((row) => row.map(abbreviate)),
      free_cards: hand.map(abbreviate),
    };
  }

  /** @param {import("../lib/api.js").Cell} cell @param {Slot} slot @param {Slot | undefined} played */
  paint(cell, slot, played) {
    const table = attempt(() => this.#read());
    if (!table) return askToMendText();
    intake.abort();
    const { layout, hand, spare } = painted({ ...table, spare: asJson(this.#spare.value) }, cell, slot, played);
    this.#layout.value = writeLayout(layout);
    this.#hand.value = writeCards(hand);
    this.#spare.value = JSON.stringify(spare);
  }

  /** Takes a layout alone, or a whole level. @param {string} text */
  async load(text) {
    const signal = intake.next();
    const slots = attempt(() => readLayout(text).flat()) ?? [];
    if (slots.length > 1 && slots.includes(null)) {
      this.#layout.value = tidyLayout(text);
      return;
    }
    try {
      this.#setLevel(asJson(text) ?? (await fetchJson({ route: "cards/read", body: new TextBody(text) }, signal)));
    } catch (error) {
      throw notTaken(error);
    }
  }

  /** @param {{rule?: unknown, level_layout?: unknown, free_cards?: unknown}} level */
  #setLevel({ rule = this.#rule.value, level_layout, free_cards = [] }) {
    if (!level_layout) throw new Problem({ detail: "it has no layout. A deck goes under “Generate”" });
    const [layout, hand] = [tidyLayout(JSON.stringify(level_layout)), tidyHand(JSON.stringify(free_cards))];
    this.#rule.value = String(rule);
    this.#layout.value = layout;
    this.#hand.value = hand;
    this.#spare.value = "[]";
  }

  #read() {
    return { layout: readLayout(this.#layout.value), hand: readHand(this.#hand.value) };
  }
}
