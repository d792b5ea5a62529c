import { cardsGenerator } from "./cards/generator.js";
import { cardsView } from "./cards/view.js";
import { g2048View } from "./g2048/view.js";
import { lazorGenerator } from "./lazor/generator.js";
import { lazorView } from "./lazor/view.js";
import { padView } from "./pad/view.js";
import { sigmarGenerator } from "./sigmar/generator.js";
import { sigmarView } from "./sigmar/view.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {import("./ui/form.js").Form} form Holds all of its state.
 * @property {() => void} start Called whenever the form has been filled from a link or from its store.
 * @property {(item: File | string) => Promise<void>} [take] Loads what was pasted or dropped. Without it, the
 *   game's solver does.
 * @property {() => void} [leave] Stops whatever plays.
 */

/**
 * @typedef {object} Game
 * @property {string} id The first part of its routes and links.
 * @property {string} name
 * @property {string} shortName
 * @property {string} summary
 * @property {() => View} solver
 * @property {() => View} [generator]
 */

/** @type {Game[]} */
export const GAMES = [
  {
    id: "pad",
    name: "Puzzle & Dragons",
    shortName: "PAD",
    summary: "Find the drag that makes the most combos, or the shapes that your team needs.",
    solver: padView,
  },
  {
    id: "2048",
    name: "2048",
    shortName: "2048",
    summary: "Play with a hint for every move, or let the solver run.",
    solver: g2048View,
  },
  {
    id: "sigmar",
    name: "Sigmar's Garden",
    shortName: "Sigmar",
    summary: "Clear the marbles, or learn why they cannot be cleared.",
    solver: sigmarView,
    generator: sigmarGenerator,
  },
  {
    id: "lazor",
    name: "Lazor",
    shortName: "Lazor",
    summary: "Place the blocks so that the beams light every target.",
    solver: lazorView,
    generator: lazorGenerator,
  },
  {
    id: "cards",
    name: "Cards",
    shortName: "Cards",
    summary: "Fill the slots so that each card matches its neighbours.",
    solver: cardsView,
    generator: cardsGenerator,
  },
];
