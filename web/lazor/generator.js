import { svg } from "../lib/dom.js";
import { solutionCount } from "../lib/text.js";
import { areaField, fieldRow, numberField, percentField } from "../ui/fields.js";
import { generatorView, SOLUTION_GRADES } from "../ui/generator.js";
import { Group, rowOf } from "../ui/groups.js";
import { foldout } from "../ui/layout.js";
import { drawLevel, viewBoxOf } from "./board.js";
import { levelOf } from "./level.js";

/** @param {{bff: string, solution: string[], solution_count: number, difficulty: string}} made */
function preview(made) {
  const level = levelOf(made.bff);
  return {
    picture: svg("svg", { class: "board", viewBox: viewBoxOf(level) }, drawLevel(level, made.solution)),
    facts: solutionCount(made),
    values: { bff: made.bff.trimEnd() },
  };
}

/** @param {string} name @param {string} label @param {string} initial */
const blockField = (name, label, initial) => numberField({ name, label, initial, blames: [`blocks.${name}`] });

export function lazorGenerator() {
  const side = { initial: "4", isRequired: true };
  const rows = numberField({ ...side, name: "rows", label: "Rows", blames: ["level_size.0"] });
  const columns = numberField({ ...side, name: "columns", label: "Columns", blames: ["level_size.1"] });
  const kinds = [
    blockField("reflect", "Reflect", "3"),
    blockField("opaque", "Opaque", "0"),
    blockField("refract", "Refract", "1"),
    blockField("crystal", "Crystal", "0"),
    blockField("portal", "Portal", "0"),
  ];
  const size = rowOf("level_size", "Rows and columns", rows, columns);
  const blocks = rowOf("blocks", "Blocks to place", ...kinds);
  const shape = {
    lasers: numberField({ name: "lasers", label: "Lasers", placeholder: "any" }),
    targets: numberField({ name: "targets", label: "Targets", placeholder: "any" }),
    fixed_blocks: numberField({ name: "fixed_blocks", label: "Fixed blocks", placeholder: "any" }),
    max_barred: percentField({ name: "max_barred", label: "Most barred (%)", placeholder: "any" }),
  };
  const { lasers, targets, fixed_blocks, max_barred } = shape;
  const wishes = new Group("Wishes", shape, fieldRow(lasers, targets), fieldRow(fixed_blocks, max_barred));
  const grid = areaField({
    name: "grid",
    label: "Grid of every level",
    rows: 3,
    hint: "It replaces the rows and columns. Write o for an open cell, x for no block, and A to D or W for a fixed one.",
  });
  return generatorView({
    game: "lazor",
    fileName: "levels.bff",
    grades: SOLUTION_GRADES,
    fields: [rows, columns, ...kinds, size, blocks, ...Object.values(shape), grid],
    layout: [size.element, blocks.element],
    extras: [foldout("More wishes", wishes.element, grid.element)],
    body: (common) => ({
      ...(grid.request ? { grid: grid.request.split(/\s*\n\s*/) } : { level_size: [rows.request, columns.request] }),
      blocks: Object.fromEntries(kinds.map(({ options, request }) => [options.name, request || undefined])),
      ...wishes.request,
      ...common,
    }),
    preview,
  });
}
