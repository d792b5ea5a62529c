import { loadWork, saveWork } from "./storage.js";

/** @typedef {Record<string, string>} State */
/**
 * For each text that changes, how much of its start stays and what follows. So a step in a long game is short.
 * @typedef {Record<string, [kept: number, rest: string]>} Patch
 */

const MOST_STEPS = 1000;
const SAVE_PAUSE_MS = 300;

/** @param {State} from @param {State} to */
function patchBetween(from, to) {
  /** @type {Patch} */
  const patch = {};
  for (const [name, text] of Object.entries(to)) {
    const old = from[name] ?? "";
    if (text === old) continue;
    let kept = 0;
    while (kept < text.length && text[kept] === old[kept]) kept++;
    patch[name] = [kept, text.slice(kept)];
  }
  return patch;
}

/** @param {State} state @param {Patch} patch */
function patched(state, patch) {
  const next = { ...state };
  for (const [name, [kept, rest]] of Object.entries(patch)) next[name] = (state[name] ?? "").slice(0, kept) + rest;
  return next;
}

/** A view's state, with its ways back and forward. All of it outlives a reload. */
export class Store {
  #name;
  /** @type {Patch[]} */
  #past;
  /** @type {Patch[]} */
  #future;
  #timer = 0;

  /** @param {string} name @param {State} initial */
  constructor(name, initial) {
    const saved = loadWork(name);
    this.#name = name;
    this.#past = saved?.past ?? [];
    this.#future = saved?.future ?? [];
    /** @type {State} */
    this.state = { ...initial, ...saved?.state };
    // So, of several windows, the one that is left last is what a new window starts from.
    const saveNow = () => (this.canUndo || this.canRedo) && this.#save();
    addEventListener("pagehide", saveNow);
    // A phone may close a hidden page without another word.
    document.addEventListener("visibilitychange", saveNow);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {State} state */
  holds(state) {
    return Object.entries(state).every(([name, text]) => text === (this.state[name] ?? ""));
  }

  /** The newest state within reach that passes the test. @param {(state: State) => boolean} isWanted */
  findLast(isWanted) {
    /** @param {Patch[]} steps */
    const along = (steps) => {
      const states = [this.state];
      for (const step of steps.toReversed()) states.push(patched(states[states.length - 1], step));
      return states;
    };
    return along(this.#future).findLast(isWanted) ?? along(this.#past).find(isWanted);
  }

  /** Makes a step that can be undone. @param {State} state */
  commit(state) {
    this.#past = [...this.#past.slice(1 - MOST_STEPS), patchBetween(state, this.state)];
    this.#future = [];
    this.#become(state);
  }

  /** Changes the state as a part of the last step. @param {State} state */
  amend(state) {
    for (const steps of [this.#past, this.#future]) {
      const nearest = steps.pop();
      if (nearest) steps.push(patchBetween(state, patched(this.state, nearest)));
    }
    this.#become(state);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {Patch[]} ahead @param {Patch[]} behind */
  #travel(ahead, behind) {
    const step = ahead.pop();
    if (!step) return;
    const state = patched(this.state, step);
    behind.push(patchBetween(state, this.state));
    this.#become(state);
  }

  /** @param {State} state */
  #become(state) {
    this.state = state;
    this.#timer ||= setTimeout(() => this.#save(), SAVE_PAUSE_MS);
  }

  #save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const present = { state: this.state };
    // If there is no room for the steps, the state still matters most.
    if (!saveWork(this.#name, { ...present, past: this.#past, future: this.#future })) saveWork(this.#name, present);
  }
}
