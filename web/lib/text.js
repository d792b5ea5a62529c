/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text @param {number} length */
export function shorten(text, length) {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
}

/** People count from 1, though the API counts from 0. @param {number} row @param {number} column */
export const placeName = (row, column) => `Row ${row + 1}, column ${column + 1}`;

/** @param {{solution_count: number, count_exact?: boolean}} answer */
export const solutionCount = ({ solution_count, count_exact = true }) =>
  `${count_exact ? "" : "at least "}${plural(solution_count, "solution")}`;

/**
 * A field's text as a JSON value. What is no number is sent as it is, for the service to refuse in its own words.
 * @param {string} text
 */
export function numberOrText(text) {
  const trimmed = text.trim();
  if (trimmed === "") return undefined;
  return Number.isFinite(Number(trimmed)) ? Number(trimmed) : trimmed;
}
