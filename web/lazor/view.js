import { button, svg } from "../lib/dom.js";
import { download, readText } from "../lib/files.js";
import { attempt, messageOf } from "../lib/problem.js";
import { placeName, solutionCount } from "../lib/text.js";
import { areaField, choiceField, fieldRow, numberField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { fileButton } from "../ui/imports.js";
import { actions, card, hint, stageHead, workspace } from "../ui/layout.js";
import { notice } from "../ui/notice.js";
import { Palette } from "../ui/palette.js";
import { Player } from "../ui/player.js";
import { Solver, solveButton } from "../ui/solver.js";
import { Spots } from "../ui/spots.js";
import { exactOutcome } from "../ui/verdict.js";
import { BRUSHES, drawLevel, letterAt, NAMES, scaled, viewBoxOf } from "./board.js";
import { isAt, LONGEST_SIDE, painted, pointsOf, readLevel, resized, writeLevel } from "./level.js";
import { scenesOf } from "./replay.js";

/** @import { Level, Point } from "./level.js" */

const EXAMPLE = `GRID START
x o o o x
o o o o o
x x o o x
o o o o x
GRID STOP
A 4
B 1
C 1
L 5 0 -1 1
P 1 8
P 6 7
P 8 3`;
const COUNT_LIMIT = 100;

/** @param {Level} level @param {Point} point */
function describeSide({ lasers, targets }, point) {
  const laser = lasers.find(isAt(point));
  const aim = laser && `Laser ${laser.dy < 0 ? "up" : "down"} ${laser.dx < 0 ? "left" : "right"}`;
  const things = [aim, targets.some(isAt(point)) && "Target"].filter(Boolean);
  return `Point ${point.x}, ${point.y}: ${things.join(", ") || "Empty"}`;
}

/** @param {string} label */
const sideField = (label) =>
  choiceField(
    { name: label, label },
    Array.from({ length: LONGEST_SIDE }, (_, at) => [`${at + 1}`, `${at + 1}`]),
  );

/** @returns {import("../games.js").View} */
export function lazorView() {
  const readable = (/** @type {string} */ text) => readLevel(text) && text;
  const bff = areaField({
    name: "bff",
    label: "Level as a .bff file",
    rows: 13,
    hint: "A, B, C: reflect, opaque and refract blocks. L x y dx dy: a laser. P x y: a target.",
    initial: EXAMPLE,
    toLink: readable,
    fromLink: readable,
  });
  const form = new Form(bff);
  const [rows, columns] = ["Rows", "Columns"].map(sideField);
  const counts = [..."ABC"].map((name) => numberField({ name, label: NAMES[name], placeholder: "0" }));
  /** The last level that could be read, which stays in view while the text is half typed. */
  let level = readLevel(EXAMPLE);

  const player = new Player();
  const palette = new Palette(BRUSHES, () => player.seek(player.position));
  const paintsSides = () => ["L", "P"].includes(palette.value);
  const points = () => pointsOf(level, paintsSides() ? "sides" : "cells");
  const paint = (/** @type {number} */ index) => palette.value && edit(painted(level, points()[index], palette.value));
  const spots = new Spots({ onPress: paint, onDrag: (index) => paintsSides() || paint(index) });
  const picture = svg("g", { "aria-hidden": "true" });
  const board = svg("svg", { class: "board lazor", role: "group", "aria-label": "Board" }, picture, spots.element);
  const saveButton = button("Download solution", () => {
    const command = { route: "lazor/solve?format=bff", body: { bff: bff.value }, output: "solution.bff" };
    download(command).catch((error) => notice.show(messageOf(error)));
  });

  /** @param {string[]} grid @param {Point[][]} beams */
  function draw(grid, beams) {
    const onSides = paintsSides();
    board.setAttribute("viewBox", viewBoxOf(level));
    board.classList.toggle("on-sides", onSides);
    picture.replaceChildren(drawLevel(level, grid, beams));
    const describe = (/** @type {Point} */ point) =>
      onSides
        ? describeSide(level, point)
        : `${placeName((point.y - 1) / 2, (point.x - 1) / 2)}: ${NAMES[letterAt(grid, point)]}`;
    const shape = onSides ? { width: 56, height: 56, rx: 28 } : { width: 96, height: 96, rx: 12 };
    spots.show(
      points().map((point) => ({ ...scaled(point), label: describe(point) })),
      shape,
    );
  }

  /** @param {Level} next */
  function edit(next) {
    bff.value = writeLevel(next);
    solver.runSoon();
  }

  /** @type {Solver<import("./replay.js").Answer>} */
  const solver = new Solver({
    game: "lazor",
    form,
    body: () => ({ bff: bff.value, count_limit: COUNT_LIMIT }),
    clear() {
      level = attempt(() => readLevel(bff.value)) ?? level;
      rows.value = String(level.grid.length);
      columns.value = String(level.grid[0].length);
      for (const field of counts) field.value = String(level.blocks[field.options.name] || "");
      saveButton.disabled = true;
      player.load([{ caption: "", draw: () => draw(level.grid, []) }]);
    },
    show(answer) {
      if (answer.status !== "solved") return exactOutcome(answer, "");
      saveButton.disabled = false;
      const frames = scenesOf(level, answer).map((scene) => ({ ...scene, draw: () => draw(scene.grid, scene.beams) }));
      player.load(frames, frames.length - 1);
      return exactOutcome(answer, solutionCount(answer));
    },
  });

  for (const field of [rows, columns])
    field.onInput(() => edit(resized(level, Number(rows.value), Number(columns.value))));
  for (const field of counts) {
    field.onInput(() => {
      const count = Number(field.value.replace(/\D/g, "").slice(0, 3));
      edit({ ...level, blocks: { ...level.blocks, [field.options.name]: count } });
    });
  }

  /** @param {File | string} item */
  async function take(item) {
    bff.value = await readText(item);
    await solver.run();
  }

  const element = workspace(
    [
      stageHead(solver.verdict.element, fileButton("Open a .bff file", take)),
      board,
      solver.verdict.reason,
      player.element,
      palette.element,
      hint("Lasers and targets go on the sides of cells. Tap a laser again to turn it, and in the end to remove it."),
    ],
    [
      card(
        "Settings",
        solver.settings(fieldRow(rows, columns), fieldRow(...counts), bff.element, actions(solveButton(), saveButton)),
      ),
      solver.panel.element,
    ],
  );
  return { element, form, start: () => solver.run(), take, leave: () => player.pause() };
}
