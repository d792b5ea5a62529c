// What a solution comes to, in words.

import { isSameCell } from "../lib/cell.js";
import { html } from "../lib/dom.js";
import { compact, plural, seconds } from "../lib/text.js";
import { KINDS } from "./goals.js";

/** @import { Solution } from "./replay.js" */
/** @typedef {{kind: string, orbs?: string, target?: number, count?: number, remaining?: number, percent?: number, exact?: boolean}} Wish */

/** @type {Record<string, string>} */
const LOST_HITS = { voided: "voided", absorbed: "absorbed for their colour", shielded: "absorbed for too few combos" };

/** @param {string} words @param {"good" | "bad" | ""} tone */
const chip = (words, tone = "") => html("li", { class: `chip ${tone}` }, words);

/** @param {number} number */
const figure = (number) => Math.trunc(number).toLocaleString("en");

/** @param {Wish} wish */
function wished({ target, count, remaining, percent, exact }) {
  const least = target ?? count;
  const most = remaining ?? percent;
  if (least !== undefined) return ` (${exact ? "exactly" : "at least"} ${figure(least)})`;
  return most === undefined ? "" : ` (at most ${most})`;
}

/** The service holds it to the most combos possible, but the user has set no target to miss. @param {Wish} wish */
const isOpenEnded = ({ kind, orbs, target }) => kind === "combo" && !orbs && target === undefined;

/** @param {Solution["profiles"][number]} profile @param {Wish} wish */
function goalChip({ kind, achieved, met, reason }, wish) {
  const standing = met ? "met" : reason === "too_few_orbs" ? "too few orbs" : "not met";
  return chip(`${KINDS[kind].name}: ${figure(achieved)}${wished(wish)}, ${standing}`, met ? "good" : "bad");
}

/** @param {Solution} solution @param {Wish[]} wishes */
export function chipsOf({ profiles, bonuses = [], members = [], combo_count, possible_combos }, wishes) {
  const effects = members.flatMap(({ hits }) => hits.map(({ effect }) => effect));
  const lost = Object.entries(LOST_HITS).flatMap(([effect, words]) => {
    const { length } = effects.filter((other) => other === effect);
    return length ? [chip(`${plural(length, "hit")} ${words}`, "bad")] : [];
  });
  const missed = bonuses.flatMap((times, at) => (times ? [] : [chip(`Leader bonus ${at + 1} does not apply`)]));
  const goals = profiles.flatMap((profile, at) => (isOpenEnded(wishes[at]) ? [] : goalChip(profile, wishes[at])));
  return [...goals, ...lost, ...missed, chip(`${combo_count} of at most ${plural(possible_combos, "combo")}`)];
}

/** @param {number} damage */
const damageWords = (damage) => (damage < 0 ? `heals the enemy by ${compact(-damage)}` : `${compact(damage)} damage`);

/** Such as "6 combos", with the damage or the first goal if that is what counts. @param {Solution} solution */
export function achievement({ combo_count, damage, profiles: [{ kind, achieved }] }) {
  const goal = ["combo", "damage"].includes(kind) ? [] : [`${KINDS[kind].name}: ${achieved}`];
  return [...goal, plural(combo_count, "combo"), ...(damage === undefined ? [] : [damageWords(damage)])].join(", ");
}

/**
 * What matters most comes first, since a phone may have no room for the rest.
 * @param {Solution} solution @param {Wish[]} wishes @param {string[]} remarks
 * @returns {import("../ui/verdict.js").Outcome}
 */
export function outcomeOf(solution, wishes, ...remarks) {
  const { combo_count, steps, damage, hp_loss_percent, profiles } = solution;
  const unmet = profiles.filter(({ met }, at) => !met && !isOpenEnded(wishes[at])).length;
  const facts = [
    hp_loss_percent > 0 && `You lose ${hp_loss_percent}% of your HP`,
    unmet > 0 && `${plural(unmet, "goal")} not met`,
    damage !== undefined && damageWords(damage),
    ...remarks,
  ];
  const isHarmful = hp_loss_percent > 0 || (damage ?? 0) < 0;
  return {
    tone: isHarmful ? "warning" : unmet ? "plain" : "good",
    title: `${plural(combo_count, "combo")} in ${plural(steps, "step")}`,
    detail: facts.filter(Boolean).join(" · "),
  };
}

/** @param {Solution} solution */
export const costOf = ({ turns, drag_ms }) => `${plural(turns, "turn")}, about ${seconds(drag_ms)}`;

/** Whether a drag has kept to a solution's path so far. @param {Solution["path"]} path @param {Solution} guide */
export const keepsTo = (path, guide) => path.every((cell, step) => isSameCell(cell, guide.path[step]));

/**
 * Judges the player's own drag beside the path that they followed.
 * @param {Solution} own @param {Solution} guide @param {Wish[]} wishes @param {import("./tracer.js").Drag} drag
 * @returns {import("../ui/verdict.js").Outcome}
 */
export function dragOutcome(own, guide, wishes, { milliseconds, wasCutShort }) {
  const isExact = own.steps === guide.steps && keepsTo(own.path, guide);
  return {
    ...outcomeOf(own, wishes, isExact ? "you traced the path exactly" : plural(own.steps, "step")),
    title: `${wasCutShort ? "Time up" : "You"}: ${plural(own.combo_count, "combo")} in ${seconds(milliseconds)}`,
    reason: isExact ? "" : `The path that is shown makes ${achievement(guide)}.`,
  };
}
