import { asJson } from "./problem.js";

/** @typedef {{title: string, text: string}} Excerpt */

const HEADING = /^[ \t\ufeff]*# (Level \d+:.*)/gm;

/** @param {any} json */
const isLevel = (json) => Boolean(json?.level_layout ?? json?.bff ?? json?.grid ?? json?.board);

/** @param {string} text @param {number} index @returns {Excerpt} */
const numbered = (text, index) => ({ title: `Level ${index + 1}`, text });

/**
 * Cuts a file into its levels, which stand in a list of JSON, one to a line, or under headings. It reads none of them.
 * @param {string} file
 * @param {(line: string) => boolean} isBoard Whether a line that is not JSON is a whole board.
 * @returns {Excerpt[]}
 */
export function levelsIn(file, isBoard) {
  const json = asJson(file);
  const listed = json?.result?.levels ?? json?.levels ?? json;
  if (Array.isArray(listed) && listed.every(isLevel)) return listed.map((level) => JSON.stringify(level)).map(numbered);
  const starts = [...file.matchAll(HEADING)];
  if (starts.length) {
    return starts.map(({ index, 1: title }, at) => ({ title, text: file.slice(index, starts[at + 1]?.index) }));
  }
  const lines = file.split(/[\r\n]/).map((line) => line.trim());
  const entries = lines.filter((line) => line && !line.startsWith("#"));
  // One whole level on a line shows the file's form, so a mistyped line does not hide the others.
  return entries.some((line) => isBoard(line) || isLevel(asJson(line))) ? entries.map(numbered) : [];
}
