// Edits a request's `profiles`. As text they are `kind:orbs:number`, joined by commas.

import { button, html } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";
import { numberOrText, shorten } from "../lib/text.js";
import { choiceField, numberField, textField } from "../ui/fields.js";
import { iconButton } from "../ui/icons.js";

const MOST_GOALS = 8;
const SHAPE = { takesOrbs: true, option: "count", label: "At least", placeholder: "most" };

/** @type {Record<string, typeof SHAPE & {name: string}>} */
export const KINDS = {
  combo: { name: "Combos", takesOrbs: false, option: "target", label: "Target", placeholder: "most" },
  colour: { ...SHAPE, name: "Colours", placeholder: "all" },
  two_way: { ...SHAPE, name: "Two-way" },
  l: { ...SHAPE, name: "L shape" },
  t: { ...SHAPE, name: "T shape" },
  plus: { ...SHAPE, name: "Plus" },
  square: { ...SHAPE, name: "3×3 square" },
  row: { ...SHAPE, name: "Full row" },
  column: { ...SHAPE, name: "Full column" },
  soybean: { ...SHAPE, name: "10 or more" },
  size: { ...SHAPE, name: "Exact size", option: "size", label: "Size", placeholder: "" },
  orb: { name: "Few orbs left", takesOrbs: false, option: "remaining", label: "At most", placeholder: "5" },
};

/** @typedef {{kind: string, orbs: string, number: string}} Goal */

/** @param {string} text @returns {Goal[]} */
function readGoals(text) {
  const goals = text.split(",").map((goal) => {
    const [kind, orbs = "", number = ""] = goal.split(":");
    if (!Object.hasOwn(KINDS, kind)) throw new Problem({ detail: `"${shorten(kind, 24)}" is not a goal` });
    return { kind, orbs, number };
  });
  if (goals.length > MOST_GOALS) throw new Problem({ detail: `it has more than ${MOST_GOALS} goals` });
  return goals;
}

/** @param {Goal} goal */
const writeGoal = ({ kind, orbs, number }) =>
  [kind, orbs, number]
    .map((part) => part.replace(/[:,]/g, " "))
    .join(":")
    .replace(/:+$/, "");

export class Goals {
  /** @type {import("../ui/fields.js").FieldOptions} */
  options = { name: "profiles", label: "Goals", initial: "combo" };
  /** @type {Goal[]} */
  #goals = [];
  #list = html("ol", { class: "goals" });
  #add = button("Add a goal", () => {
    this.#rearrange([...this.#goals, { kind: "colour", orbs: "", number: "" }], this.#goals.length);
  });
  element = html(
    "fieldset",
    { class: "field" },
    html("legend", { class: "label" }, "Goals, most important first"),
    this.#list,
    this.#add,
  );

  get value() {
    return this.#goals.map(writeGoal).join(",");
  }

  set value(text) {
    this.#goals = readGoals(text);
    this.#draw();
  }

  get profiles() {
    return this.#goals.map(({ kind, orbs, number }) => {
      const { takesOrbs, option } = KINDS[kind];
      return { kind, orbs: (takesOrbs && orbs.trim()) || undefined, [option]: numberOrText(number) };
    });
  }

  /** @param {Problem} [problem] */
  showProblem(problem) {
    this.#list.querySelector("li > .error")?.remove();
    if (!problem) return;
    const row = this.#list.children[Number(problem.field?.match(/\[(\d+)]/)?.[1] ?? 0)];
    row?.append(html("p", { class: "error", role: "alert" }, problem.message));
  }

  /** @param {Goal[]} goals @param {number} focused The goal that the keyboard goes to. */
  #rearrange(goals, focused) {
    this.#goals = goals;
    this.#draw();
    this.#list.children[focused].querySelector("select")?.focus();
    this.element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #draw() {
    this.#list.replaceChildren(...this.#goals.map((goal, index) => this.#row(goal, index)));
    this.#add.disabled = this.#goals.length === MOST_GOALS;
  }

  /** @param {Goal} goal @param {number} index */
  #row(goal, index) {
    const { takesOrbs, label, placeholder } = KINDS[goal.kind];
    /** @type {[string, string][]} */
    const kinds = Object.entries(KINDS).map(([value, { name }]) => [value, name]);
    const kind = choiceField({ name: "kind", label: `Goal ${index + 1}`, initial: goal.kind }, kinds);
    const orbs = textField({ name: "orbs", label: "Orbs", initial: goal.orbs, placeholder: "RBGLD" });
    const number = numberField({ name: "number", label, initial: goal.number, placeholder });
    kind.onInput(() => this.#rearrange(this.#goals.with(index, { ...goal, kind: kind.value, number: "" }), index));
    for (const field of [orbs, number])
      field.onInput(() => Object.assign(goal, { orbs: orbs.value, number: number.value }));

    const others = () => this.#goals.toSpliced(index, 1);
    const raise = iconButton("up", `Raise goal ${index + 1}`, () =>
      this.#rearrange(others().toSpliced(index - 1, 0, goal), index - 1),
    );
    const remove = iconButton("remove", `Remove goal ${index + 1}`, () =>
      this.#rearrange(others(), Math.max(0, index - 1)),
    );
    raise.disabled = index === 0;
    remove.disabled = this.#goals.length === 1;
    return html(
      "li",
      {},
      kind.element,
      takesOrbs && orbs.element,
      number.element,
      html("div", { class: "order" }, raise, remove),
    );
  }
}
