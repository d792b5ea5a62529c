// Edits a list of profiles. As text each is `kind:orbs:option…`, and commas join them.

import { checkField, choiceField, fieldRow, numberField } from "../ui/fields.js";
import { Group, List } from "../ui/groups.js";
import { COLOURS, OrbsField } from "./orbs-field.js";

const MOST_GOALS = 8;
const SHAPE = ["orbs", "count", "each"];
const SIZED = ["orbs", "size", "count", "each"];

/**
 * `unset` is what the first number means while it is left out.
 * @type {Record<string, {name: string, options: string[], unset?: string}>}
 */
export const KINDS = {
  combo: { name: "Combos", options: ["orbs", "target", "exact", "each"] },
  damage: { name: "Damage", options: ["target"] },
  colour: { name: "Colours", options: ["orbs", "count"], unset: "all" },
  connected: { name: "Connected orbs", options: SIZED, unset: "1" },
  size: { name: "Exact size", options: SIZED },
  two_way: { name: "Two-way", options: SHAPE },
  l: { name: "L shape", options: SHAPE },
  t: { name: "T shape", options: SHAPE },
  plus: { name: "Plus", options: SHAPE },
  square: { name: "3×3 square", options: SHAPE },
  row: { name: "Full row", options: SHAPE },
  column: { name: "Full column", options: SHAPE },
  soybean: { name: "10 or more", options: SHAPE },
  orb: { name: "Few orbs left", options: ["remaining"] },
  avoid: { name: "Do not erase", options: ["orbs"] },
  keep: { name: "Keep orbs", options: ["orbs", "count"], unset: "all" },
  safe: { name: "Lose little HP", options: ["percent"] },
};

/** @param {string} kind */
const partsInText = (kind) => ["kind", "orbs", ...KINDS[kind].options.filter((name) => name !== "orbs")];

/** @param {boolean} isCondition */
function newFields(isCondition) {
  const kinds = Object.keys(KINDS).filter((kind) => !(isCondition && kind === "damage"));
  return {
    kind: choiceField(
      { name: "kind", label: "Kind" },
      kinds.map((kind) => [kind, KINDS[kind].name]),
    ),
    orbs: new OrbsField({ name: "orbs", label: "Orbs" }),
    size: numberField({ name: "size", label: "Orbs in it", initial: "5", isRequired: true }),
    target: numberField({ name: "target", label: "Target" }),
    count: numberField({ name: "count", label: "How many" }),
    remaining: numberField({ name: "remaining", label: "At most", placeholder: "5" }),
    percent: numberField({ name: "percent", label: "At most (%)", placeholder: "0" }),
    exact: checkField({ name: "exact", label: "Exactly, and no more" }),
    each: checkField({ name: "each", label: "Of each chosen orb" }),
  };
}

/** One profile, with the controls that its kind has. Its value is its text. */
class Goal extends Group {
  #fields;
  #isCondition;

  /** @param {boolean} isCondition */
  constructor(isCondition) {
    const fields = newFields(isCondition);
    const { kind, orbs, size, target, count, remaining, percent, exact, each } = fields;
    const label = isCondition ? "Condition" : "Goal";
    super(label, fields, fieldRow(kind, size, target, count, remaining, percent), orbs.element, fieldRow(exact, each));
    this.#fields = fields;
    this.#isCondition = isCondition;
    kind.onInput(() => {
      this.value = `${kind.value}:${orbs.value}`;
    });
    // By default the service is content with the colours that the board has.
    this.sending((goal) =>
      goal.kind === "colour" ? { ...goal, count: goal.count ?? (goal.orbs ?? COLOURS).length } : goal,
    );
    this.value = "combo";
  }

  /** @override */
  get value() {
    const words = partsInText(this.#fields.kind.value).map((name) => {
      const value = this.part(name)?.value;
      return value === "true" ? name : value === "false" ? "" : value.replace(/[:,]/g, ";");
    });
    return words.join(":").replace(/:+$/, "");
  }

  /** @override */
  set value(text) {
    const words = String(text).split(":");
    const { kind, target, count } = this.#fields;
    kind.value = words[0];
    const { options, unset = this.#isCondition ? "1" : "most" } = KINDS[kind.value];
    const given = partsInText(kind.value).map((name, at) => [
      name,
      words[at] === name ? "true" : words[at] || undefined,
    ]);
    super.value = Object.fromEntries(given);
    for (const [name, { element }] of Object.entries(this.#fields))
      element.hidden = !["kind", ...options].includes(name);
    for (const { input } of [target, count]) input.setAttribute("placeholder", unset);
  }
}

/** Profiles as a solve's goals, or as the conditions of a bonus. */
export class Goals extends List {
  /** @type {import("../ui/fields.js").FieldOptions} */
  options = { name: "profiles", label: "Goals", initial: "combo" };

  constructor(areConditions = false) {
    const newItem = () => new Goal(areConditions);
    const use = areConditions
      ? { label: "It applies when", noun: "condition" }
      : { label: "Goals, most important first", noun: "goal", least: 1, isOrdered: true };
    super({ ...use, newItem, most: MOST_GOALS });
  }

  /** @override */
  get value() {
    return super.value.join(",");
  }

  /** @override */
  set value(text) {
    super.value = text ? String(text).split(",") : [];
  }
}
