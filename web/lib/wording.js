// The service speaks to programmers, of fields and routes and of cells from 0. This puts it in a player's words.

import { codeOf, messageOf, Problem } from "./problem.js";
import { capitalise, placeName } from "./text.js";

/** @type {Record<string, string>} */
const BY_CODE = {
  unauthorized: "This service needs a key. Press “API key” to give one.",
  rate_limited: "The service has had too many requests from here. Wait a moment.",
  overloaded: "The service is away or too busy just now.",
  database_unavailable: "The service cannot keep jobs just now.",
  queue_full: "The service has too many unfinished jobs. Wait for one to end, or cancel one.",
  storage_full: "The service has no room for more results until older ones expire.",
  unknown_field: "It has a part that this game does not know.",
  timed_out: "The picture took too long to read. Crop it to the board.",
  internal: "Something went wrong in the service.",
  no_board:
    "No board of this game was found in the picture. All of the board must show, upright and in colour. " +
    "If it is a small part of the picture, crop to it. If it is another game's, open that game's tab.",
};

const CELL = /\[(\d+), (\d+)]/g;
const FIELD_NAME = /\b[a-z]+(?:_[a-z]+)+\b/g;
/** Advice that only a script or a command could follow: a last sentence, or the end of one. */
const FOR_PROGRAMMERS = /(?:\. |; )[^.;]*(?:curl| --\w|the option |\{"field"|a size is \[).*$/;

/** @type {[RegExp, string][]} */
const REPHRASINGS = [
  [/neither JSON nor a \.bff file's contents/, "not a .bff file"],
  [/the request is not JSON/, "this is not a level"],
  [/for each null/, "for each open slot"],
  [/; add team$/, "; choose one under “Team”"],
  [/^in stage \d+, /, ""],
  [/\bntuple\b/g, "N-tuple"],
  [/, not for \w+; leave it out$/, ", which plays on 4×4, 3×4, 4×3 and 3×3; clear it"],
  [/\bfree_cards\b/g, "“Free cards”"],
  [/\blevel_layout\b/g, "“Layout”"],
  [/( is -?\d+)\.0,/, "$1,"],
];

/** The cells that a message names. @param {string} text @returns {import("./api.js").Cell[]} */
export const cellsIn = (text) => [...text.matchAll(CELL)].map(([, row, column]) => [Number(row), Number(column)]);

/** @param {string} text */
function countingFromOne(text) {
  const rows = text.includes(" (counted from 0)")
    ? text.replace(" (counted from 0)", "").replace(/\brow (\d+)/g, (_, row) => `row ${Number(row) + 1}`)
    : text;
  return rows.replace(CELL, (_, row, column) => placeName(Number(row), Number(column)).toLowerCase());
}

/**
 * A message of the service's as a sentence.
 * @param {string} text
 * @param {(field: string) => string | undefined} labelOf What a request's field is called on the screen.
 */
export function inPlainWords(text, labelOf = () => undefined) {
  const rephrased = REPHRASINGS.reduce((words, [pattern, plain]) => words.replace(pattern, plain), text);
  const named = rephrased.replace(FOR_PROGRAMMERS, "").replace(FIELD_NAME, (field) => {
    const label = labelOf(field);
    return label ? `“${label}”` : field;
  });
  return capitalise(countingFromOne(named)).replace(/[^.?!]$/, "$&.");
}

/**
 * @param {unknown} error
 * @param {string} [label] That of the control to blame.
 * @param {(field: string) => string | undefined} [labelOf]
 */
export function explain(error, label, labelOf) {
  const field = (error instanceof Problem && error.field) || "";
  const text = messageOf(error).replace(`${field}: `, (start, at) => (at === 0 ? "" : start));
  // As in `size is required`, for the field `profiles[0].size`.
  const labelled = text.replace(/^(in stage \d+, )?([\w.[\]]+)(?= (is|has|names|needs|asks) )/, (start, _, subject) =>
    label && field.endsWith(subject) ? `“${label}”` : start,
  );
  return BY_CODE[codeOf(error)] ?? inPlainWords(labelled, labelOf);
}
