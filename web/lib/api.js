import { askForKey } from "../ui/key-dialog.js";
import { apiKey } from "./api-key.js";
import { Problem } from "./problem.js";

/** @typedef {{elapsed_ms: number, nodes: number, timed_out: boolean}} Stats */
/** @typedef {[row: number, column: number]} Cell */
/** @typedef {{status: "solved" | "unsolvable" | "timed_out", reason?: string, stats: Stats}} ExactAnswer */
/** @typedef {{solution_count: number, count_exact: boolean}} Counted */

/**
 * @typedef {object} Call
 * @property {string} route Relative, so that a proxy's prefix is kept.
 * @property {object} [body] A file is sent as it is, and anything else as JSON. With no body the call is a GET.
 */

/** @param {Response} response */
async function readProblem(response) {
  const document = await response.json().catch(() => null);
  const isProblem = typeof document?.detail === "string";
  return new Problem(isProblem ? document : { detail: `the service answered with status ${response.status}` });
}

/** @param {Call} call @param {string} key @param {AbortSignal} [signal] */
async function sendOnce({ route, body }, key, signal) {
  const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("Content-Type", "application/json");
  const content = isJson ? JSON.stringify(body) : body;
  try {
    return await fetch(route, { method: body ? "POST" : "GET", headers, body: content, signal });
  } catch {
    signal?.throwIfAborted();
    throw new Problem({ code: "unreachable", detail: "the service cannot be reached; check the connection" });
  }
}

/**
 * Gives a successful response, asking for a key if one is wanted, or throws a `Problem`.
 * @param {Call} call @param {AbortSignal} [signal]
 */
export async function send(call, signal) {
  for (;;) {
    const key = apiKey.get();
    const response = await sendOnce(call, key, signal);
    if (response.ok) return response;
    const problem = await readProblem(response);
    signal?.throwIfAborted();
    if (response.status !== 401) throw problem;
    apiKey.markNeeded();
    if (key !== apiKey.get()) continue;
    if (!(await askForKey(key ? "The service refused that key." : "This service needs a key."))) throw problem;
  }
}

/** @param {Call} call @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function fetchJson(call, signal) {
  const answer = await (await send(call, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/** Hands out abort signals. Each new one aborts the one before, so a stale answer is never shown. */
export class Latest {
  #controller = new AbortController();

  next() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  abort() {
    this.#controller.abort();
  }
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
