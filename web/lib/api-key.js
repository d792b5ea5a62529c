const NAME = "puzzled.key";
const changes = new EventTarget();

/**
 * A browser may forbid storage. The key then lasts as long as the page.
 * @template T
 * @param {() => T} use
 */
function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

let key = withStorage(() => sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME)) ?? "";
let demanded = false;

export const apiKey = {
  get: () => key,
  isRemembered: () => Boolean(withStorage(() => localStorage.getItem(NAME))),
  isNeeded: () => demanded || key !== "",

  /** @param {string} value @param {boolean} remember Keep it after the tab is closed. */
  set(value, remember) {
    key = value;
    withStorage(() => {
      sessionStorage.removeItem(NAME);
      localStorage.removeItem(NAME);
      if (key) (remember ? localStorage : sessionStorage).setItem(NAME, key);
    });
    changes.dispatchEvent(new Event("change"));
  },

  markNeeded() {
    demanded = true;
    changes.dispatchEvent(new Event("change"));
  },

  /** @param {() => void} listener */
  onChange: (listener) => changes.addEventListener("change", listener),
};
