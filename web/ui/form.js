import { intake } from "../lib/api.js";
import { button, html } from "../lib/dom.js";
import { writeQuery } from "../lib/link.js";
import { attempt, Problem } from "../lib/problem.js";
import { Store } from "../lib/store.js";
import { shorten } from "../lib/text.js";
import { explain } from "../lib/wording.js";

/** @import { Control, FieldOptions } from "./fields.js" */

/**
 * A part of a view's state, as text. It is a control, or it is kept out of sight.
 * @typedef {{options: FieldOptions & {isPrivate?: boolean}, value: string} & Partial<Omit<Control, "value">>} Entry
 */

/** Keys that are pressed within this time of each other are undone together. */
const TYPING_GAP_MS = 1500;

/** State that has no control, and stays out of links. @param {string} name @returns {Entry} */
export const memo = (name, initial = "") => ({
  options: { name, label: name, initial, isPrivate: true },
  value: initial,
});

/** The whole state of one view. It is kept in a store, goes into a link, and takes the blame for errors. */
export class Form {
  #entries;
  #store;
  /** Names the last link that was opened, from which the state has grown. */
  #origin = memo("origin");
  /** @type {{target: EventTarget | null, time: number} | undefined} */
  #typing;
  #undoButton = button("Undo", () => this.undo());
  #redoButton = button("Redo", () => this.redo());
  historyButtons = html("span", { class: "actions" }, this.#undoButton, this.#redoButton);
  /** Called when a step has been undone or redone. */
  onTravel = () => {};

  /** @param {string} path The view's name in links. @param {Entry[]} entries */
  constructor(path, ...entries) {
    this.path = path;
    this.#entries = [...entries, this.#origin];
    this.#reset();
    this.#store = new Store(`view.${path}`, this.#snapshot());
    this.#showState();
  }

  get origin() {
    return this.#origin.value;
  }

  /** Goes back to the work that grew from an earlier link, as a new step. Tells whether it is still kept. @param {string} origin */
  returnTo(origin) {
    const state = this.#store.findLast((kept) => kept.origin === origin);
    if (!state) return false;
    this.#store.commit(state);
    this.#showState();
    return true;
  }

  /** Makes a step of whatever has changed. @param {Event} [event] The input that changed it. */
  commit(event) {
    const state = this.#snapshot();
    if (this.#store.holds(state)) return;
    const isKey = event instanceof InputEvent && /^(insertText|insertComposition|deleteContent)/.test(event.inputType);
    const last = this.#typing;
    this.#typing = isKey ? { target: event.target, time: event.timeStamp } : undefined;
    const goesOn = isKey && last?.target === event.target && event.timeStamp - last.time < TYPING_GAP_MS;
    if (goesOn) this.#store.amend(state);
    else this.#store.commit(state);
    this.#showButtons();
  }

  /** Adds to the last step what has followed from it. */
  amend() {
    this.#store.amend(this.#snapshot());
  }

  undo() {
    this.#store.undo();
    this.#arrive();
  }

  redo() {
    this.#store.redo();
    this.#arrive();
  }

  /** The values as a link's query, or nothing while a board is unreadable. */
  toQuery() {
    // A board is always written out, so that a link outlives a change of the example.
    const kept = this.#linked.filter(({ options, value }) => options.toLink || value !== (options.initial ?? ""));
    return attempt(() =>
      writeQuery(
        Object.fromEntries(kept.map(({ options, value }) => [options.name, options.toLink?.(value) ?? value])),
      ),
    );
  }

  /** Starts afresh from a link's query, as one step. Gives the settings in it that it could not use. @param {string} query */
  openLink(query) {
    this.#reset();
    const unused = [];
    for (const [name, text] of new URLSearchParams(query)) {
      const entry = this.#linked.find(({ options }) => options.name === name);
      const isUsed = entry && this.#fill(entry, () => entry.options.fromLink?.(text) ?? text);
      if (!isUsed) unused.push(entry?.options.label ?? shorten(name, 24));
    }
    this.#origin.value = String(Math.random());
    intake.abort();
    this.commit();
    return unused;
  }

  clearProblems() {
    for (const entry of this.#entries) entry.showProblem?.();
  }

  /** Words an error, and shows it beside the control to blame if there is one. @param {unknown} error */
  blame(error) {
    const culprit = error instanceof Problem ? (error.culprit ?? this.#controlFor(error.field ?? "")) : undefined;
    const message = explain(error, culprit?.label, (field) => this.#controlFor(field)?.label);
    culprit?.showProblem(message);
    const foldout = culprit?.element.closest("details");
    if (foldout) foldout.open = true;
    return { message, culprit };
  }

  /** The innermost control for a path such as `team.members[0].attack`. @param {string} field */
  #controlFor(field) {
    const steps = field.match(/\w+/g) ?? [];
    for (let length = steps.length; length > 0; length--) {
      const start = steps.slice(0, length).join(".");
      const entry = this.#entries.find(({ options }) => (options.blames ?? [options.name]).includes(start));
      if (!entry?.element) continue;
      let control = /** @type {Control} */ (entry);
      for (const step of steps.slice(length)) {
        const part = control.part?.(step);
        if (!part || part.element.hidden) break;
        control = part;
      }
      return control;
    }
    return undefined;
  }

  get #linked() {
    return this.#entries.filter(({ options }) => !options.isPrivate);
  }

  #snapshot() {
    return Object.fromEntries(this.#entries.map(({ options, value }) => [options.name, value]));
  }

  #reset() {
    for (const entry of this.#entries) entry.value = entry.options.initial ?? "";
  }

  /** Tells whether the entry could hold the value. If not, it is as it began. @param {Entry} entry @param {() => string} value */
  #fill(entry, value) {
    const isFilled = attempt(() => Object.assign(entry, { value: value() })) !== undefined;
    if (!isFilled) entry.value = entry.options.initial ?? "";
    return isFilled;
  }

  /** After an undo or a redo. */
  #arrive() {
    intake.abort();
    this.#showState();
    this.onTravel();
  }

  #showState() {
    this.#typing = undefined;
    for (const entry of this.#entries) {
      const value = this.#store.state[entry.options.name];
      if (entry.value !== value) this.#fill(entry, () => value);
    }
    this.#showButtons();
  }

  #showButtons() {
    // Not `disabled`, which would drop the keyboard's focus.
    this.#undoButton.ariaDisabled = this.#store.canUndo ? null : "true";
    this.#redoButton.ariaDisabled = this.#store.canRedo ? null : "true";
  }
}
