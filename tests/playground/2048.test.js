import assert from "node:assert/strict";
import { test } from "node:test";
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
  const touch = await app.page.context().newCDPSession(app.page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 100, y: y + 200 }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 110, y: y + 50 }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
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
  assert.match(await app.errorBeside("Board as text"), /"3" is not a tile/);
  await app.field("Size").selectOption("5 × 5");
  const fresh = await tiles(app);
  assert.deepEqual([fresh.length, fresh.filter(Boolean).length], [25, 2]);
});
