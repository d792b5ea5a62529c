// Puzzle & Dragons for one player: their team, their hand and their dungeon.

import assert from "node:assert/strict";
import { test } from "node:test";
import { touch } from "./browser.js";
import { PHONE, usePlayground } from "./playground.js";

const open = usePlayground();
const SMALL = "#pad?board=RRBRGBGLDHLDHBGHLDGB";
const chips = (app) => app.page.locator(".chips li").allTextContents();
const choicesOf = (app, label) => app.field(label).locator("option").allTextContents();

/** Drags through these cells, which count from 0, and gives the finger. */
async function drag(app, path) {
  const points = [];
  for (const [row, column] of path) points.push(await app.centreOf(app.cell(row + 1, column + 1)));
  await app.button("Trace it").click();
  // The driver may have scrolled for the click.
  await app.page.evaluate(() => scrollTo(0, 0));
  const finger = await touch(app.page, points[0]);
  for (const point of points.slice(1)) await finger.move(point);
  return finger;
}

test("every preset is a request that the service takes", async (t) => {
  const app = await open(t, `${SMALL}&max_steps=3`);
  for (const label of ["Team", "Enemy"]) {
    for (const name of (await choicesOf(app, label)).slice(1)) {
      await app.field(label).selectOption(name);
      assert.match(await app.detail(), /damage|heals/i, name);
      assert.equal(await app.field(label).locator(":checked").textContent(), name);
    }
  }
  assert.deepEqual((await app.request()).profiles, [{ kind: "damage" }]);
  await app.field("Team").selectOption("No team");
  await app.verdict();
  const { team, enemy, profiles } = await app.request();
  assert.deepEqual([team, enemy, profiles], [undefined, undefined, [{ kind: "combo" }]]);
});

test("a team is edited, blamed in place, saved on the device and put into a link", async (t) => {
  const app = await open(t, `${SMALL}&max_steps=8`);
  await app.field("Team").selectOption("Water squares");
  await app.page.getByText("Edit the team").click();
  await app.button("Add a member").click();
  const member = app.group("member 2");
  await member.getByLabel("Attack").fill("-5");
  assert.equal(
    await member.locator(".error:visible").textContent(),
    "“Attack” is -5, but must be from 0 to 1000000000.",
  );
  await member.getByLabel("Attack").fill("1234");
  await member.getByLabel("Second").selectOption("Dark");
  await member.getByRole("button", { name: "Add a shape bonus" }).click();
  await app.verdict();
  const { team } = await app.request();
  assert.deepEqual(team.members[1], { attack: 1234, colours: "RD", shapes: { two_way: 2 } });
  const { damage } = await app.runCurl();
  assert.equal((await chips(app))[0], `Damage: ${Math.trunc(damage).toLocaleString("en")}, met`);

  const linked = await open(t, new URL(await app.text(".share")).hash);
  await linked.verdict();
  assert.deepEqual((await linked.request()).team, team);

  await app.button("Save the team").click();
  await app.field("Name").fill("<b>Mine");
  await app.field("Name").press("Enter");
  await app.button("Delete the saved team").waitFor();
  await app.goTo(SMALL);
  await app.page.reload();
  await app.field("Team").selectOption("<b>Mine");
  await app.verdict();
  assert.deepEqual((await app.request()).team, team);
  await app.button("Delete the saved team").click();
  await app.button("Delete").click();
  await app.button("Save the team").waitFor();
  assert.ok(!(await choicesOf(app, "Team")).includes("<b>Mine"));
});

test("offers every kind of profile that the service has", async (t) => {
  const app = await open(t, `${SMALL}&max_steps=2`);
  await app.field("Team").selectOption("Fire rows");
  const { components } = await (await fetch(`${app.url}openapi.json`)).json();
  const known = Object.values(components.schemas).find(
    (schema) => schema.enum?.includes("soybean") && schema.enum.includes("safe"),
  );
  const kind = app.group("goal 1").getByLabel("Kind");
  for (const name of known.enum) {
    await kind.selectOption({ value: name });
    assert.match(await app.verdict(), /combo/, name);
  }
});

