/** Faults of the service or the connection, after which the same request may well succeed. */
const PASSING = ["unreachable", "overloaded", "database_unavailable", "rate_limited"];

/** A refusal, by the service or by the page. */
export class Problem extends Error {
  /**
   * @param {object} document
   * @param {string} document.detail
   * @param {string} [document.field] The request's field that is to blame.
   * @param {string} [document.code]
   * @param {import("../ui/fields.js").Control} [document.culprit] The control to blame, if the page knows it.
   */
  constructor({ detail, field, code, culprit }) {
    super(detail);
    this.field = field;
    this.code = code;
    this.culprit = culprit;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Problem && error.code) || "";

/** @param {unknown} error */
export const isPassing = (error) => PASSING.includes(codeOf(error));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * What `read` gives, or nothing if it refuses.
 * @template T
 * @param {() => T} read
 */
export function attempt(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** The value of a text that is JSON, or else nothing. @param {string} text @returns {any} */
export function asJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
