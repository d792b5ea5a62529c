import { html, newId } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";
import { numberOrText } from "../lib/text.js";

/**
 * @typedef {object} FieldOptions
 * @property {string} name Its name in links, and in the request unless `blames` is given.
 * @property {string} label
 * @property {string} [initial]
 * @property {string} [hint]
 * @property {string} [placeholder]
 * @property {string[]} [blames] The request's fields whose faults are shown here.
 * @property {(value: string) => string} [toLink] Like `fromLink`, it throws a `Problem` if the value is unreadable.
 * @property {(value: string) => string} [fromLink]
 */

/** A labelled control with room for an error. Its value is always text. */
export class Field {
  #control;
  #error = html("p", { class: "error", id: newId(), role: "alert", hidden: true });

  /** @param {FieldOptions} options @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control */
  constructor(options, control) {
    this.options = options;
    this.#control = control;
    control.id = newId();
    const hint = options.hint ? html("p", { class: "hint", id: newId() }, options.hint) : undefined;
    control.setAttribute("aria-describedby", [this.#error.id, hint?.id].join(" ").trim());
    const label = html("label", { class: "label", for: control.id }, options.label);
    const parts = this.#checkbox ? [html("div", { class: "check" }, control, label)] : [label, control];
    /** @type {HTMLElement} */
    this.element = html("div", { class: "field" }, ...parts, this.#error, hint);
    this.value = options.initial ?? "";
  }

  get #checkbox() {
    return this.#control instanceof HTMLInputElement && this.#control.type === "checkbox" ? this.#control : undefined;
  }

  get value() {
    return this.#checkbox ? String(this.#checkbox.checked) : this.#control.value;
  }

  set value(value) {
    if (this.#checkbox) this.#checkbox.checked = value === "true";
    else this.#control.value = value;
  }

  get number() {
    return numberOrText(this.value);
  }

  get isOn() {
    return this.value === "true";
  }

  /** @param {Problem} [problem] With none, the error is cleared. */
  showProblem(problem) {
    this.#error.hidden = !problem;
    this.#error.textContent = problem?.message ?? "";
    this.#control.ariaInvalid = problem ? "true" : null;
  }

  /** @param {() => void} listener */
  onInput(listener) {
    this.#control.addEventListener("input", listener);
    return this;
  }
}

const PLAIN = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/** @param {FieldOptions} options */
export const textField = (options) =>
  new Field(options, html("input", { type: "text", placeholder: options.placeholder, ...PLAIN }));

/** @param {FieldOptions} options */
export const numberField = (options) =>
  new Field(options, html("input", { type: "text", inputmode: "numeric", placeholder: options.placeholder, ...PLAIN }));

/** @param {FieldOptions & {rows: number}} options */
export const areaField = (options) =>
  new Field(options, html("textarea", { rows: options.rows, placeholder: options.placeholder, ...PLAIN }));

/** @param {string} name @param {string[]} values */
const oneOf = (name, values) => (/** @type {string} */ value) => {
  if (!values.includes(value)) throw new Problem({ detail: `its ${name} is not one of the choices` });
  return value;
};

/** @param {FieldOptions} options @param {[value: string, label: string][]} choices */
export function choiceField(options, choices) {
  const values = choices.map(([value]) => value);
  const select = html("select", {}, ...choices.map(([value, label]) => html("option", { value }, label)));
  return new Field({ initial: values[0], fromLink: oneOf(options.name, values), ...options }, select);
}

/** @param {FieldOptions} options */
export const checkField = (options) =>
  new Field(
    { initial: "false", fromLink: oneOf(options.name, ["true", "false"]), ...options },
    html("input", { type: "checkbox" }),
  );

/** Fields side by side. @param {{element: HTMLElement}[]} fields */
export const fieldRow = (...fields) => html("div", { class: "field-row" }, ...fields.map(({ element }) => element));
