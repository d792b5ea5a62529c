/** A refusal, by the service or by the page, with the request's field that is to blame. */
export class Problem extends Error {
  /** @param {{detail: string, field?: string, code?: string}} document */
  constructor({ detail, field, code }) {
    super(detail);
    this.field = field;
    this.code = code;
  }
}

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
