import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const ROW = "#cards?level_layout=R1+.+.+B7&free_cards=B3+R3";
const level = async (app) => [await app.field("Layout").inputValue(), await app.field("Free cards").inputValue()];

test("opens solved, and deals the cards one at a time", async (t) => {
  const app = await open(t, "#cards");
  assert.equal(await app.verdict(), "Solved");
  const solution = (await app.runCurl()).solution.flat().map(({ color, number }) => `${color} ${number}`);
  assert.deepEqual(
    (await app.cells()).map((name) => name.replace(", locked", "")),
    solution,
  );
  await app.button("First step").click();
  await app.button("Next step").click();
  assert.equal(await app.page.locator(".hand li").count(), 8);
  assert.equal((await app.cells()).filter((name) => name === "Open slot").length, 8);
});

test("painting keeps a free card for each open slot", async (t) => {
  const app = await open(t, ROW);
  await app.verdict();
  await app.brush("Lock or free a card").check();
  await app.cell(1, 2).click();
  assert.deepEqual(await level(app), ["R1 R3 .  B7", "B3"]);
  await app.cell(1, 1).click();
  assert.deepEqual(await level(app), [".  R3 .  B7", "B3 R1"]);
  await app.verdict();
  await app.brush("No slot").check();
  await app.cell(1, 1).click();
  await app.brush("Locked green card").check();
  await app.field("Number to paint").selectOption("3");
  await app.cell(1, 4).click();
  assert.deepEqual(await level(app), ["#  R3 .  G3", "B3"]);
  assert.equal(await app.verdict(), "Solved");
});

test("shows each error beside its field", async (t) => {
  const app = await open(t, ROW);
  await app.field("Free cards").fill("B3");
  assert.match(await app.errorBeside("Free cards"), /2/);
  await app.field("Layout").fill("[[null,");
  await app.verdict();
  assert.match(await app.errorBeside("Layout"), /JSON/);
});

test("hostile text stays text, on the page, in a link and in a shell", async (t) => {
  const hostile = `<img src=x onerror=alert(1)></svg>'; echo "$(id)" \`id\` \\ ! & #`;
  const card = { color: hostile, [hostile]: hostile, constructor: "x" };
  const app = await open(t, "#cards");
  await app.paste(JSON.stringify({ rule: ["color"], level_layout: [card, null], free_cards: [card] }));
  await app.cell(2, 1).waitFor({ state: "detached" });
  assert.equal(await app.verdict(), "Solved");
  assert.deepEqual((await app.runCurl()).solution, [[card, card]]);

  const restored = await open(t, new URL(await app.copy("Copy link")).hash);
  assert.equal(await restored.verdict(), "Solved");
  assert.ok((await restored.cells())[1].startsWith(hostile));
  await restored.field("Rule").fill("<img src=x>");
  assert.match(await restored.errorBeside("Rule"), /<img/);
  assert.equal(await restored.page.locator("main img").count(), 0);
});

test("a slot that is painted away and back gets its card back", async (t) => {
  const app = await open(t, ROW);
  await app.verdict();
  await app.brush("No slot").check();
  await app.cell(1, 2).click();
  assert.deepEqual(await level(app), ["R1 #  .  B7", "B3"]);
  await app.brush("Open slot").check();
  await app.cell(1, 2).click();
  assert.deepEqual(await level(app), ["R1 .  .  B7", "B3 R3"]);
});

test("a player gets hints, for a card to take back and for the next one", async (t) => {
  const app = await open(t, `${ROW}&play=true`);
  assert.deepEqual([await app.verdict(), await app.detail()], ["Your move", "2 cards in hand"]);
  await app.brush("blue 3").check();
  await app.cell(1, 2).click();
  assert.equal(await app.detail(), "The ringed cards do not match.");
  await app.button("Hint").click();
  assert.deepEqual([await app.verdict(), await app.detail()], ["Take back 1 card", "Row 1, column 2"]);
  await app.cell(1, 2).click();
  for (let card = 0; card < 2; card++) {
    await app.button("Hint").click();
    await app.page.locator(".hinted").click();
  }
  assert.equal(await app.verdict(), "You solved it");
});

test("picks a level from a file of Python literals, whose first level has a fault", async (t) => {
  const app = await open(t, "#cards");
  const part = (n) =>
    `# Level ${n}: easy\r\nrule = 'color'\r\nfree_cards = ['R${n}']\r\nlevel_layout = ['R9', None]\r\n`;
  await app.drop("levels.py", part(1).replace("None", "None, None") + part(2));
  assert.match(await app.notice(), /“Free cards” has 1 card, but “Layout” has 2 open slots/);
  await app.field("Level in the file").selectOption("Level 2: easy");
  await app
    .cell(1, 2)
    .and(app.page.getByLabel(/red 2$/))
    .waitFor();
  assert.deepEqual(await level(app), ["R9 .", "R2"]);
});
