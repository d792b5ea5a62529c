// The forms for a team and an enemy.

import { checkField, choiceField, fieldRow, numberField } from "../ui/fields.js";
import { Group, jsonEntry, List } from "../ui/groups.js";
import { hint } from "../ui/layout.js";
import { Goals, KINDS } from "./goals.js";
import { ORBS } from "./orbs.js";
import { COLOURS, OrbsField } from "./orbs-field.js";

const MOST_MEMBERS = 6;
const MOST_BONUSES = 16;
const SHAPES = ["two_way", "l", "t", "plus", "square", "row", "column", "soybean"];

/** @type {[string, string][]} */
const COLOUR_CHOICES = [...COLOURS].map((letter) => [letter, ORBS[letter].name]);

/** @param {string} name @param {string} label @param {string} placeholder */
const factorField = (name, label, placeholder) => numberField({ name, label, placeholder, hasDecimals: true });

/** @param {string} name @param {string} label */
const optionalColour = (name, label) => choiceField({ name, label }, [["", "None"], ...COLOUR_CHOICES]);

function newShape() {
  const shape = choiceField(
    { name: "shape", label: "Shape" },
    SHAPES.map((kind) => [kind, KINDS[kind].name]),
  );
  const factor = numberField({
    name: "factor",
    label: "Times",
    initial: "2",
    hasDecimals: true,
    isRequired: true,
    range: [0, 1e6],
  });
  return new Group("Shape bonus", { shape, factor }, fieldRow(shape, factor));
}

/** Two bonuses for one shape multiply, as two awakenings do. @param {{shape: string, factor: number}[]} shapes */
function factorsOf(shapes) {
  /** @type {Record<string, number>} */
  const factors = {};
  for (const { shape, factor } of shapes) factors[shape] = (factors[shape] ?? 1) * factor;
  return factors;
}

/** @param {boolean} isLeaders */
function newBonus(isLeaders) {
  const multiplier = factorField("multiplier", "Times", "1");
  const adds_combos = numberField({ name: "adds_combos", label: "Adds combos", placeholder: "0" });
  const when = new Goals(true);
  const repeats = checkField({ name: "repeats", label: "Once for each of the first condition" });
  adds_combos.element.hidden = !isLeaders;
  const parts = { multiplier, adds_combos, when, repeats };
  return new Group("Bonus", parts, fieldRow(multiplier, adds_combos), when.element, repeats.element);
}

function newMember() {
  const attack = numberField({ name: "attack", label: "Attack", initial: "3000", isRequired: true });
  const colour = choiceField({ name: "colour", label: "Colour" }, COLOUR_CHOICES);
  const second = optionalColour("second", "Second");
  const shapes = new List({ label: "Shapes", noun: "shape bonus", newItem: newShape, most: MOST_BONUSES });
  const bonuses = new List({ label: "Own bonuses", noun: "bonus", newItem: () => newBonus(false), most: MOST_BONUSES });
  const parts = { attack, colour, second, shapes, bonuses };
  const member = new Group("Member", parts, fieldRow(attack, colour, second), shapes.element, bonuses.element);
  return member.sending(({ attack, colour, second = "", shapes, bonuses }) => ({
    attack,
    colours: colour + second,
    shapes: shapes && factorsOf(shapes),
    bonuses,
  }));
}

export function teamEntry() {
  const members = new List({ label: "Members", noun: "member", newItem: newMember, most: MOST_MEMBERS });
  const newItem = () => newBonus(true);
  const bonuses = new List({ label: "The leaders' bonuses", noun: "leader bonus", newItem, most: MOST_BONUSES });
  const rows = COLOUR_CHOICES.map(([letter, name]) => factorField(letter, `${name} row`, "0"));
  const row_bonus = new Group(
    "Row bonus",
    Object.fromEntries(rows.map((field) => [field.options.name, field])),
    fieldRow(...rows),
    hint("Each full row of a colour adds this share to its damage: 0.3 adds 30%."),
  );
  const team = new Group("Team", { members, bonuses, row_bonus }, members.element, bonuses.element, row_bonus.element);
  // Without members there is no team, but its bonuses are kept for the next one.
  team.sending((request) => (request?.members ? request : undefined));
  return jsonEntry("team", team);
}

export function enemyEntry() {
  const colour = optionalColour("colour", "Its colour");
  const defence = numberField({ name: "defence", label: "Defence", placeholder: "0" });
  const combo_shield = numberField({ name: "combo_shield", label: "Combo shield", placeholder: "0" });
  const void_from = numberField({ name: "void_from", label: "Voids hits from", placeholder: "never" });
  const absorbs = new OrbsField({ name: "absorbs", label: "Absorbs these colours" }, COLOURS);
  const parts = { colour, defence, combo_shield, void_from, absorbs };
  const layout = [fieldRow(colour, defence), fieldRow(combo_shield, void_from), absorbs.element];
  return jsonEntry("enemy", new Group("Enemy", parts, ...layout));
}
