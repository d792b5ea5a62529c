import { html, newId } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";

/**
 * A part of a form: one field, or several together.
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {string} label
 * @property {any} value What was entered. Setting it throws a `Problem` if the control cannot hold the value.
 * @property {any} request What to send for it. It throws a `Problem` if that cannot be told.
 * @property {(message?: string) => void} showProblem With no message, its error and those within it are cleared.
 * @property {(step: string) => Control | undefined} [part] The control within it for a field or an index.
 */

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

/** The place for a control's error. */
export const errorLine = () => html("p", { class: "error", id: newId(), role: "alert" });

/** A labelled control with room for an error. Its value is always text. */
export class Field {
  #error = errorLine();

  /** @param {FieldOptions} options @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} input */
  constructor(options, input) {
    this.options = options;
    this.label = options.label;
    this.input = input;
    input.id = newId();
    const hint = options.hint ? html("p", { class: "hint", id: newId() }, options.hint) : undefined;
    input.setAttribute("aria-describedby", [this.#error.id, hint?.id].join(" ").trim());
    const label = html("label", { class: "label", for: input.id }, options.label);
    const parts = input.type === "checkbox" ? [html("div", { class: "check" }, input, label)] : [label, input];
    /** @type {HTMLElement} */
    this.element = html("div", { class: "field" }, ...parts, this.#error, hint);
    this.value = options.initial ?? "";
  }

  get value() {
    return this.input.value;
  }

  set value(value) {
    this.input.value = value;
  }

  /** @returns {any} */
  get request() {
    return this.value.trim() || undefined;
  }

  /** @param {string} [message] */
  showProblem(message) {
    this.#error.textContent = message ?? "";
    this.input.ariaInvalid = message ? "true" : null;
  }

  /** @param {() => void} listener */
  onInput(listener) {
    this.input.addEventListener("input", listener);
    return this;
  }

  /** @param {string} fault */
  refusal(fault) {
    return new Problem({ culprit: this, detail: `“${this.label}” ${fault}` });
  }
}

/**
 * @typedef {object} NumberOptions
 * @property {boolean} [hasDecimals]
 * @property {boolean} [isRequired]
 * @property {[least: number, most: number]} [range] For where the service would word the limits in other terms.
 * @property {(shown: number) => number} [toRequest] For where the request has another unit.
 */

class NumberField extends Field {
  /** @override */
  get request() {
    const { isRequired, range, toRequest = Number } = /** @type {NumberOptions} */ (this.options);
    const text = this.value.replace(/\s/g, "");
    if (!text && !isRequired) return undefined;
    if (!/^-?\d*\.?\d+\.?$/.test(text)) throw this.refusal("must be a number, in digits and with no comma");
    const number = Number.parseFloat(text);
    if (range && (number < range[0] || number > range[1])) {
      throw this.refusal(`is ${text}, but must be from ${range[0]} to ${range[1]}`);
    }
    return toRequest(number);
  }
}

class ChoiceField extends Field {
  /** @override */
  get value() {
    return super.value;
  }

  /** @override */
  set value(value) {
    super.value = value;
    if (super.value !== String(value)) throw this.refusal("has no such choice");
  }
}

class CheckField extends Field {
  get isOn() {
    return /** @type {HTMLInputElement} */ (this.input).checked;
  }

  /** @override */
  get value() {
    return String(this.isOn);
  }

  /** @override */
  set value(value) {
    if (value !== "true" && value !== "false") throw this.refusal("must be on or off");
    /** @type {HTMLInputElement} */ (this.input).checked = value === "true";
  }

  /** @override */
  get request() {
    return this.isOn || undefined;
  }
}

const PLAIN = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/** @param {FieldOptions} options */
export const textField = (options) =>
  new Field(options, html("input", { type: "text", placeholder: options.placeholder, ...PLAIN }));

/** @param {FieldOptions & NumberOptions} options */
export function numberField(options) {
  const inputmode = options.hasDecimals ? "decimal" : "numeric";
  const input = html("input", { type: "text", inputmode, placeholder: options.placeholder, ...PLAIN });
  return new NumberField(options, input);
}

/** A share, which is shown as a percentage. @param {FieldOptions} options */
export const percentField = (options) =>
  numberField({ ...options, hasDecimals: true, range: [0, 100], toRequest: (shown) => shown / 100 });

/** @param {FieldOptions & {rows: number}} options */
export const areaField = (options) =>
  new Field(options, html("textarea", { rows: options.rows, placeholder: options.placeholder, ...PLAIN }));

/** @param {[value: string, label: string][]} choices */
export const optionsFor = (choices) => choices.map(([value, label]) => html("option", { value }, label));

/** @param {FieldOptions} options @param {[value: string, label: string][]} choices */
export const choiceField = (options, choices) =>
  new ChoiceField({ initial: choices[0][0], ...options }, html("select", {}, ...optionsFor(choices)));

/** @param {string} label @param {number} least @param {number} most */
export const rangeField = (label, least, most) =>
  choiceField(
    { name: label, label },
    Array.from({ length: most - least + 1 }, (_, at) => [`${least + at}`, `${least + at}`]),
  );

/** @param {FieldOptions} options */
export const checkField = (options) =>
  new CheckField({ initial: "false", ...options }, html("input", { type: "checkbox" }));

/** Fields side by side. @param {{element: HTMLElement}[]} fields */
export const fieldRow = (...fields) => html("div", { class: "field-row" }, ...fields.map(({ element }) => element));
