// Nothing that the user has made is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const SMALL = "RRBRGBGLDHLDHBGHLDGB";
const LINK = `#pad?board=${SMALL}&max_steps=5`;

test("a change of size keeps the orbs that fit, and can be undone after a reload", async (t) => {
  const app = await open(t, LINK);
  await app.field("Size").selectOption("6 × 5");
  const larger = await app.board();
  assert.match(larger, /^RRBRG.BGLDH.LDHBG.HLDGB.{7}$/);
  await app.page.reload();
  await app.button("Undo").click();
  assert.equal(await app.board(), SMALL);
  await app.button("Redo").click();
  assert.equal(await app.board(), larger);
  await app.page.keyboard.press("ControlOrMeta+z");
  assert.equal(await app.board(), SMALL);
});

test("stray text that is pasted changes nothing in any game", async (t) => {
  const app = await open(t, "#cards");
  for (const game of ["pad", "2048", "sigmar", "lazor", "cards"]) {
    await app.goTo(`#${game}`);
    const text = () => app.page.locator("textarea").first().inputValue();
    const before = await text();
    await app.paste("see you at six");
    assert.match(await app.notice(), /^That is not a board, so nothing has changed/);
    assert.doesNotMatch(await app.notice(), /curl|--|JSON/);
    assert.equal(await text(), before, game);
  }
});

test("the page's own link, pasted, opens as a link, and can be undone", async (t) => {
  const app = await open(t, "#pad?max_steps=4");
  const example = await app.board();
  await app.goTo("#sigmar");
  await app.paste(app.url + LINK, app.field("Board as text"));
  await app.cell(6, 6).waitFor({ state: "detached" });
  assert.equal(await app.board(), SMALL);
  await app.button("Undo").click();
  assert.deepEqual([await app.board(), await app.field("Max steps").inputValue()], [example, "4"]);
});

test("a board outlives a reload on another tab, and opens in a new window", async (t) => {
  const app = await open(t, LINK);
  await app.goTo("#cards");
  await app.page.reload();
  await app.goTo("#pad");
  assert.equal(await app.board(), SMALL);
  const other = await app.page.context().newPage();
  await other.goto(app.url);
  assert.equal((await other.getByLabel("Board as text").inputValue()).replace(/\s/g, ""), SMALL);
});

test("an edit outlives a slow reload, during which the address catches up with it", async (t) => {
  const app = await open(t, LINK);
  await app.page.route(app.url, async (route) => {
    await setTimeout(1000);
    await route.continue();
  });
  await app.field("Size").selectOption("6 × 5");
  await app.page.reload();
  assert.equal((await app.board()).length, 30);
});

test("text that is half typed outlives a reload", async (t) => {
  const app = await open(t, LINK);
  await app.field("Board as text").fill("RGB");
  await app.page.reload();
  assert.equal(await app.board(), "RGB");
  await app.button("Undo").click();
  assert.equal(await app.board(), SMALL);
});

test("Back returns to the link before", async (t) => {
  const app = await open(t, LINK);
  await app.page.evaluate(() => {
    location.hash = "#pad?max_steps=3";
  });
  await app.cell(5, 1).waitFor();
  await app.page.goBack();
  await app.cell(5, 1).waitFor({ state: "detached" });
  assert.equal(await app.board(), SMALL);
});

test("the page works in a browser that forbids storage", async (t) => {
  const app = await open(t, "#cards");
  await app.page.addInitScript(() => {
    const get = () => {
      throw new Error("forbidden");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await app.goTo(LINK);
  await app.page.reload();
  await app.button("Random board").click();
  await app.button("Undo").click();
  assert.equal(await app.board(), SMALL);
});

test("typing outranks a pasted board that is slow to be read", async (t) => {
  const app = await open(t, LINK);
  const reading = await app.hang("pad/read");
  await app.paste("d".repeat(30));
  await reading.sent();
  await app.field("Board as text").fill("L".repeat(20));
  assert.ok(await reading.isAborted());
  assert.match(await app.verdict(), /^1 combo/);
});

test("an undone link stays undone after a reload", async (t) => {
  const app = await open(t, LINK);
  await app.goTo("#pad?max_steps=3");
  await app.button("Undo").click();
  await app.page.reload();
  assert.equal(await app.board(), SMALL);
});
