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
