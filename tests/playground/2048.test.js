import assert from "node:assert/strict";
import { test } from "node:test";
import { touch } from "./browser.js";
import { PHONE, usePlayground } from "./playground.js";

const open = usePlayground();
const PAIRS = "#2048?board=2,2,2,2/0,0,0,0/0,0,0,0/8,0,8,16";
const tiles = async (app) => (await app.cells()).map((name) => Number(name) || 0);

test("hints the service's move, and a step makes it", async (t) => {
  const app = await open(t, "#2048");
  const verdict = await app.verdict();
  const answer = await app.runCurl();
  assert.equal(verdict, `Best move: ${answer.move}`);
  assert.match(await app.text(".moves .primary"), new RegExp(`^${answer.move}best$`, "i"));
  await app.button("Step").click();
  await app.until("1 move");
  const slid = answer.board_after.flat();
  const spawned = (await tiles(app)).filter((value, index) => value !== slid[index]);
  assert.match(spawned.join(), /^[24]$/);
});

test("moves by key and by button, and takes moves back", async (t) => {
  const app = await open(t, PAIRS);
  const start = await tiles(app);
  await app.page.keyboard.press("ArrowLeft");
  const left = await tiles(app);
  assert.deepEqual([left[0], left[1], left[12], left[13]], [4, 4, 16, 16]);
  assert.equal(await app.text(".score strong"), "Score 24");
  await app.button("Undo").click();
  assert.deepEqual(await tiles(app), start);
  await app.page.getByRole("button", { name: "Right" }).click();
  assert.deepEqual((await tiles(app)).slice(-2), [16, 16]);
  await app.field("Depth").press("ArrowUp");
  assert.equal(await app.text(".score span"), "1 move");
});

test("moves by swipe on a phone", async (t) => {
  const app = await open(t, PAIRS, PHONE);
  const { x, y } = await app.page.locator(".board").boundingBox();
  const finger = await touch(app.page, { x: x + 100, y: y + 200 });
  await finger.move({ x: x + 110, y: y + 50 });
  await finger.lift();
  await app.until("1 move");
  assert.equal((await tiles(app))[7], 16);
});

test("runs until the game is over", async (t) => {
  const app = await open(t, "#2048?board=8,16,32/64,128,256/512,1024,0");
  await app.button("Let it run").click();
  await app.until("Game over");
  await app.button("Let it run").waitFor();
  assert.ok((await tiles(app)).every(Boolean));
});

test("stops running when the tab is left", async (t) => {
  const app = await open(t, "#2048?depth=1");
  await app.button("Let it run").click();
  await app.until(/^([3-9]|\d\d+) moves$/);
  await app.goTo("#cards");
  await app.goTo("#2048");
  assert.equal(await app.text(".run"), "Let it run");
});

test("paints tiles, hides hints and refuses a bad tile", async (t) => {
  const app = await open(t, PAIRS);
  await app.field("Paint tiles").check();
  await app.brush("512").check();
  await app.cell(2, 3).click();
  assert.equal((await tiles(app))[6], 512);
  await app.field("Show hints").uncheck();
  assert.equal(await app.verdict(), "Your move");
  await app.field("Board as text").fill("2 2 2\n0 3 0\n0 0 0");
  assert.match(await app.errorBeside("Board as text"), /^3 at row 2, column 2 is not a tile/);
  await app.field("Rows").selectOption("5");
  const fresh = await tiles(app);
  assert.deepEqual([fresh.length, fresh.filter(Boolean).length], [20, 2]);
});

test("a reload or Back in a run keeps the game, its score and its way back", async (t) => {
  const app = await open(t, "#2048?depth=1");
  const moves = async () => Number.parseInt(await app.text(".score span"), 10);
  async function leaveAndGoBack() {
    await app.page.getByRole("link", { name: "Cards" }).click();
    await app.button("Open a level file").waitFor();
    await app.page.goBack();
  }
  for (const leave of [() => app.page.reload(), leaveAndGoBack]) {
    const goal = (await moves()) + 3;
    await app.button("Let it run").click();
    await app.page.waitForFunction(
      (n) => Number.parseInt(document.querySelector(".score span").textContent, 10) >= n,
      goal,
    );
    await leave();
    await app.button("Let it run").waitFor();
    assert.ok((await moves()) >= goal);
  }
  const before = await moves();
  assert.notEqual(await app.text(".score strong"), "Score 0");
  await app.button("Undo").click();
  assert.equal(await moves(), before - 1);
});

test("painting a tile keeps the score, and a new game can be undone", async (t) => {
  const app = await open(t, PAIRS);
  await app.page.keyboard.press("ArrowLeft");
  await app.field("Paint tiles").check();
  await app.brush("512").check();
  await app.cell(1, 1).click();
  await app.button("New game").click();
  assert.equal(await app.text(".score strong"), "Score 0");
  await app.button("Undo").click();
  assert.deepEqual([(await tiles(app))[0], await app.text(".score strong")], [512, "Score 24"]);
});

test("Step works after a failed request", async (t) => {
  const app = await open(t, PAIRS);
  await app.verdict();
  await app.page.route("**/solve", (route) => route.fulfill({ status: 500, json: { code: "internal", detail: "" } }), {
    times: 1,
  });
  await app.button("Solve").click();
  assert.equal(await app.verdict(), "Not solved");
  await app.button("Step").click();
  await app.until("1 move");
});

test("names the exact solver on a small board", async (t) => {
  const app = await open(t, "#2048?board=2,2/0,4");
  assert.match(await app.detail(), /^Exact · /);
});

test("reviews the game just played, and keeps the review over a reload", async (t) => {
  const app = await open(t, "#2048?board=0,0,0,0/2,0,0,0/4,8,16,0/256,128,64,32&depth=2");
  await app.button("Review this game").click();
  await app.until("No move has been made");
  const start = await tiles(app);
  await app.page.keyboard.press("ArrowUp");
  await app.page.keyboard.press("ArrowRight");
  await app.button("Review this game").click();
  await app.until(/^Accuracy/);
  await app.page.reload();
  await app.page.getByRole("img", { name: "The value that each move gave up" }).waitFor();
  await app.page.getByRole("link", { name: "Try it again: move 1" }).click();
  await app.until("0 moves");
  assert.deepEqual([await tiles(app), await app.field("Depth").inputValue()], [start, "2"]);
  await app.page.goBack();
  await app.until(/^2 moves$/);
  await app.drop("notes.txt", "my shopping list");
  await app.errorBeside("Board as text");
  assert.equal(await app.text(".score span"), "2 moves");
});
