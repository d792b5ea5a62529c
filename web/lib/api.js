import { demandKey } from "../ui/key-dialog.js";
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
 * @property {boolean} [isStream] Whether the answer may take any time, once it has begun.
 */

/** A body of text that is sent as it is. */
export class TextBody extends Blob {
  /** @param {string} source */
  constructor(source) {
    super([source]);
    this.source = source;
  }
}

/** A search takes 5 seconds at most, so after this the answer is not coming. */
const PATIENCE_MS = 20_000;
/** For a file, which may go up slowly. */
const UPLOAD_PATIENCE_MS = 120_000;

const contact = new EventTarget();

/** Listens for signs that the service is there. @param {() => void} listener */
export const onContact = (listener) => contact.addEventListener("contact", listener);

const unreachable = () =>
  new Problem({ code: "unreachable", detail: "the service is not answering; check the connection" });

/** A proxy's refusal has only its status. @param {Response} response */
async function readProblem(response) {
  const document = await response.json().catch(() => null);
  if (typeof document?.detail === "string") return new Problem(document);
  if (response.status === 413) return new Problem({ detail: "that is too large to send" });
  if (response.status === 429) return new Problem({ code: "rate_limited", detail: "" });
  return unreachable();
}

/** @param {Call} call @param {string} key @param {AbortSignal} [signal] */
async function sendOnce({ route, body, isStream }, key, signal) {
  const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("Content-Type", "application/json");
  const content = isJson ? JSON.stringify(body) : body;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), body instanceof File ? UPLOAD_PATIENCE_MS : PATIENCE_MS);
  const either = AbortSignal.any([patience.signal, signal ?? patience.signal]);
  try {
    return await fetch(route, { method: body ? "POST" : "GET", headers, body: content, signal: either });
  } catch {
    signal?.throwIfAborted();
    throw unreachable();
  } finally {
    // Any other answer must also end in time.
    if (isStream) clearTimeout(timer);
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
    if (response.ok) {
      contact.dispatchEvent(new Event("contact"));
      return response;
    }
    const problem = await readProblem(response);
    signal?.throwIfAborted();
    if (response.status !== 401) throw problem;
    apiKey.markNeeded();
    if (key !== apiKey.get()) continue;
    if (!(await demandKey(key ? "The service refused that key." : "This service needs a key."))) throw problem;
  }
}

/** @param {Call} call @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function fetchJson(call, signal) {
  const answer = await (await send(call, signal)).json().catch(() => undefined);
  signal?.throwIfAborted();
  if (answer === undefined) throw unreachable();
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

/** For a board that is on its way in. An edit of the board outranks it, and so does Undo. */
export const intake = new Latest();

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
