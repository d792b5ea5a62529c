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
  assert.ok((await app.download("Download solution", "solution.bff")).replaceAll(" ", "").includes(grid.join("\n")));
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
  assert.match(await app.errorBeside(TEXT), /line 10/i);
});

test("paints cells, lasers and targets", async (t) => {
  const app = await open(t, `#lazor?bff=${encodeURIComponent(FILE)}`);
  await app.verdict();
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

test("a smaller grid keeps its lasers and targets, on its new edge", async (t) => {
  const app = await open(t, "#lazor");
  await app.field("Columns").selectOption("2");
  assert.match(await app.field(TEXT).inputValue(), /\nL 3 0 -1 1\nP 1 8\nP 4 7\nP 4 3$/);
});

test("a control leaves the text of a faulty file alone", async (t) => {
  const app = await open(t, "#lazor");
  await app.drop("level.bff", FILE.replace("P 6 1", "P 6"));
  await app.errorBeside(TEXT);
  await app.field("Rows").selectOption("2");
  assert.match(await app.notice(), /Mend the text, or press Undo/);
  assert.match(await app.field(TEXT).inputValue(), /^# typed by hand/);
  await app.button("Undo").click();
  assert.equal(await app.verdict(), "Solved");
});

test("a blank level is painted into one with the new blocks", async (t) => {
  const app = await open(t, "#lazor");
  await app.button("Blank level").click();
  assert.deepEqual([await app.verdict(), await app.detail()], ["Not finished yet", "Paint a laser and a target."]);
  await app.field(TEXT).fill(`${await app.field(TEXT).inputValue()}\nD 1`);
  assert.equal(await app.verdict(), "Not finished yet");
  assert.match(await app.download("Download level", "level.bff"), /GRID STOP\nD 1\n$/);
  await app.brush("Fixed portal").check();
  await app.cell(1, 1).click();
  await app.cell(3, 3).click();
  await app.brush("Laser").check();
  await app.button("Point 0, 1: Empty").click();
  await app.brush("Target").check();
  await app.button("Point 8, 5: Empty").click();
  assert.equal(await app.verdict(), "Solved");
  assert.deepEqual([await count(app, ".portal"), await count(app, ".crystal"), await count(app, ".lit")], [2, 1, 1]);
});

test("a player gets hints, for a block to take back and for the next one", async (t) => {
  const app = await open(t, `#lazor?bff=${encodeURIComponent(FILE)}&play=true`);
  assert.equal(await app.detail(), "To place: 2 reflect, 1 refract");
  assert.equal(await count(app, ".block"), 0);
  await app.cell(1, 1).click();
  await app.button("Hint").click();
  assert.deepEqual([await app.verdict(), await app.detail()], ["Take back 1 block", "Row 1, column 1"]);
  await app.button("Start again").click();
  for (let block = 0; block < 3; block++) {
    await app.button("Hint").click();
    await app.page.locator(".hinted").click();
  }
  assert.equal(await app.verdict(), "You solved it");
});

test("picks a level from a file of several, after a reload too", async (t) => {
  const app = await open(t, "#lazor");
  await app.drop("levels.bff", `# Level 1: a\n${FILE}# Level 2: b\n${FILE.replace("A: 2", "A: 3")}`);
  await app.field("Level in the file").waitFor();
  await app.page.reload();
  await app.field("Level in the file").selectOption("Level 2: b");
  await app.page.waitForURL(/A\+3/);
});