test("all colours are not met on a board that lacks one", async (t) => {
  const app = await open(t, "#pad?board=RRBRGBGLBHLRHBGHLGGB&profiles=colour");
  assert.equal(await app.tone(), "plain");
  assert.equal((await chips(app))[0], "Colours: 4 (at least 5), too few orbs");
});

test("a target is a least number, unless it is exact", async (t) => {
  const app = await open(t, "#pad?board=RRRBBBGGGLLLDDDHHHRRRBBBGGGLLL&profiles=combo::7");
  await app.verdict();
  assert.equal((await chips(app))[0], "Combos: 10 (at least 7), met");
  await app.field("Exactly, and no more").check();
  assert.match(await app.verdict(), /^7 combos/);
  assert.equal((await chips(app))[0], "Combos: 7 (exactly 7), met");
});

test("with no target, fewer combos than the most possible is no missed goal", async (t) => {
  const app = await open(t, `${SMALL}&max_steps=1`);
  assert.equal(await app.tone(), "good");
  assert.match((await chips(app)).join(), /^\d of at most \d combos$/);
});

test("warns of lost HP", async (t) => {
  const app = await open(t, "#pad?board=PPPRGBGLDHLDHBGHLDGB&max_steps=1&profiles=combo:P");
  assert.equal(await app.tone(), "warning");
  assert.match(await app.detail(), /^You lose 20% of your HP/);
});

test("sealed, start and spinner cells are painted", async (t) => {
  const app = await open(t, `${SMALL}&max_steps=6`);
  for (const [brush, column] of [
    ["Sealed", 1],
    ["Sealed", 2],
    ["Spinner", 3],
    ["Start", 5],
    ["Start", 2],
  ]) {
    await app.brush(brush).check();
    await app.cell(1, column).click();
  }
  await app.verdict();
  const { sealed, start, spinners } = await app.request();
  assert.deepEqual({ sealed, start, spinners }, { sealed: [[0, 0]], start: [0, 1], spinners: [[0, 2]] });
  assert.deepEqual((await app.cells()).slice(0, 3), ["Fire, sealed", "Fire, start", "Water, spinner"]);
});

test("a trade-off can be chosen", async (t) => {
  const app = await open(t, SMALL);
  await app.verdict();
  const [easiest] = (await app.runCurl()).tradeoffs;
  await app.page.getByRole("radiogroup").getByRole("radio").last().check();
  assert.match(await app.verdict(), new RegExp(`^${easiest.combo_count} combos? in ${easiest.steps} step`));
  assert.equal(await app.field("Step").inputValue(), "0");
});

test("on a phone, the verdict, the board and the next move are on one screen", async (t) => {
  const app = await open(t, `#pad?board=${"RBGLDHR".repeat(6)}&max_steps=5`, PHONE);
  await app.verdict();
  for (const part of [".verdict", ".board", ".caption", ".play"])
    assert.ok(await app.isInView(app.page.locator(part)), part);
});

test("a finger that traces the path is told so", async (t) => {
  const app = await open(t, `${SMALL}&max_steps=8&seconds=600`, PHONE);
  await app.verdict();
  const { path, combo_count } = await app.runCurl();
  await (await drag(app, path)).lift();
  await app.until("You traced the path exactly");
  assert.ok((await app.verdict()).startsWith(`You: ${combo_count} combos in `));
});

test("a quick drag takes in the cells that it passes, but no sealed one", async (t) => {
  const app = await open(t, `${SMALL}&max_steps=8&seconds=600&sealed=03`, PHONE);
  await app.verdict();
  await (
    await drag(app, [
      [0, 0],
      [0, 4],
    ])
  ).lift();
  await app.until(/^0 of at most/);
  await app.page.getByRole("radio", { name: /^Your drag/ }).check();
  assert.equal(await app.verdict(), "0 combos in 2 steps");
  await app.brush("Dark").check();
  await app.cell(1, 1).click();
  assert.match(await app.board(), /^D/);
});

test("the clock ends a drag", async (t) => {
  const app = await open(t, `${SMALL}&seconds=0.3`, PHONE);
  await app.verdict();
  await drag(app, [
    [0, 3],
    [0, 2],
  ]);
  await app.until("Time up: 1 combo in 0.3 s");
});
