import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const NAMES = { R: "Fire", B: "Water", G: "Wood", L: "Light", D: "Dark", H: "Heal", X: "Bomb", ".": "Empty" };
const named = (board) => [...board].map((letter) => NAMES[letter]);
const SMALL = "RRBRGBGLDHLDHBGHLDGB";

test("opens on a solved example, and steps to the boards that the service gives", async (t) => {
  const app = await open(t, "");
  const verdict = await app.verdict();
  const answer = await app.runCurl();
  assert.equal(verdict, `${answer.combo_count} combos in ${answer.steps} steps`);
  assert.deepEqual(await app.cells(), named(answer.board));
  const [row, column] = answer.path[0];
  assert.ok((await app.text(".caption")).startsWith(`Row ${row + 1}, column ${column + 1}, then ${answer.moves[0]} `));
  await app.button("Next step").click();
  assert.ok((await app.text(".caption")).startsWith(`Step 1 of ${answer.steps}, then ${answer.moves[1]} `));
  await app.field("Step").fill(String(answer.steps));
  assert.deepEqual(await app.cells(), named(answer.dragged_board));
  await app.button("Last step").click();
  assert.deepEqual(await app.cells(), named(answer.final_board));
});

test("plays through blasts and cascades to the final board", async (t) => {
  for (const board of ["RRBRGBGLXHLDHBGHLDGB", "XXXRGBGLDHLDHBXHLDGB"]) {
    const app = await open(t, `#pad?board=${board}&max_steps=4`);
    await app.verdict();
    await app.button("Play").click();
    await app.page.waitForFunction(() => document.querySelector(".track input").valueAsNumber > 1);
    await app.button("Play").waitFor();
    assert.deepEqual(await app.cells(), named((await app.runCurl()).final_board));
  }
});

test("paints by click and by dragging, but not in mid-answer", async (t) => {
  const app = await open(t, `#pad?board=${SMALL}`);
  await app.verdict();
  await app.brush("Dark").check();
  await app.button("Last step").click();
  await app.cell(1, 1).click();
  assert.equal(await app.board(), SMALL);
  await app.cell(1, 1).click();
  await app.cell(4, 1).dragTo(app.cell(4, 2));
  await app.verdict();
  assert.equal((await app.runCurl()).board, "DRBRGBGLDHLDHBGDDDGB");
});

test("sends its options, and a link restores them", async (t) => {
  const app = await open(t, "#pad");
  await app.field("Size").selectOption("7 × 6");
  await app.field("Max steps").fill("6");
  await app.field("Diagonal steps").check();
  await app.button("Add a goal").click();
  await app.group("goal 2").getByLabel("Kind").selectOption("Plus");
  for (const orb of ["Fire", "Water"]) await app.group("goal 2").getByLabel(orb).check();
  await app.button("Raise goal 2").click();
  await app.verdict();
  const command = await app.text(".curl");
  const { board, ...options } = await app.request();
  const profiles = [{ kind: "plus", orbs: "RB" }, { kind: "combo" }];
  assert.equal(board.length, 42);
  assert.deepEqual(options, { max_steps: 6, diagonal: true, profiles, hand: {}, tradeoffs: true });

  const link = await app.copy("Copy link");
  const restored = await open(t, new URL(link).hash);
  await restored.verdict();
  assert.equal(await restored.copy("Copy curl"), command);
});

test("takes a pasted dawnglare link", async (t) => {
  const app = await open(t, "#pad");
  await app.paste(`https://pad.dawnglare.com/?height=4&width=5&patt=${SMALL}&replay=0|1`);
  await app.cell(5, 1).waitFor({ state: "detached" });
  assert.deepEqual(await app.cells(), named(SMALL));
});

test("the service reads a link, and one that is pasted into the text takes its place", async (t) => {
  const app = await open(t, "#pad");
  const board = await app.board();
  await app.paste(`https://pad.dawnglare.com/?height=5&width=6&patt=${SMALL}`);
  assert.match(await app.notice(), /nothing has changed\. The link says height=5/);
  assert.equal(await app.board(), board);
  await app.paste(`https://pad.dawnglare.com/?patt=${SMALL}`, app.field("Board as text"));
  await app.cell(5, 1).waitFor({ state: "detached" });
  assert.equal(await app.board(), SMALL);
});

test("shows each error beside its field, until it is mended", async (t) => {
  const app = await open(t, `#pad?board=${SMALL}`);
  await app.field("Max steps").fill("500");
  assert.equal(await app.errorBeside("Max steps"), "“Max steps” is 500, but must be from 1 to 200.");
  await app.field("Max steps").fill("ten");
  await app.verdict();
  assert.match(await app.errorBeside("Max steps"), /^“Max steps” must be a number/);
  await app.field("Max steps").fill("5");
  await app.field("Board as text").fill("RGB");
  assert.match(await app.errorBeside("Board as text"), /3 orbs/);
  await app.field("Board as text").fill(SMALL);
  await app.button("Add a goal").click();
  await app.group("goal 2").getByLabel("Kind").selectOption("Exact size");
  await app.group("goal 2").getByLabel("Orbs in it").fill("1");
  await app.verdict();
  assert.equal(
    await app.group("goal 2").locator(".error:visible").textContent(),
    "“Orbs in it” is 1, but must be from 3 to 42.",
  );
  await app.button("Remove goal 2").click();
  assert.match(await app.verdict(), /combo/);
  assert.equal(await app.page.locator(".error:visible").count(), 0);
});

test("aborts a request that a newer one supersedes", async (t) => {
  const app = await open(t, `#pad?board=${SMALL}`);
  await app.verdict();
  const older = await app.hang("pad/solve");
  await app.field("Max steps").fill("9");
  await older.sent();
  await app.field("Max steps").fill("1");
  assert.ok(await older.isAborted());
  assert.match(await app.verdict(), / in 1 step$/);
});

test("picks a board from a typed list, in which one line has a fault", async (t) => {
  const app = await open(t, "#pad");
  const board = "rhgbdl/gdrlhb/bldrgh/hrbgld/dgrhbr";
  await app.drop("boards.txt", `# Floor 1\n${board.slice(1)}\n${board}\n`);
  await app.field("Level in the file").selectOption("Level 2");
  await app.page.waitForURL(/board=RHGBDLGDRLHB/);
});
