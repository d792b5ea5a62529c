import { button, html } from "../lib/dom.js";
import { plural } from "../lib/text.js";
import { checkField, choiceField, fieldRow, numberField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { actions, card, stageHead, workspace } from "../ui/layout.js";
import { LetterEditor } from "../ui/letter-editor.js";
import { Player } from "../ui/player.js";
import { Solver, solveButton } from "../ui/solver.js";
import { timing } from "../ui/verdict.js";
import { PadBoard } from "./board.js";
import { Goals, KINDS } from "./goals.js";
import { indexOf, randomBoard, readBoard, SIZES, sizeOf, writeBoard } from "./notation.js";
import { BRUSHES } from "./orbs.js";
import { scenesOf } from "./replay.js";

/** @import { Answer } from "./replay.js" */

const EXAMPLE = "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR";

/** @param {Answer["profiles"][number]} profile */
const goalChip = ({ kind, achieved, met }) =>
  html("li", { class: met ? "chip good" : "chip bad" }, `${KINDS[kind].name}: ${achieved}, ${met ? "met" : "not met"}`);

/** @returns {import("../games.js").View} */
export function padView() {
  const player = new Player();
  const editor = new LetterEditor({
    game: "pad",
    example: EXAMPLE,
    hint: "R fire, B water, G wood, L light, D dark, H heal, J jammer, P poison, M mortal poison, X bomb, ? unseen. A dawnglare link works too.",
    brushes: BRUSHES,
    read: readBoard,
    write: writeBoard,
    indexOf,
    player,
    onChange: () => solver.runSoon(),
  });
  const board = new PadBoard(editor);
  const goalResults = html("ul", { class: "chips", "aria-label": "Goals reached" });

  const size = choiceField(
    { name: "size", label: "Size" },
    SIZES.map(({ columns, rows }, index) => [String(index), `${columns} × ${rows}`]),
  );
  const deal = () => editor.load(randomBoard(SIZES[Number(size.value)]));
  size.onInput(deal);
  const maxSteps = numberField({ name: "max_steps", label: "Max steps", initial: "50" });
  const minErase = choiceField(
    { name: "min_erase", label: "Erase from" },
    ["3", "4", "5"].map((count) => [count, `${count} orbs`]),
  );
  const diagonal = checkField({ name: "diagonal", label: "Diagonal steps" });
  const goals = new Goals();
  const form = new Form(editor.field, maxSteps, minErase, diagonal, goals);

  /** @type {Solver<Answer>} */
  const solver = new Solver({
    game: "pad",
    form,
    earlierCalls: () => editor.screenshot.calls,
    body: () => ({
      board: editor.board,
      max_steps: maxSteps.number,
      min_erase: minErase.value === "3" ? undefined : minErase.number,
      diagonal: diagonal.isOn || undefined,
      profiles: goals.profiles,
    }),
    clear() {
      const { letters } = editor;
      size.value = String(SIZES.indexOf(sizeOf(letters)));
      goalResults.replaceChildren();
      player.load([{ caption: "", draw: () => board.draw(letters) }]);
    },
    show(answer) {
      const { combo_count, max_combos, steps, multiplier, profiles, stats } = answer;
      const unmet = profiles.filter(({ met }) => !met).length;
      const standing = unmet ? `${plural(unmet, "goal")} not met` : "Goals met";
      const bound = html("li", { class: "chip" }, `At most ${plural(max_combos, "combo")}`);
      goalResults.replaceChildren(...profiles.map(goalChip), bound);
      player.load(
        scenesOf(answer).map((scene) => ({
          caption: scene.caption,
          milliseconds: scene.step === undefined ? 380 : 220,
          draw: () => board.draw(answer.board, scene, answer.path),
        })),
      );
      return editor.screenshot.qualify({
        tone: unmet ? "plain" : "good",
        title: `${plural(combo_count, "combo")} in ${plural(steps, "step")}`,
        detail: `${standing} · ×${multiplier} damage · ${timing(stats)}`,
      });
    },
  });

  const settings = solver.settings(
    fieldRow(size, maxSteps, minErase),
    diagonal.element,
    goals.element,
    goalResults,
    editor.field.element,
    actions(solveButton(), button("Random board", deal)),
  );
  const element = workspace(
    [
      stageHead(solver.verdict.element, editor.fileButton),
      editor.screenshot.element,
      board.element,
      solver.verdict.reason,
      player.element,
      editor.palette.element,
    ],
    [card("Settings", settings), solver.panel.element],
  );
  return {
    element,
    form,
    start() {
      editor.screenshot.forget();
      solver.run();
    },
    take: (item) => editor.take(item),
    leave: () => player.pause(),
  };
}
