// What the page keeps in the browser. A browser may forbid storage or fill it, and the page still works.

const PREFIX = "puzzled.";

/** @typedef {"sessionStorage" | "localStorage"} Place The first lasts as long as the browser's tab. */

/** @param {Place} place @param {string} name @returns {any} */
export function load(place, name) {
  try {
    return JSON.parse(window[place].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Tells whether it was saved. @param {Place} place @param {string} name @param {unknown} value */
export function save(place, name, value) {
  try {
    window[place].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Each of the browser's tabs goes on with its own work, and a new one with the latest. @param {string} name */
export const loadWork = (name) => load("sessionStorage", name) ?? load("localStorage", name);

/** @param {string} name @param {unknown} value */
export function saveWork(name, value) {
  const isInTab = save("sessionStorage", name, value);
  return save("localStorage", name, value) && isInTab;
}
