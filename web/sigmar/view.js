import { button, svg } from "../lib/dom.js";
import { placeName, plural } from "../lib/text.js";
import { cellsIn } from "../lib/wording.js";
import { Form } from "../ui/form.js";
import { actions, card, stageHead, workspace } from "../ui/layout.js";
import { LetterEditor } from "../ui/letter-editor.js";
import { Player } from "../ui/player.js";
import { Solver, solveButton } from "../ui/solver.js";
import { exactOutcome } from "../ui/verdict.js";
import { drawHexagon, VIEW_BOX } from "./board.js";
import { CELLS, EMPTY_BOARD, indexOf, NOTATION } from "./hexagon.js";
import { BRUSHES, nameOf, surplusIn } from "./marbles.js";

/** @import { Cell, ExactAnswer } from "../lib/api.js" */
/** @typedef {ExactAnswer & {board: string, moves: {cells: Cell[]}[]}} Answer */

const EXAMPLE = "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.";

/** @param {Answer} answer @returns {import("../ui/verdict.js").Outcome} */
function outcomeOf(answer) {
  const outcome = exactOutcome(answer, plural(answer.moves.length, "move"));
  const surplus = surplusIn(answer.board).join(" or ");
  if (answer.status !== "solved" || !surplus) return outcome;
  const reason = `The game never deals ${surplus}. If this board is from the game, a marble has been misread.`;
  return { ...outcome, tone: "warning", title: "Solved, but not a real deal", reason };
}

/** @returns {import("../games.js").View} */
export function sigmarView() {
  const player = new Player();
  const editor = new LetterEditor({
    notation: NOTATION,
    example: EXAMPLE,
    hint: "a air, e earth, f fire, w water, s salt, q quicksilver, 1 to 6 lead to gold, v vitae, m mors, Q quintessence, and a dot for an empty cell.",
    brushes: BRUSHES,
    indexOf: (_, cell) => indexOf(cell),
    player,
    onChange: () => solver.runSoon(),
  });
  const picture = svg("g", { "aria-hidden": "true" });
  const attributes = { class: "board sigmar", viewBox: VIEW_BOX, role: "group", "aria-label": "Board" };
  const board = svg("svg", attributes, picture, editor.spots.ringBacks, editor.spots.element);

  /** @param {string} letters @param {number[]} [next] @param {number[]} [blamed] */
  function draw(letters, next, blamed) {
    const { uncertain } = editor.screenshot;
    /** @param {number} index @returns {import("../ui/spots.js").Spot["mark"]} */
    const markOf = (index) =>
      uncertain.includes(index) ? "uncertain" : blamed?.includes(index) ? "blamed" : undefined;
    picture.replaceChildren(drawHexagon(letters, next));
    const spots = CELLS.map(({ row, column, x, y }, index) => ({
      x,
      y,
      label: `${placeName(row, column)}: ${nameOf(letters[index])}${next?.includes(index) ? ", next to go" : ""}`,
      mark: markOf(index),
    }));
    editor.spots.show(spots, { width: 98, height: 98, rx: 49 });
  }

  /** @param {Answer} answer */
  function framesOf({ board: start, moves }) {
    let letters = start;
    const frames = moves.map(({ cells }, number) => {
      const [before, next] = [letters, cells.map(indexOf)];
      letters = [...before].map((letter, index) => (next.includes(index) ? "." : letter)).join("");
      const names = next.map((index) => nameOf(before[index]).toLowerCase()).join(" + ");
      return {
        caption: `Move ${number + 1} of ${moves.length}: ${names}`,
        milliseconds: 700,
        draw: () => draw(before, next),
      };
    });
    return [...frames, { caption: "The board is clear", draw: () => draw(letters) }];
  }

  const form = new Form("sigmar", ...editor.entries);
  /** @type {Solver<Answer>} */
  const solver = new Solver({
    form,
    text: editor.text,
    earlierCalls: () => editor.screenshot.calls,
    call: () => ({ route: "sigmar/solve", body: { board: editor.letters } }),
    clear() {
      const { letters } = editor;
      editor.show();
      player.load([{ caption: "", draw: () => draw(letters) }]);
    },
    show(answer) {
      const blamed = cellsIn(answer.reason ?? "").map(indexOf);
      const stuck = [{ caption: "", draw: () => draw(answer.board, [], blamed) }];
      player.load(answer.status === "solved" ? framesOf(answer) : stuck);
      return editor.screenshot.qualify(outcomeOf(answer));
    },
  });

  const settings = solver.settings(
    editor.text.field.element,
    actions(
      solveButton(),
      button("Empty board", () => editor.replace(EMPTY_BOARD)),
      button("Example", () => editor.replace(EXAMPLE)),
    ),
  );
  const element = workspace(
    [
      stageHead(solver.verdict.element, editor.fileButton, form.historyButtons),
      editor.file.element,
      board,
      solver.verdict.reason,
      player.element,
      editor.screenshot.element,
      editor.palette.element,
    ],
    [card("Settings", settings), solver.panel.element],
  );
  return {
    element,
    form,
    start: () => solver.run(),
    take: (item) => editor.take(item),
    leave: () => player.pause(),
  };
}
