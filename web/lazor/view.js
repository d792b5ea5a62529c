import { button, svg } from "../lib/dom.js";
import { download, saveFile } from "../lib/files.js";
import { placeName, solutionCount } from "../lib/text.js";
import { BoardText } from "../ui/board-text.js";
import { fieldRow, numberField, rangeField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { fileButton } from "../ui/imports.js";
import { actions, card, hint, stack, stageHead, workspace } from "../ui/layout.js";
import { LevelFile } from "../ui/level-file.js";
import { notice } from "../ui/notice.js";
import { Palette } from "../ui/palette.js";
import { Player } from "../ui/player.js";
import { Practice } from "../ui/practice.js";
import { Solver, solveButton } from "../ui/solver.js";
import { Spots } from "../ui/spots.js";
import { exactOutcome } from "../ui/verdict.js";
import { BRUSHES, describeSide, drawLevel, letterAt, NAMES, scaled, viewBoxOf } from "./board.js";
import { cellAt, KINDS, LONGEST_SIDE, levelOf, NOTATION, painted, pointsOf, resized, writeLevel } from "./level.js";
import { afterTap, wordsFor } from "./playing.js";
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
const BLANK = writeLevel({ grid: Array(4).fill("oooo"), blocks: {}, lasers: [], targets: [] });
const COUNT_LIMIT = 100;

/** @param {Level} level */
function lackOf({ lasers, targets }) {
  const lacking = [lasers.length ? [] : "a laser", targets.length ? [] : "a target"].flat();
  return lacking.length ? `Paint ${lacking.join(" and ")}.` : undefined;
}

/** @returns {import("../games.js").View} */
export function lazorView() {
  const text = new BoardText(NOTATION, EXAMPLE, {
    label: "Level as a .bff file",
    rows: 13,
    hint: "A, B, C, D, W: reflect, opaque, refract, crystal and portal blocks. L x y dx dy: a laser. P x y: a target.",
  });
  const file = new LevelFile(
    (level, isFile) => text.load(level, isFile),
    () => solver.run(),
  );
  /** @type {Practice<string[]>} */
  const practice = new Practice(() => solver.run());
  const form = new Form("lazor", ...text.entries, ...file.entries, ...practice.entries);
  const [rows, columns] = ["Rows", "Columns"].map((label) => rangeField(label, 1, LONGEST_SIDE));
  const counts = [...KINDS].map((name) => numberField({ name, label: NAMES[name], placeholder: "0" }));
  let level = levelOf(text.board);
  const playedGrid = () => practice.gridFor(text.board) ?? level.grid;

  const player = new Player();
  const palette = new Palette(BRUSHES, () => player.seek(player.position));
  const paintsSides = () => !practice.isOn && ["L", "P"].includes(palette.value);
  const points = () => pointsOf(level, paintsSides() ? "sides" : "cells");
  const spots = new Spots({
    onPress: (index) => (practice.isOn ? place(index) : paint(index)),
    onDrag: (index) => practice.isOn || paintsSides() || paint(index),
  });
  const picture = svg("g", { "aria-hidden": "true" });
  const board = svg("svg", { class: "board lazor", role: "group", "aria-label": "Board" }, picture, spots.element);
  const painting = stack(
    palette.element,
    hint("Lasers and targets go on the sides of cells. Tap a laser again to turn it, and in the end to remove it."),
  );
  const playing = hint("Tap an open cell to place a block, and again to change it or take it back.");
  const saveButton = button("Download solution", () => {
    const command = { route: "lazor/solve?format=bff", body: { bff: text.board }, output: "solution.bff" };
    download(command).catch(notice.report);
  });

  /** @param {string[]} grid @param {Point[][]} beams */
  function draw(grid, beams) {
    const onSides = paintsSides();
    board.setAttribute("viewBox", viewBoxOf(level));
    board.classList.toggle("on-sides", onSides);
    picture.replaceChildren(drawLevel(level, grid, beams));
    const describe = (/** @type {Point} */ point) =>
      onSides ? describeSide(level, point) : `${placeName(...cellAt(point))}: ${NAMES[letterAt(grid, point)]}`;
    const shape = onSides ? { width: 56, height: 56, rx: 28 } : { width: 96, height: 96, rx: 12 };
    spots.show(
      points().map((point) => ({ ...scaled(point), label: describe(point), mark: practice.markOf(cellAt(point)) })),
      shape,
    );
  }

  /** @param {Level} next */
  function edit(next) {
    if (text.allowsEdit()) text.set(writeLevel(next));
    solver.runSoon();
  }

  /** @param {number} index */
  function paint(index) {
    if (palette.value) edit(painted(level, points()[index], palette.value));
  }

  /** @param {number} index */
  function place(index) {
    practice.play(text.board, afterTap(level, playedGrid(), cellAt(points()[index]), practice.hintedMove));
  }

  /** @param {import("./replay.js").Answer} answer */
  function showSolution(answer) {
    if (answer.status !== "solved") return exactOutcome(answer, "");
    saveButton.disabled = false;
    const frames = scenesOf(level, answer).map((scene) => ({ ...scene, draw: () => draw(scene.grid, scene.beams) }));
    player.load(frames, frames.length - 1);
    return exactOutcome(answer, solutionCount(answer));
  }

  /** @param {import("./playing.js").Judgement} judgement */
  function showJudgement(judgement) {
    const outcome = practice.judge(judgement, wordsFor(level, playedGrid()));
    draw(playedGrid(), judgement.beams);
    return outcome;
  }

  /** @type {Solver<any>} */
  const solver = new Solver({
    form,
    text,
    lack: () => lackOf(level),
    call: () =>
      practice.isOn
        ? { route: "lazor/check", body: { bff: text.board, solution: playedGrid() } }
        : { route: "lazor/solve", body: { bff: text.board, count_limit: COUNT_LIMIT } },
    clear() {
      level = levelOf(text.board);
      rows.value = String(level.grid.length);
      columns.value = String(level.grid[0].length);
      for (const field of counts) field.value = String(level.blocks[field.options.name] || "");
      saveButton.disabled = true;
      file.show();
      practice.show([playing], [player.element, painting]);
      player.load([{ caption: "", draw: () => draw(practice.isOn ? playedGrid() : level.grid, []) }]);
    },
    show: (answer) => (practice.isOn ? showJudgement(answer) : showSolution(answer)),
  });

  for (const field of [rows, columns]) {
    field.onInput(() => edit(resized(level, Number(rows.value), Number(columns.value))));
  }
  for (const field of counts) {
    field.onInput(() => {
      const count = Number(field.value.replace(/\D/g, "").slice(0, 3));
      edit({ ...level, blocks: { ...level.blocks, [field.options.name]: count } });
    });
  }
  const levelButton = button("Download level", () => saveFile(new Blob([`${text.field.value}\n`]), "level.bff"));
  const blankButton = button("Blank level", () => {
    text.set(BLANK);
    practice.stop();
    solver.run();
  });

  const take = (/** @type {File | string} */ item) => file.take(item);
  const settings = solver.settings(
    fieldRow(rows, columns),
    fieldRow(...counts.slice(0, 3)),
    fieldRow(...counts.slice(3)),
    text.field.element,
    actions(solveButton(), blankButton, levelButton, saveButton),
  );
  const element = workspace(
    [
      stageHead(solver.verdict.element, fileButton("Open a .bff file", take), form.historyButtons),
      file.element,
      board,
      solver.verdict.reason,
      player.element,
      practice.element,
      playing,
      painting,
    ],
    [card("Settings", settings), solver.panel.element],
  );
  return { element, form, start: () => solver.run(), take, leave: () => player.pause() };
}
