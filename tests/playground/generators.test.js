import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const levelCount = (app) => app.page.locator(".levels li").count();

const GAMES = [
  { game: "cards", file: "levels.py", level: /^free_cards = /gm, solved: /^[23] solutions/ },
  { game: "lazor", file: "levels.bff", level: /^GRID START/gm, solved: /^[23] solutions/ },
  { game: "sigmar", file: "deals.txt", level: /^# \w+ \d/gm, solved: /^28 moves/ },
];

for (const { game, file, level, solved } of GAMES) {
  test(`${game}: generates, downloads, and opens a level in the solver`, async (t) => {
    const app = await open(t, `#${game}/generate`);
    assert.equal(await app.generate({ Levels: "2", Seed: "7" }), "2 levels");
    assert.equal((await app.download(`Download ${file}`)).match(level).length, 2);
    const { result } = await app.runCurl();
    assert.deepEqual([result.seed, result.levels.length], [7, 2]);

    await app.page.getByRole("link", { name: "level 2" }).click();
    await app.until("Solved");
    assert.match(await app.text(".verdict span"), solved);
    await app.page.goBack();
    await app.button("Generate").waitFor();
    assert.equal(await levelCount(app), 2);
  });
}

test("shows progress, and a canceled job keeps its levels", async (t) => {
  const app = await open(t, "#sigmar/generate?count=10000&difficulty=");
  await app.button("Generate").click();
  await app.page.waitForFunction(() => document.querySelector("progress").value > 12);
  assert.match(await app.text(".verdict span"), /of 10,000 levels/);
  await app.button("Cancel").click();
  await app.until("Canceled after");
  assert.equal(await levelCount(app), 12);
  await app.button("Show more").click();
  assert.ok((await levelCount(app)) > 12);
  assert.match(await app.download("Download deals.txt"), /canceled/i);
});

test("blames the wish that is refused, or that cannot hold", async (t) => {
  const app = await open(t, "#cards/generate?difficulty=easy");
  assert.equal(await app.generate({ Levels: "0" }), "Not generated");
  assert.match(await app.errorBeside("Levels"), /count/);
  assert.equal(await app.generate({ Levels: "1", Rows: "1", Columns: "2" }), "Failed after 0 levels");
  assert.match(await app.errorBeside("Difficulty"), /16 solutions/);
  await app.goTo("#lazor/generate");
  await app.generate({ Columns: "50" });
  assert.match(await app.errorBeside("Columns"), /50/);
});

test("opens the event stream again when it is lost", async (t) => {
  const app = await open(t, "#lazor/generate");
  await app.page.route("**/events", (route) => route.abort(), { times: 1 });
  await app.page.route("**/events", (route) => route.fulfill({ body: ":\n\n" }), { times: 1 });
  assert.equal(await app.generate({ Levels: "1" }), "1 level");
});
