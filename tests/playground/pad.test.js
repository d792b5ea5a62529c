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
  await app.button("Next step").click();
  assert.equal(await app.text(".caption"), `Step 1 of ${answer.steps}: ${answer.moves[0]}`);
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
  await app.field("Goal 2").selectOption("Plus");
  await app.field("Orbs").fill("RB");
  await app.button("Raise goal 2").click();
  await app.verdict();
  const command = await app.text(".curl");
  assert.match(
    command,
    /"board":"\w{42}","max_steps":6,"diagonal":true,"profiles":\[{"kind":"plus","orbs":"RB"},{"kind":"combo"}]/,
  );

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

test("shows each error beside its field, until it is mended", async (t) => {
  const app = await open(t, `#pad?board=${SMALL}`);
  await app.field("Max steps").fill("500");
  assert.match(await app.errorBeside("Max steps"), /500/);
  await app.field("Max steps").fill("5");
  await app.field("Board as text").fill("RGB");
  assert.match(await app.errorBeside("Board as text"), /3 orbs/);
  await app.field("Board as text").fill(SMALL);
  await app.button("Add a goal").click();
  await app.field("Orbs").fill("Z");
  assert.match(await app.text(".goals li:nth-child(2) > .error"), /'Z'/);
  await app.button("Remove goal 2").click();
  assert.match(await app.verdict(), /combo/);
  assert.equal(await app.page.locator(".error:visible").count(), 0);
});

test("aborts a request that a newer one supersedes", async (t) => {
  const app = await open(t, `#pad?board=${SMALL}`);
  await app.verdict();
  await app.page.route("**/pad/solve", (route) => route.request().postDataJSON().max_steps === 9 || route.continue());
  const [held] = await Promise.all([app.page.waitForRequest("**/pad/solve"), app.field("Max steps").fill("9")]);
  const [aborted] = await Promise.all([app.page.waitForEvent("requestfailed"), app.field("Max steps").fill("1")]);
  assert.equal(aborted, held);
  assert.match(await app.verdict(), / in 1 step$/);
});
