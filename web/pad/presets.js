// Made-up teams and enemies of the common kinds, to start from. Each is written as its form gives it, with the
// fields in their order and without those that are at their defaults.

/** @param {Record<string, object | undefined>} presets @returns {import("../ui/shelf.js").Named[]} */
const named = (presets) => Object.entries(presets).map(([name, value]) => [name, JSON.stringify(value) ?? ""]);

export const TEAMS = named({
  "No team": undefined,
  "Five colours": {
    members: [
      { second: "B" },
      { attack: "2800", colour: "G", second: "L" },
      { attack: "3200", colour: "D", second: "R" },
    ],
    bonuses: [
      { multiplier: "16", when: "colour::4" },
      { multiplier: "2.5", adds_combos: "2", when: "colour" },
    ],
  },
  "Dark two-way attackers": {
    members: [
      { attack: "3400", colour: "D", second: "D", shapes: [{ factor: "4.8" }] },
      { colour: "D", second: "L", shapes: [{ factor: "2.2" }], bonuses: [{ multiplier: "2", when: "combo::7" }] },
    ],
    bonuses: [{ multiplier: "9" }, { multiplier: "4", adds_combos: "1", when: "connected:D:4" }],
  },
  "Fire rows": {
    members: [{ attack: "3500", second: "R" }, { second: "D" }],
    bonuses: [{ multiplier: "25", when: "connected:R:6" }],
    row_bonus: { R: "1.8" },
  },
  "Light crosses": {
    members: [{ colour: "L", second: "G", shapes: [{ shape: "plus", factor: "3" }] }],
    bonuses: [{ multiplier: "4" }, { multiplier: "9", when: "plus:GL", repeats: "true" }],
  },
  "Water squares": {
    members: [{ attack: "3600", colour: "B", second: "B", shapes: [{ shape: "square", factor: "3.5" }] }],
    bonuses: [{ multiplier: "20", when: "combo::4" }],
  },
});

export const ENEMIES = named({
  "No special enemy": undefined,
  "Light, with high defence": { colour: "L", defence: "100000" },
  "Absorbs 5 combos or fewer": { combo_shield: "5" },
  "Voids large hits": { void_from: "200000" },
  "Wood, and absorbs fire": { colour: "G", absorbs: "R" },
});
