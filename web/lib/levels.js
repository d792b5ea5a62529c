import { asJson } from "./problem.js";

/** @typedef {{title: string, text: string}} Excerpt */

const HEADING = /^[ \t\ufeff]*# (Level \d+:.*)/m;

/**
 * Cuts a file into its levels, which stand under headings or in a list of JSON. It reads none of them.
 * @param {string} file @returns {Excerpt[]}
 */
export function levelsIn(file) {
  const json = asJson(file);
  const listed = json?.result?.levels ?? json?.levels ?? json;
  if (Array.isArray(listed) && listed.every((level) => level?.level_layout ?? level?.bff ?? level?.board)) {
    return listed.map((level, index) => ({ title: `Level ${index + 1}`, text: JSON.stringify(level) }));
  }
  const starts = [...file.matchAll(new RegExp(HEADING, "gm"))];
  return starts.map(({ index, 1: title }, at) => ({ title, text: file.slice(index, starts[at + 1]?.index) }));
}
