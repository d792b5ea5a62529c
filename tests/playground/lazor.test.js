import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const TEXT = "Level as a .bff file";
const FILE =
  "# typed by hand\r\ngrid start\r\nooo\r\no\to o\r\nO O X\r\nGRID STOP\r\nA: 2\r\nc 1\r\nL 0, 1, +1, 1\r\nP 6 1\r\nP 1 0\r\n";
const count = (app, selector) => app.page.locator(`.board ${selector}`).count();

test("opens solved, replays the blocks and beams, and saves the solution", async (t) => {
  const app = await open(t, "#lazor");
  assert.equal(await app.verdict(), "Solved");
  assert.deepEqual([await count(app, ".block"), await count(app, ".lit")], [6, 3]);
  await app.button("First step").click();
  await app.button("Next step").click();
  assert.deepEqual([await count(app, ".block"), await count(app, ".lit")], [1, 0]);
  const { grid } = await app.runCurl();
  assert.ok((await app.download("Download solution")).replaceAll(" ", "").includes(grid.join("\n")));
});

test("takes a UTF-16 file dropped on another tab", async (t) => {
  const app = await open(t, "#cards");
  await app.deliver("drop", { name: "level.bff", buffer: Buffer.from(`\ufeff${FILE}`, "utf16le") });
  await app.until("Targets lit: 2 of 2");
  assert.equal(await app.text("h2"), "Lazor");
  assert.deepEqual([await count(app, ".block"), await count(app, ".laser")], [3, 1]);
});

test("names the faulty line of a chosen file", async (t) => {
  const app = await open(t, "#lazor");
  const buffer = Buffer.from(FILE.replace("P 6 1", "P 6"));
  await app.choose("Open a .bff file", { name: "level.bff", mimeType: "text/plain", buffer });
  assert.match(await app.errorBeside(TEXT), /line 10/);
});

test("paints cells, lasers and targets", async (t) => {
  const app = await open(t, `#lazor?bff=${encodeURIComponent(FILE)}`);
  await app.field("Rows").selectOption("2");
  await app.field("Refract").and(app.page.getByRole("textbox")).fill("0");
  await app.brush("Fixed opaque").check();
  await app.cell(2, 3).click();
  await app.brush("Target").check();
  await app.button("Point 1, 0: Target").click();
  await app.button("Point 3, 4: Empty").click();
  await app.brush("Laser").check();
  await app.button("Point 0, 1: Laser down right").click();
  const painted = "GRID START\no o o\no o B\nGRID STOP\nA 2\nL 0 1 -1 1\nP 6 1\nP 3 4";
  assert.equal(await app.field(TEXT).inputValue(), painted);
  assert.equal(await app.verdict(), "No solution");
});
