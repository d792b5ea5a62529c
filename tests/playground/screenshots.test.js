import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { isFirefox } from "./browser.js";
import { PHONE, run, usePlayground } from "./playground.js";

const open = usePlayground();
/** Firefox's driver makes no click of a tap. */
const TAP = isFirefox ? "click" : "tap";
const PAD = "RRBRGBGLDHLDHBGHLDGBRGBLDHHDLB";
const SIGMAR = "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.s...e.";

async function blankPicture(app) {
  const url = await app.page.evaluate(() => document.createElement("canvas").toDataURL());
  return { name: "it's <b>mine.png", mimeType: "image/png", buffer: Buffer.from(url.split(",")[1], "base64") };
}

/** Makes the service seem to read this board, whatever the picture. */
function pretendToRead(app, board, uncertain, unmatchable) {
  const cells = [...board].map((_, index) => ({ x: index % 8, y: Math.floor(index / 8), confidence: 1 }));
  return app.page.route("**/detect", (route) =>
    route.fulfill({ json: { board, cells, uncertain, unmatchable, width: 8, height: 8 } }),
  );
}

for (const [game, board] of Object.entries({ pad: PAD, sigmar: SIGMAR })) {
  test(`${game}: the service reads an uploaded screenshot`, async (t) => {
    const app = await open(t, `#${game}`);
    const path = join(app.directory, `${game}.png`);
    await run(process.env.DRAW_BOARD, [game, board, "64", path]);
    await app.choose("Open a screenshot", { name: "shot.png", mimeType: "image/png", buffer: await readFile(path) });
    await app.until("Read from shot.png");
    assert.equal(await app.board(), board);
    assert.notEqual(await app.verdict(), "Not solved");
  });
}

test("the service's refusal of a picture leaves the board alone", async (t) => {
  const app = await open(t, `#pad?board=${PAD}`);
  const picture = await blankPicture(app);
  const [refusal] = await Promise.all([app.page.waitForResponse("**/detect"), app.deliver("drop", picture)]);
  assert.equal(refusal.status(), 422);
  assert.match(await app.text(".screenshot .error"), /^No board of this game [^/`]+ The board is unchanged\.$/);
  assert.equal(await app.board(), PAD);
});

test("a refusal goes beneath the picture that the board is still from", async (t) => {
  const app = await open(t, "#pad");
  const picture = await blankPicture(app);
  await pretendToRead(app, PAD, [[0, 1]]);
  await app.deliver("drop", { ...picture, name: "first.png" });
  await app.until("Read from first.png");
  await app.page.unroute("**/detect");
  await app.deliver("drop", picture);
  await app.until("The board is unchanged");
  assert.match(await app.text(".screenshot"), /^Read from first\.png1 uncertain cell/);
  const box = (selector) => app.page.locator(`.screenshot ${selector}`).boundingBox();
  const [thumbnail, error] = [await box(".crop"), await box(".error")];
  assert.ok(error.y >= thumbnail.y + thumbnail.height);
});

for (const [game, board] of Object.entries({ pad: PAD, sigmar: SIGMAR })) {
  test(`${game}: the verdict warns, and the ring has a dark back, until no cell is uncertain`, async (t) => {
    const app = await open(t, `#${game}`);
    const tone = () => app.page.locator('.verdict[aria-busy="false"]').getAttribute("data-tone");
    await pretendToRead(app, board, [[0, 0]]);
    await app.deliver("drop", await blankPicture(app));
    await app.until("1 uncertain cell");
    assert.equal(await tone(), "warning");
    assert.match(await app.text(".verdict span"), /^1 cell may be misread/);
    const [ring, back] = await app.page
      .locator(".uncertain, .ring-backs rect")
      .evaluateAll((all) =>
        all
          .reverse()
          .map((rect) => ({ at: [rect.x.baseVal.value, rect.y.baseVal.value], ink: getComputedStyle(rect).stroke })),
      );
    assert.deepEqual(back.at, ring.at);
    assert.ok(back.ink.match(/\d+/g).every((channel) => channel < 80));

    await app.cell(1, 1).click();
    await app.page.keyboard.press("Enter");
    await app.until("No cell is in doubt");
    assert.equal(await tone(), "good");
    assert.equal(await app.page.locator(".ring-backs rect").count(), 0);
  });
}

test("uncertain orbs are fixed or confirmed with a tap", async (t) => {
  const app = await open(t, "#pad", PHONE);
  await pretendToRead(app, PAD, [
    [0, 1],
    [4, 5],
  ]);
  await app.deliver("paste", await blankPicture(app));
  await app.until("2 uncertain cells");
  await app.verdict();
  assert.equal(await app.text(".screenshot strong"), "Read from it's <b>mine.png");
  assert.ok((await app.text(".curl")).includes(`--data-binary '@it'\\''s <b>mine.png'`));

  await app.button("Row 1, column 2: Fire, uncertain")[TAP]();
  await app.button("Poison")[TAP]();
  await app.until("1 uncertain cell");
  await app.button("Row 5, column 6: Water, uncertain")[TAP]();
  await app.page.keyboard.press("Enter");
  await app.until("No cell is in doubt");
  assert.equal(await app.board(), `RP${PAD.slice(2)}`);
  assert.equal(await app.page.locator(".uncertain").count(), 0);
});

test("an uncertain marble stays so if its question is dismissed", async (t) => {
  const app = await open(t, "#sigmar");
  await pretendToRead(app, SIGMAR, [[5, 5]]);
  await app.deliver("drop", await blankPicture(app));
  await app.button("Row 6, column 6: Gold, uncertain").click();
  await app.button("Cancel").click();
  assert.equal(await app.page.locator(".uncertain").count(), 1);
  assert.equal(await app.board(), SIGMAR);
});

test("doubts outlive the edit of another letter, a reload, and a double tap", async (t) => {
  const app = await open(t, "#pad", PHONE);
  await pretendToRead(app, PAD, [
    [0, 0],
    [2, 2],
    [4, 5],
  ]);
  await app.deliver("drop", await blankPicture(app));
  await app.until("3 uncertain cells");
  await app.field("Board as text").fill(`DD${PAD.slice(2)}`);
  await app.until("2 uncertain cells");
  await app.page.reload();
  assert.match(await app.detail(), /^2 cells may be misread/);

  // What a second tap would hit, at the moment that the question appears.
  const isHit = await app.cell(3, 3).evaluate((cell) => {
    cell.dispatchEvent(new MouseEvent("click"));
    const { x, y, width, height } = document.querySelector(".choices button").getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2).closest("button") !== null;
  });
  assert.equal(isHit, false);
  await app.button("Jammer").click();
  await app.until("1 uncertain cell");
});

test("kinds that the picture shows crossed out cannot match", async (t) => {
  const app = await open(t, "#pad");
  await pretendToRead(app, PAD, [], "RH");
  await app.deliver("drop", await blankPicture(app));
  await app.until("No cell is in doubt");
  await app.verdict();
  assert.equal((await app.request()).unmatchable, "RH");
  assert.equal(await app.page.locator(".unmatchable").count(), PAD.match(/[RH]/g).length);
});

test("a game with no screenshots says so", async (t) => {
  const app = await open(t, "#lazor");
  await app.deliver("drop", await blankPicture(app));
  assert.match(await app.text(".notice:visible p"), /Pictures are read only for/);
});
