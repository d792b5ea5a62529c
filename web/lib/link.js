// A link is `#view?field=value&…`. It is all in the fragment, so boards stay out of the server's logs.

/** @param {string} hash */
export function parseHash(hash) {
  const [path, ...rest] = hash.replace(/^#/, "").split("?");
  return { path, query: rest.join("?") };
}

/** @param {Record<string, string>} values */
export const writeQuery = (values) =>
  new URLSearchParams(values)
    .toString()
    .replace(/%2C|%2F|%3A/g, decodeURIComponent)
    // Chat programs take a last dot for the end of the sentence.
    .replace(/[.,]$/, (mark) => (mark === "." ? "%2E" : "%2C"));

/** @param {string} path @param {string} query */
export const linkTo = (path, query) => new URL(`#${path}${query && `?${query}`}`, location.href).href;

const PAUSE_MS = 300;
/** @type {(() => unknown) | undefined} */
let pending;

/**
 * Puts a link in the address bar, but not at every change, since browsers ration these calls.
 * @param {string} link
 */
export function keepInAddress(link) {
  const address = location.href;
  const isWaiting = pending !== undefined;
  // Even a call that changes nothing can get in the way of a Back that has just begun.
  pending = () => location.href === address && link !== address && history.replaceState(history.state, "", link);
  if (isWaiting) return;
  setTimeout(() => {
    pending?.();
    pending = undefined;
  }, PAUSE_MS);
}
