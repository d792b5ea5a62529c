import { fetchJson, Latest } from "../lib/api.js";
import { button, html } from "../lib/dom.js";
import { attempt } from "../lib/problem.js";
import { choiceField, fieldRow } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { actions, card, stageHead, workspace } from "../ui/layout.js";
import { LetterEditor } from "../ui/letter-editor.js";
import { Player } from "../ui/player.js";
import { Solver, solveButton } from "../ui/solver.js";
import { PadBoard } from "./board.js";
import { Choices } from "./choices.js";
import { MARK_BRUSHES, Marks } from "./marks.js";
import { cellOf, dealBoard, indexOf, NOTATION, SIZES, sizeOf } from "./notation.js";
import { BRUSHES } from "./orbs.js";
import { dragged, scenesOf } from "./replay.js";
import { Settings } from "./settings.js";
import { chipsOf, costOf, dragOutcome, keepsTo, outcomeOf } from "./summary.js";
import { Tracer } from "./tracer.js";

/** @import { Cell } from "../lib/api.js" */
/** @import { Answer, Solution } from "./replay.js" */

const EXAMPLE = "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR";
/** For tracing, if the player has not said how long they have. */
const USUAL_CLOCK_MS = 10_000;

/** @returns {import("../games.js").View} */
export function padView() {
  const player = new Player();
  const marks = new Marks();
  /** @type {LetterEditor} */
  const editor = new LetterEditor({
    notation: NOTATION,
    example: EXAMPLE,
    hint: "R fire, B water, G wood, L light, D dark, H heal, J jammer, P poison, M mortal poison, X bomb, ? unseen. A dawnglare link works too.",
    brushes: BRUSHES,
    marks: { brushes: MARK_BRUSHES, toggle: (index, mark) => marks.toggle(cellOf(editor.letters, index), mark) },
    indexOf,
    player,
    onChange: () => solver.runSoon(),
    onReading({ unmatchable = "" }) {
      marks.unmatchable.value = unmatchable;
      tracer.switchOff();
    },
  });
  const settings = new Settings();
  const form = new Form("pad", ...editor.entries, ...marks.entries, ...settings.entries);
  const board = new PadBoard(editor, marks);
  const chips = html("ul", { class: "chips", "aria-label": "Goals reached" });
  const choices = new Choices((solution) => solver.verdict.show(present(solution)));
  /** The solution on show. @type {Solution | undefined} */
  let shown;

  const size = choiceField(
    { name: "size", label: "Size" },
    SIZES.map(({ columns, rows }, index) => [String(index), `${columns} × ${rows}`]),
  );
  size.onInput(() => editor.text.allowsEdit() && editor.replace(dealBoard(SIZES[Number(size.value)], editor.letters)));
  const randomButton = button("Random board", () => editor.replace(dealBoard(sizeOf(editor.letters))));

  const puzzle = () => ({ board: editor.letters, ...marks.requestFor(editor.letters), ...settings.rules });

  /** @param {Solution} solution @param {string[]} remarks */
  function present(solution, ...remarks) {
    shown = solution;
    const { profiles } = settings.rules;
    chips.replaceChildren(...chipsOf(solution, profiles));
    player.load(
      scenesOf(solution).map((scene) => ({
        caption: scene.caption,
        milliseconds: scene.step === undefined ? 380 : 220,
        draw: () => board.draw(solution.board, scene, solution.path),
      })),
    );
    return editor.screenshot.qualify(outcomeOf(solution, profiles, ...remarks, costOf(solution)));
  }

  /** @type {Solver<Answer>} */
  const solver = new Solver({
    form,
    text: editor.text,
    earlierCalls: () => editor.screenshot.calls,
    call: () => ({ route: "pad/solve", body: { ...puzzle(), ...settings.limits, tradeoffs: true } }),
    clear() {
      const { letters } = editor;
      shown = undefined;
      tracer.drop();
      judging.abort();
      size.value = String(SIZES.indexOf(sizeOf(letters)));
      editor.show();
      settings.show();
      chips.replaceChildren();
      choices.show([]);
      player.load([{ caption: "", draw: () => board.draw(letters) }]);
    },
    show(answer) {
      choices.show([answer, ...(answer.tradeoffs ?? []).toReversed()]);
      return present(answer, ...(answer.stats.timed_out ? ["the search ran out of time"] : []));
    },
  });

  const judging = new Latest();
  const tracer = new Tracer(board.element, {
    rules: () =>
      shown &&
      attempt(() => ({
        ...puzzle(),
        size: sizeOf(editor.letters),
        limitMs: settings.limits.move_time_ms ?? USUAL_CLOCK_MS,
      })),
    onSwitch: () => player.seek(0),
    onStep: drawDrag,
    onEnd: judgeDrag,
  });

  editor.palette.element.addEventListener("change", () => tracer.switchOff());

  /** What is left of the path on show stays as a guide, for as long as the drag keeps to it. @param {Cell[]} path */
  function drawDrag(path) {
    player.pause();
    const scene = { orbs: dragged(editor.letters, path), caption: "", step: path.length - 1 };
    board.draw(editor.letters, scene, shown && keepsTo(path, shown) ? shown.path : path);
  }

  /** The board goes back to its start, for another try. @param {import("./tracer.js").Drag} drag */
  async function judgeDrag(drag) {
    const guide = shown;
    player.seek(0);
    if (!guide || drag.path.length < 2) return;
    const signal = judging.next();
    try {
      const body = { ...puzzle(), path: drag.path };
      /** @type {Solution} */
      const own = await fetchJson({ route: "pad/check", body }, signal);
      choices.showOwn(own);
      chips.replaceChildren(...chipsOf(own, body.profiles));
      solver.verdict.show(dragOutcome(own, guide, body.profiles, drag));
    } catch (error) {
      if (!signal.aborted) solver.verdict.showFailure("Your drag was not judged", error, form);
    }
  }

  const boardSettings = solver.settings(
    fieldRow(size, settings.minErase),
    marks.unmatchable.element,
    editor.text.field.element,
    actions(solveButton(), randomButton),
  );
  player.addButton(tracer.switchButton);
  const element = workspace(
    [
      stageHead(solver.verdict.element, editor.fileButton, form.historyButtons),
      editor.file.element,
      html("div", { class: "clocked" }, board.element, tracer.clock),
      player.element,
      solver.verdict.reason,
      choices.element,
      chips,
      editor.screenshot.element,
      editor.palette.element,
    ],
    [
      card("Team and goals", solver.settings(settings.teamPart, settings.goalsPart)),
      card("Your hand", solver.settings(settings.handPart)),
      card("The board", boardSettings),
      solver.panel.element,
    ],
  );
  return { element, form, start: () => solver.run(), take: (item) => editor.take(item), leave: () => player.pause() };
}
