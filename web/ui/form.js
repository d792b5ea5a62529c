import { writeQuery } from "../lib/link.js";
import { attempt, Problem } from "../lib/problem.js";
import { shorten } from "../lib/text.js";

/** @typedef {Pick<import("./fields.js").Field, "options" | "value" | "showProblem">} Entry */

/** The fields of one view, which go into its link and take the blame for its errors. */
export class Form {
  #entries;

  /** @param {Entry[]} entries */
  constructor(...entries) {
    this.#entries = entries;
  }

  /** The values as a link's query, or nothing while a board is unreadable. */
  toQuery() {
    // A board is always written out, so that a link outlives a change of the example.
    const kept = this.#entries.filter(({ options, value }) => options.toLink || value !== (options.initial ?? ""));
    return attempt(() =>
      writeQuery(
        Object.fromEntries(kept.map(({ options, value }) => [options.name, options.toLink?.(value) ?? value])),
      ),
    );
  }

  /** Fills every field from a link's query, or throws a `Problem`. @param {string} query */
  restore(query) {
    const given = new URLSearchParams(query);
    const stranger = [...given.keys()].find((name) => !this.#entries.some(({ options }) => options.name === name));
    if (stranger !== undefined) throw new Problem({ detail: `"${shorten(stranger, 24)}" is not one of its settings` });
    for (const entry of this.#entries) {
      const { name, initial = "", fromLink } = entry.options;
      const value = given.get(name);
      entry.value = value === null ? initial : (fromLink?.(value) ?? value);
    }
    this.clearProblems();
  }

  clearProblems() {
    for (const entry of this.#entries) entry.showProblem();
  }

  /**
   * Shows an error beside the field to blame, and gives that field's label if there is one.
   * @param {unknown} error
   */
  blame(error) {
    if (!(error instanceof Problem)) return undefined;
    const field = error.field ?? "";
    const find = (/** @type {string} */ wanted) =>
      this.#entries.find(({ options }) => (options.blames ?? [options.name]).includes(wanted));
    const entry = find(field) ?? find(field.split(/[.[]/)[0]);
    entry?.showProblem(error);
    return entry?.options.label;
  }
}
