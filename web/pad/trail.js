import { svg } from "../lib/dom.js";

/** @import { Cell } from "../lib/api.js" */

/** A path often goes the same way twice, so each straight run is shifted into a free lane. */
const LANES = [14, -14, 30, -30, 0];

/** For each step, its shift from the cells' centres. @param {Cell[]} path */
function laneShifts(path) {
  const steps = path.slice(1).map((to, index) => {
    const from = path[index];
    return { down: to[0] - from[0], across: to[1] - from[1], edge: [from, to].sort().join() };
  });
  const taken = new Set();
  /** @type {{x: number, y: number}[]} */
  const shifts = [];
  while (shifts.length < steps.length) {
    const rest = steps.slice(shifts.length);
    const { down, across } = rest[0];
    const turn = rest.findIndex((step) => step.down !== down || step.across !== across);
    const run = turn < 0 ? rest : rest.slice(0, turn);
    const lane = LANES.find((shift) => run.every(({ edge }) => !taken.has(`${edge} ${shift}`))) ?? 0;
    for (const { edge } of run) {
      taken.add(`${edge} ${lane}`);
      shifts.push(down ? { x: lane, y: 0 } : { x: 0, y: lane });
    }
  }
  return shifts;
}

/** Draws what is left of a path after some steps. @param {Cell[]} path @param {number} done */
export function drawTrail(path, done) {
  const shifts = laneShifts(path);
  /** Where a step's lane meets that of the step beside it. @param {Cell} cell @param {number} step @param {number} beside */
  const corner = ([row, column], step, beside) => {
    const [own, other = own] = [shifts[step], shifts[beside]];
    return `${100 * column + 50 + (own.x || other.x)} ${100 * row + 50 + (own.y || other.y)}`;
  };
  const ends = shifts.map((_, step) => [corner(path[step], step, step - 1), corner(path[step + 1], step, step + 1)]);
  const left = ends.slice(done);
  if (left.length === 0) return [];
  const d = `M${left.flat().join("L")}`;
  const [startX, startY] = left[0][0].split(" ");
  const [before, last] = path.slice(-2);
  const angle = (Math.atan2(last[0] - before[0], last[1] - before[1]) * 180) / Math.PI;
  return [
    svg("path", { class: "trail-edge", d }),
    svg("path", { class: "trail", d }),
    svg("path", {
      class: "trail-end",
      d: "M-10-14L16 0L-10 14Z",
      transform: `translate(${left.flat().at(-1)}) rotate(${angle})`,
    }),
    svg("circle", { class: "trail-end", cx: startX, cy: startY, r: 10 }),
  ];
}
