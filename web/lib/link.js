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

const SETTLE_MS = 300;
let timer = 0;

/**
 * Puts a link in the address bar, so that a reload keeps the board. It waits for changes to settle,
 * since browsers ration these calls.
 * @param {string} link
 */
export function keepInAddress(link) {
  const address = location.href;
  clearTimeout(timer);
  timer = setTimeout(() => location.href === address && history.replaceState(null, "", link), SETTLE_MS);
}
