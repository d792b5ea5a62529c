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

/** @typedef {{x: number, y: number}} Point */

/** The path's cells as points, each moved to where the lanes of its two steps meet. @param {Cell[]} path */
function corners(path) {
  const shifts = laneShifts(path);
  return path.map(([row, column], index) => {
    const beside = [shifts[index - 1], shifts[index]].filter(Boolean);
    const shift = (/** @type {"x" | "y"} */ axis) => {
      const moved = beside.map((step) => step[axis]).filter(Boolean);
      return moved.reduce((sum, value) => sum + value / moved.length, 0);
    };
    return { x: 100 * column + 50 + shift("x"), y: 100 * row + 50 + shift("y") };
  });
}

/** @param {Point} from @param {Point} to @param {number} share */
const between = (from, to, share) => `${from.x + share * (to.x - from.x)} ${from.y + share * (to.y - from.y)}`;

/** Draws what is left of a path after some steps. @param {Cell[]} path @param {number} done */
export function drawTrail(path, done) {
  const points = corners(path).slice(done);
  if (points.length < 2) return [];
  // A piece for each bend, so that where the path crosses itself the later part lies on top.
  const pieces = points.flatMap((point, index) => {
    const [before = point, after = point] = [points[index - 1], points[index + 1]];
    const bend = `${between(point, before, 0.25)}Q${point.x} ${point.y} ${between(point, after, 0.25)}`;
    const d = `M${between(point, before, 0.5)}L${bend}L${between(point, after, 0.5)}`;
    return [svg("path", { class: "trail-edge", d }), svg("path", { class: "trail", d })];
  });
  const [before, last] = points.slice(-2);
  const angle = (Math.atan2(last.y - before.y, last.x - before.x) * 180) / Math.PI;
  const transform = `translate(${last.x} ${last.y}) rotate(${angle})`;
  return [
    ...pieces,
    svg("path", { class: "trail-end", d: "M-10-14L16 0L-10 14Z", transform }),
    svg("circle", { class: "trail-end", cx: points[0].x, cy: points[0].y, r: 11 }),
  ];
}
