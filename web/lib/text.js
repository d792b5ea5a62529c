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

/** Such as 1.2M. @param {number} number */
export const compact = (number, maximumSignificantDigits = 3) =>
  number.toLocaleString("en", { notation: "compact", maximumSignificantDigits });

/** @param {number} share */
export const percent = (share) => share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });

/** @param {number} milliseconds */
export const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;
