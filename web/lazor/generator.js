import { svg } from "../lib/dom.js";
import { solutionCount } from "../lib/text.js";
import { fieldRow, numberField } from "../ui/fields.js";
import { generatorView, SOLUTION_GRADES } from "../ui/generator.js";
import { drawLevel, viewBoxOf } from "./board.js";
import { readLevel } from "./level.js";

/** @param {{bff: string, solution: string[], solution_count: number, difficulty: string}} made */
function preview(made) {
  const level = readLevel(made.bff);
  return {
    picture: svg("svg", { class: "board", viewBox: viewBoxOf(level) }, drawLevel(level, made.solution)),
    difficulty: made.difficulty,
    facts: solutionCount(made),
    values: { bff: made.bff },
  };
}

export function lazorGenerator() {
  const rows = numberField({ name: "rows", label: "Rows", initial: "4", blames: ["level_size"] });
  const columns = numberField({ name: "columns", label: "Columns", initial: "4", blames: ["level_size[1]"] });
  const reflect = numberField({ name: "reflect", label: "Reflect", initial: "3", blames: ["blocks"] });
  const opaque = numberField({ name: "opaque", label: "Opaque", initial: "0", blames: ["blocks.opaque"] });
  const refract = numberField({ name: "refract", label: "Refract", initial: "1", blames: ["blocks.refract"] });
  return generatorView({
    game: "lazor",
    fileName: "levels.bff",
    grades: SOLUTION_GRADES,
    fields: [rows, columns, reflect, opaque, refract],
    layout: [fieldRow(rows, columns), fieldRow(reflect, opaque, refract)],
    body: () => ({
      level_size: [rows.number ?? 0, columns.number ?? 0],
      blocks: { reflect: reflect.number, opaque: opaque.number, refract: refract.number },
    }),
    preview,
  });
}
