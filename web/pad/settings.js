import { asJson } from "../lib/problem.js";
import { checkField, choiceField, fieldRow, numberField } from "../ui/fields.js";
import { Group, jsonEntry } from "../ui/groups.js";
import { foldout, hint, stack } from "../ui/layout.js";
import { Shelf } from "../ui/shelf.js";
import { Goals } from "./goals.js";
import { ENEMIES, TEAMS } from "./presets.js";
import { enemyEntry, teamEntry } from "./team.js";

function handEntry() {
  const step_ms = numberField({ name: "step_ms", label: "A step (ms)", placeholder: "50" });
  const turn_ms = numberField({ name: "turn_ms", label: "A turn (ms)", placeholder: "200" });
  const diagonal_ms = numberField({ name: "diagonal_ms", label: "A diagonal (ms)", placeholder: "200" });
  const parts = { step_ms, turn_ms, diagonal_ms };
  return jsonEntry("hand", new Group("Your hand", parts, fieldRow(step_ms, turn_ms, diagonal_ms)));
}

/** All of a request that is not on the board: the team and its goals, the player's hand, and the dungeon's rules. */
export class Settings {
  #team = teamEntry();
  #enemy = enemyEntry();
  #goals = new Goals();
  #isEasy = checkField({ name: "easy", label: "Prefer a path that is quick to drag", initial: "true" });
  #hand = handEntry();
  #moveTime = numberField({
    name: "seconds",
    label: "Move time (s)",
    placeholder: "any",
    blames: ["move_time_ms"],
    hasDecimals: true,
    range: [0.1, 600],
    toRequest: (seconds) => Math.round(1000 * seconds),
  });
  #maxTurns = numberField({ name: "max_turns", label: "Max turns", placeholder: "any" });
  #maxSteps = numberField({ name: "max_steps", label: "Max steps", initial: "50" });
  #diagonal = checkField({ name: "diagonal", label: "Diagonal steps" });
  #minErase = choiceField(
    { name: "min_erase", label: "Erase from" },
    ["3", "4", "5"].map((count) => [count, `${count} orbs`]),
  );
  entries = [
    ...[this.#maxSteps, this.#minErase, this.#diagonal, this.#goals],
    ...[this.#isEasy, this.#hand, this.#moveTime, this.#maxTurns, this.#team, this.#enemy],
  ];

  #teams = new Shelf(this.#team, TEAMS);
  #enemies = new Shelf(this.#enemy, ENEMIES);
  #enemyPart = stack(this.#enemies.element, foldout("Edit the enemy", this.#enemy.element));
  #hadTeam = false;

  teamPart = stack(this.#teams.element, foldout("Edit the team", this.#team.element), this.#enemyPart);
  goalsPart = stack(
    this.#goals.element,
    hint("With no orb chosen, Combos counts all orbs, and the other goals the five colours."),
  );
  handPart = stack(
    this.#isEasy.element,
    fieldRow(this.#moveTime, this.#maxTurns, this.#maxSteps),
    this.#diagonal.element,
    foldout("How fast you are", this.#hand.element),
  );
  minErase = this.#minErase;

  constructor() {
    this.teamPart.addEventListener("input", () => this.#followTeam());
  }

  get #hasTeam() {
    return Boolean(asJson(this.#team.value)?.members);
  }

  /** What a solve and a check share. It throws a `Problem` if a field cannot be read. */
  get rules() {
    const team = this.#team.request;
    // A limit on time or turns is counted by the hand too.
    const hasHand = this.#isEasy.isOn || this.#moveTime.value || this.#maxTurns.value;
    return {
      min_erase: this.#minErase.value === "3" ? undefined : Number(this.#minErase.value),
      diagonal: this.#diagonal.request,
      profiles: this.#goals.request,
      hand: hasHand ? (this.#hand.request ?? {}) : undefined,
      team,
      enemy: team && this.#enemy.request,
    };
  }

  /** What only the solver is held to. A player's own drag is held to the clock. */
  get limits() {
    return {
      max_steps: this.#maxSteps.request,
      max_turns: this.#maxTurns.request,
      move_time_ms: this.#moveTime.request,
    };
  }

  show() {
    this.#teams.show();
    this.#enemies.show();
    this.#hadTeam = this.#hasTeam;
    this.#enemyPart.hidden = !this.#hasTeam;
  }

  /** Unless the user has set goals, a team wants the most damage, and no team the most combos. */
  #followTeam() {
    const [before, now] = this.#hasTeam ? ["combo", "damage"] : ["damage", "combo"];
    if (this.#hasTeam !== this.#hadTeam && this.#goals.value === before) this.#goals.value = now;
  }
}
