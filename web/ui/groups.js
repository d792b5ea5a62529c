// Controls that are made of controls, as a request's objects and lists are made of fields.

import { button, html } from "../lib/dom.js";
import { asJson, Problem } from "../lib/problem.js";
import { errorLine, fieldRow } from "./fields.js";
import { iconButton } from "./icons.js";
import { stack } from "./layout.js";

/** @import { Control } from "./fields.js" */

/** Tells the form around an element that a button has changed its value. @param {HTMLElement} element */
export const announceChange = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/** Controls by name. Its value has those that differ from how they began, and its request those in view. */
export class Group {
  #parts;
  #initial;
  /** @type {(request: any) => unknown} */
  #reshape = (request) => request;
  #error = errorLine();

  /** @param {string} label @param {Record<string, Control>} parts @param {HTMLElement[]} layout */
  constructor(label, parts, ...layout) {
    this.label = label;
    this.#parts = new Map(Object.entries(parts));
    this.#initial = new Map([...this.#parts].map(([name, { value }]) => [name, JSON.stringify(value)]));
    this.element = stack(...layout, this.#error);
  }

  /** @returns {any} */
  get value() {
    const values = [...this.#parts].map(([name, { value }]) => [name, value]);
    return Object.fromEntries(values.filter(([name, value]) => JSON.stringify(value) !== this.#initial.get(name)));
  }

  set value(values) {
    const stranger = Object.keys(values ?? {}).find((name) => !this.#parts.has(name));
    if (stranger) throw new Problem({ detail: `it has no part ${stranger}` });
    for (const [name, part] of this.#parts) part.value = values?.[name] ?? asJson(this.#initial.get(name) ?? "");
  }

  /** @returns {any} */
  get request() {
    const shown = [...this.#parts].filter(([, { element }]) => !element.hidden);
    const given = shown.map(([name, { request }]) => [name, request]).filter(([, request]) => request !== undefined);
    return this.#reshape(given.length ? Object.fromEntries(given) : undefined);
  }

  /** For where the request has another shape than the controls. @param {(request: any) => unknown} reshape */
  sending(reshape) {
    this.#reshape = reshape;
    return this;
  }

  /** @param {string} name */
  part(name) {
    return this.#parts.get(name);
  }

  /** @param {string} [message] */
  showProblem(message) {
    for (const part of this.#parts.values()) part.showProblem();
    this.#error.textContent = message ?? "";
  }
}

/**
 * @typedef {object} ListOptions
 * @property {string} label
 * @property {string} noun What one item is called.
 * @property {() => Control} newItem
 * @property {number} most
 * @property {number} [least]
 * @property {boolean} [isOrdered]
 */

/** Items that can be added, removed and perhaps reordered. */
export class List {
  #options;
  /** @type {Control[]} */
  #items = [];
  #list = html("ol", { class: "items" });
  #error = errorLine();
  #add;

  /** @param {ListOptions} options */
  constructor(options) {
    this.#options = options;
    this.label = options.label;
    const addItem = () => this.#rearrange([...this.#items, options.newItem()], this.#items.length);
    this.#add = button(`Add a ${options.noun}`, addItem);
    const legend = html("legend", { class: "label" }, options.label);
    this.element = html("fieldset", { class: "field" }, legend, this.#list, this.#error, this.#add);
  }

  /** @returns {any} */
  get value() {
    return this.#items.map(({ value }) => value);
  }

  set value(values) {
    const { noun, newItem, least = 0, most } = this.#options;
    if (!Array.isArray(values) || values.length < least || values.length > most) {
      throw new Problem({ detail: `the number of each ${noun} must be from ${least} to ${most}` });
    }
    this.#items = values.map((value) => Object.assign(newItem(), { value }));
    this.#draw();
  }

  /** @returns {any} */
  get request() {
    return this.#items.length ? this.#items.map(({ request }) => request ?? {}) : undefined;
  }

  /** @param {string} index @returns {Control | undefined} */
  part(index) {
    return this.#items[Number(index)];
  }

  /** @param {string} [message] */
  showProblem(message) {
    for (const item of this.#items) item.showProblem();
    this.#error.textContent = message ?? "";
  }

  /** @param {Control[]} items @param {number} focused The item that the keyboard goes to. */
  #rearrange(items, focused) {
    this.#items = items;
    this.#draw();
    const input = items[Math.max(0, focused)]?.element.querySelector("select, input") ?? this.#add;
    /** @type {HTMLElement} */ (input).focus();
    announceChange(this.element);
  }

  #draw() {
    this.#list.replaceChildren(...this.#items.map((item, index) => this.#row(item, index)));
    this.#add.disabled = this.#items.length === this.#options.most;
  }

  /** @param {Control} item @param {number} index */
  #row(item, index) {
    const { noun, least = 0, isOrdered } = this.#options;
    const name = `${noun} ${index + 1}`;
    const others = this.#items.toSpliced(index, 1);
    const raise = () => this.#rearrange(others.toSpliced(index - 1, 0, item), index - 1);
    const head = html(
      "div",
      { class: "item-head" },
      html("span", { class: "label" }, name),
      isOrdered && index > 0 && iconButton("up", `Raise ${name}`, raise),
      others.length >= least && iconButton("remove", `Remove ${name}`, () => this.#rearrange(others, index - 1)),
    );
    return html("li", {}, html("div", { class: "stack", role: "group", "aria-label": name }, head, item.element));
  }
}

/**
 * Makes a form's entry of a control whose value is not text. It is kept as JSON, or as "" while it is empty.
 * @param {string} name @param {Control} control
 * @returns {import("./form.js").Entry & Control}
 */
export function jsonEntry(name, control) {
  const empty = JSON.stringify(control.value);
  return {
    options: { name, label: control.label },
    element: control.element,
    label: control.label,
    get value() {
      const text = JSON.stringify(control.value);
      return text === empty ? "" : text;
    },
    set value(text) {
      const value = asJson(text || empty);
      if (value === undefined) throw new Problem({ detail: "it is cut short" });
      control.value = value;
    },
    get request() {
      return control.request;
    },
    part: (step) => control.part?.(step),
    showProblem: (message) => control.showProblem(message),
  };
}

/**
 * Fields side by side, with a place for a fault of all of them together.
 * @param {string} name The request's field that they make. @param {string} label @param {Control[]} fields
 * @returns {import("./form.js").Entry & {element: HTMLElement}}
 */
export function rowOf(name, label, ...fields) {
  const error = errorLine();
  return {
    options: { name, label, isPrivate: true },
    value: "",
    label,
    element: html("div", { class: "field", role: "group", "aria-label": label }, fieldRow(...fields), error),
    showProblem: (message) => error.replaceChildren(message ?? ""),
  };
}
