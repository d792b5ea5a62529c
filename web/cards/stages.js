// A campaign's stages.

import { button } from "../lib/dom.js";
import { fieldRow, numberField, percentField } from "../ui/fields.js";
import { announceChange, Group, jsonEntry, List } from "../ui/groups.js";

const MOST_STAGES = 100;
const EXAMPLE = [
  { rows: "1", columns: "6", win_rate: { min: "60", max: "90" } },
  { rows: "2", columns: "3", win_rate: { min: "30", max: "60" } },
  { rows: "3", columns: "3", win_rate: { min: "5", max: "30" } },
];

/** @param {string} name @param {string} label @param {string} initial */
export const sideField = (name, label, initial) =>
  numberField({ name, label, initial, isRequired: true, range: [1, 64] });

export function winRateGroup() {
  const min = percentField({ name: "min", label: "Win rate from (%)", placeholder: "0" });
  const max = percentField({ name: "max", label: "Win rate to (%)", placeholder: "100" });
  return new Group("Win rate", { min, max }, fieldRow(min, max)).sending((range) => {
    if (range?.min > range?.max) throw max.refusal(`must not be below “${min.label}”`);
    return range;
  });
}

function newStage() {
  const count = numberField({ name: "count", label: "Levels", initial: "5" });
  const rows = sideField("rows", "Rows", "3");
  const columns = sideField("columns", "Columns", "3");
  const win_rate = winRateGroup();
  const stage = new Group(
    "Stage",
    { count, rows, columns, win_rate },
    fieldRow(count, rows, columns),
    win_rate.element,
  );
  return stage.sending(({ rows, columns, ...wishes }) => ({ ...wishes, level_size: [rows, columns] }));
}

export function stagesEntry() {
  const list = new List({ label: "Stages", noun: "stage", newItem: newStage, most: MOST_STAGES, isOrdered: true });
  const exampleButton = button("Fill in an example", () => {
    list.value = EXAMPLE;
    announceChange(list.element);
  });
  return { stages: jsonEntry("stages", list), exampleButton };
}
