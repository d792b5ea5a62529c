import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
/** Once the air is gone, the lead is hemmed in by its own partners and the tin. */
const DEADLOCK = `aa${".".repeat(32)}qq${".".repeat(9)}1${".".repeat(9)}2${".".repeat(35)}`;
const marbles = async (app) => (await app.cells()).filter((name) => name !== "Empty");

test("opens on a solved deal, and steps until it is clear", async (t) => {
  const app = await open(t, "#sigmar");
  assert.equal(await app.verdict(), "Solved");
  const [first] = (await app.runCurl()).moves;
  assert.equal((await marbles(app)).length, 55);
  for (const [row, column] of first.cells) {
    assert.match(await app.cell(row + 1, column + 1).getAttribute("aria-label"), /next to go/);
  }
  await app.button("Next step").click();
  assert.equal((await marbles(app)).length, 55 - first.cells.length);
  await app.button("Last step").click();
  assert.deepEqual(await marbles(app), []);
});

test("gives the reason for a painted board that cannot be cleared", async (t) => {
  const app = await open(t, "#sigmar");
  await app.button("Empty board").click();
  await app.brush("Vitae").check();
  await app.cell(6, 6).click();
  assert.equal(await app.verdict(), "No solution");
  assert.match(await app.reason(), /vitae/);
  await app.brush("Mors").check();
  await app.cell(1, 1).click();
  assert.equal(await app.verdict(), "Solved");
  assert.equal(await app.text(".reason"), "");
});

test("keeps the board over a reload, and tells q from Q", async (t) => {
  const app = await open(t, "#sigmar");
  const board = `Qaefwq1${".".repeat(84)}`;
  await app.paste(board);
  await app.page.waitForURL(/board=Qaefwq1\.+%2E$/);
  await app.page.reload();
  assert.equal(await app.board(), board);
});

test("warns of a deal that the game never makes", async (t) => {
  const app = await open(t, "#sigmar");
  // With a salt for the odd one of each, it can still be cleared.
  await app.field("Board as text").fill((await app.board()).replace("f", "w"));
  assert.deepEqual([await app.verdict(), await app.tone()], ["Solved, but not a real deal", "warning"]);
  assert.match(await app.reason(), /never deals 9 water \(8 at most\)/);
});

test("rings the marbles that are stuck, and counts their cells from 1", async (t) => {
  const app = await open(t, `#sigmar?board=${DEADLOCK}`);
  assert.equal(await app.verdict(), "No solution");
  const named = [...(await app.reason()).matchAll(/row \d+, column \d+/g)].map(([place]) => place);
  const ringed = await app.page.locator(".blamed").evaluateAll((all) => all.map((spot) => spot.ariaLabel));
  assert.match(await app.reason(), /deadlocked/);
  assert.deepEqual(
    ringed.map((label) => label.split(":")[0].toLowerCase()),
    named,
  );
  assert.ok(named.length > 0 && ringed.every((label) => !label.includes("Empty")));
});

test("picks a deal from a file that has one to a line, as letters or as a batch's requests", async (t) => {
  const app = await open(t, "#sigmar");
  const deals = ["aa", "ee", "ff"].map((pair) => pair.padEnd(91, "."));
  await app.drop("deals.txt", `\ufeff${deals[0]} \r\n\r\n${JSON.stringify({ board: deals[1] })}\r\n${deals[2]}\r\n`);
  await app.field("Level in the file").waitFor();
  assert.equal(await app.board(), deals[0]);
  await app.field("Level in the file").selectOption("Level 2");
  await app.page.waitForURL(/board=ee\./);
  assert.equal(await app.verdict(), "Solved");
});
