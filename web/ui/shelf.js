import { button, html } from "../lib/dom.js";
import { attempt } from "../lib/problem.js";
import { load, save } from "../lib/storage.js";
import { cancelButton, showDialog } from "./dialog.js";
import { Field, optionsFor } from "./fields.js";
import { actions, hint } from "./layout.js";
import { notice } from "./notice.js";

/** @typedef {[name: string, value: string]} Named */

const EDITED = "edited";

/** Fills an entry from a preset or from what the user has saved on this device. */
export class Shelf {
  #entry;
  #presets;
  #picker;
  #saveButton;
  #deleteButton;

  /** @param {import("./form.js").Entry} entry @param {Named[]} presets The first stands for none. */
  constructor(entry, presets) {
    const { name, label } = entry.options;
    this.#entry = entry;
    this.#presets = presets;
    this.#picker = new Field({ name, label }, html("select"));
    this.#picker.onInput(() => attempt(() => this.#pick()));
    this.#saveButton = button("Save", () => this.#save(), { "aria-label": `Save the ${name}` });
    this.#deleteButton = button("Delete", () => this.#delete(), { "aria-label": `Delete the saved ${name}` });
    this.element = html("div", { class: "shelf" }, this.#picker.element, this.#saveButton, this.#deleteButton);
  }

  /** Shows which one the entry holds. */
  show() {
    const all = this.#all;
    const index = all.findLastIndex(([, value]) => value === this.#entry.value);
    const options = optionsFor(all.map(([name], at) => [String(at), name]));
    if (index < 0) options.push(...optionsFor([[EDITED, "Edited, and not saved"]]));
    this.#picker.input.replaceChildren(...options);
    this.#picker.value = index < 0 ? EDITED : String(index);
    this.#deleteButton.hidden = index < this.#presets.length;
    this.#saveButton.hidden = index === 0 || !this.#deleteButton.hidden;
  }

  get #storageName() {
    return `shelf.${this.#entry.options.name}`;
  }

  /** @returns {Named[]} */
  get #saved() {
    return load("localStorage", this.#storageName) ?? [];
  }

  get #all() {
    return [...this.#presets, ...this.#saved];
  }

  #pick() {
    this.#entry.value = this.#all[Number(this.#picker.value)]?.[1] ?? this.#entry.value;
  }

  async #save() {
    const input = html("input", { type: "text", required: true, maxlength: 40, pattern: ".*\\S.*" });
    const choice = await showDialog(
      `Save the ${this.#entry.options.name}`,
      html("label", { class: "field" }, html("span", { class: "label" }, "Name"), input),
      hint("It is kept on this device, in place of any other of that name."),
      actions(html("button", { class: "primary", value: "save" }, "Save"), cancelButton()),
    );
    const name = input.value.trim();
    if (choice) this.#keep([...this.#saved.filter(([other]) => other !== name), [name, this.#entry.value]]);
  }

  async #delete() {
    const [name] = this.#all[Number(this.#picker.value)];
    const choice = await showDialog(
      `Delete “${name}” from this device?`,
      actions(cancelButton(), html("button", { value: "delete" }, "Delete")),
    );
    if (choice) this.#keep(this.#saved.filter(([other]) => other !== name));
  }

  /** @param {Named[]} saved */
  #keep(saved) {
    if (!save("localStorage", this.#storageName, saved)) notice.show("This browser does not let the page save it.");
    this.show();
  }
}
