import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, usePlayground } from "./playground.js";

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
    assert.match(await app.detail(), solved);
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
  assert.match(await app.errorBeside("Levels"), /^“Levels” is 0, but must be from 1 to 10000\.$/);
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

test("a job is followed and can be canceled after a reload, and stays among the recent ones", async (t) => {
  const app = await open(t, "#sigmar/generate?difficulty=");
  await app.generate({ Levels: "1" });
  await app.field("Levels").fill("10000");
  await app.field("Difficulty").selectOption({ index: 4 });
  await app.button("Generate").click();
  await app.until("of 10,000 levels");
  await app.page.reload();
  await app.until("of 10,000 levels");
  await app.button("Cancel").click();
  await app.until("Canceled after");
  await app.page.getByRole("button", { name: /^1 level, any difficulty/ }).click();
  await app.until(/^1 level$/);
  await app.page.reload();
  await app.until(/^1 level$/);
  assert.equal(await levelCount(app), 1);
});

test("says so when the service no longer keeps a job", async (t) => {
  const app = await open(t, "#lazor/generate");
  await app.generate({ Levels: "1" });
  const [{ id }] = await app.page.evaluate(() => JSON.parse(localStorage.getItem("puzzled.jobs")));
  await fetch(`${app.url}jobs/${id}`, { method: "DELETE" });
  await app.page.reload();
  await app.until("That job is gone");
  assert.equal(await app.page.locator(".recent li").count(), 0);
});

test("a refusal clears the gallery, and stands in view beside the right field", async (t) => {
  const app = await open(t, "#cards/generate", PHONE);
  await app.generate({ Levels: "1" });
  assert.equal(await app.generate({ Columns: "70" }), "Not generated");
  assert.equal(await levelCount(app), 0);
  assert.equal(await app.errorBeside("Columns"), "“Columns” is 70, but must be from 1 to 64.");
  assert.ok(await app.isInView(app.page.locator(".field .error:visible")));

  await app.goTo("#lazor/generate");
  await app.generate({ Refract: "300" });
  assert.equal(await app.errorBeside("Refract"), "“Refract” is 300, but must be from 0 to 256.");
  await app.generate({ Refract: "30" });
  assert.match(await app.group("Blocks to place").locator(".error:visible").textContent(), /33 blocks/);
  assert.equal(await app.page.locator('[aria-invalid="true"]').count(), 0);
});

test("on a phone, a level opens with its answer in view", async (t) => {
  const app = await open(t, "#lazor/generate", PHONE);
  await app.generate({ Levels: "6" });
  await app.page.getByRole("link", { name: "level 6" }).click();
  await app.until("Solved");
  assert.ok(await app.isInView(app.page.locator(".verdict")));
});

test("a deck file that is dropped fills the deck, in JSON or in Python", async (t) => {
  const app = await open(t, "#cards/generate?rows=1&columns=2&difficulty=&count=1");
  await app.paste("see you at 5");
  assert.match(await app.notice(), /not a deck/);
  const json = JSON.stringify(["fox", "owl"].map((name, number) => ({ name, color: "red", number })));
  for (const deck of [json, `# Mine\ndeck = ${json.replaceAll('"', "'")}\n`]) {
    await app.drop("deck.txt", deck);
    await app.page.waitForFunction((text) => document.querySelector("textarea").value === text, deck);
    assert.equal(await app.generate(), "1 level");
    assert.match(await app.download("Download levels.py"), /"fox"/);
  }
});

test("plots a campaign's win rates", async (t) => {
  const app = await open(t, "#cards/generate?rising=true&seed=7");
  await app.page.getByText("A campaign").click();
  await app.button("Fill in an example").click();
  await app.button("Remove stage 3").click();
  assert.equal(await app.generate(), "10 levels");
  const { levels } = (await app.runCurl()).result;
  const outlines = await app.page.locator(".plot path").evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  const heights = outlines.map((d) => [...d.matchAll(/v-([\d.]+)/g)].map(([, height]) => Number(height)));
  const rates = [1, 2].map((n) =>
    levels.filter(({ stage }) => stage === n).map(({ win_rate }) => win_rate / levels[0].win_rate),
  );
  assert.deepEqual(heights, rates);

  await app.group("stage 2").getByLabel("Win rate to (%)").fill("10");
  await app.generate();
  assert.match(await app.group("stage 2").locator(".error:visible").textContent(), /must not be below/);
});

test("makes Lazor levels with the new blocks and wishes", async (t) => {
  const app = await open(t, "#lazor/generate?difficulty=&reflect=1&refract=0&crystal=1&lasers=1&max_barred=50&count=1");
  assert.equal(await app.generate(), "1 level");
  assert.equal((await app.request()).max_barred, 0.5);
  assert.equal(await app.page.locator(".levels .crystal").count(), 1);
});
