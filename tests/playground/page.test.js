import assert from "node:assert/strict";
import { test } from "node:test";
import { isFirefox } from "./browser.js";
import { PHONE, usePlayground } from "./playground.js";

const open = usePlayground();
const VIEWS = ["pad", "2048", "sigmar", "lazor", "cards", "sigmar/generate", "lazor/generate", "cards/generate"];

test("a link keeps its board, whatever else in it cannot be used", async (t) => {
  const board = "RRBRGBGLDHLDHBGHLDGB";
  const parts = {
    "profiles=constructor": "Goals",
    "diagonal=tr": "Diagonal steps",
    "team={": "Team",
    'team={"members":[{"colours":"DL"}]}': "Team",
    "<img src%3Dx>=1": "<img src=x>",
  };
  const app = await open(t, "#cards");
  for (const [part, name] of Object.entries(parts)) {
    await app.goTo("#pad?max_steps=1");
    await app.goTo(`#pad?${part}&board=${board}`);
    assert.ok((await app.notice()).endsWith(`“${name}”.`), part);
    assert.equal(await app.board(), board);
    assert.match(await app.verdict(), /combos/);
  }
  await app.goTo("#chess");
  assert.match(await app.notice(), /names no game/);
});

test("a link's garbled board goes into its box, with the fault", async (t) => {
  const links = {
    "#pad?board=RGB": /^The board has 3 orbs/,
    "#2048?board=2,2,2/4,4": /^Row 2 has 2 cells, but row 1 has 3\.$/,
    "#sigmar?board=%E0%A4%A": /is not a marble/,
    "#lazor?bff=GRID+START%0Ao+o": /GRID STOP/,
  };
  const app = await open(t, "#cards");
  for (const [link, message] of Object.entries(links)) {
    await app.goTo(link);
    assert.equal(await app.verdict(), "Not solved");
    assert.match(await app.text(".field .error:visible"), message);
  }
});

test("every view fits a phone, and has room for a finger", async (t) => {
  const app = await open(t, "#cards", PHONE);
  for (const view of VIEWS) {
    await app.goTo(`#${view}`);
    await (view.includes("generate") ? app.generate({ Levels: "2" }) : app.verdict());
    const faults = await app.page.evaluate(() => {
      for (const foldout of document.querySelectorAll("details")) foldout.open = true;
      const root = document.documentElement;
      const pressable = [...document.querySelectorAll("button, a, select, summary, .pick, .check, input[type=text]")];
      const isSmall = (element) =>
        element.checkVisibility() && Math.min(element.offsetWidth, element.offsetHeight) < 44;
      const overflows = (element) => element.scrollWidth > element.clientWidth;
      const cramped = [root, ...document.querySelectorAll(".levels li, .levels a, .card")].filter(overflows);
      return [...pressable.filter(isSmall), ...cramped].map((element) => element.outerHTML.slice(0, 80));
    });
    assert.deepEqual(faults, [], view);
  }
});

test("the button that opens a file is above the board, on the first screen", async (t) => {
  for (const device of [PHONE, { viewport: { width: 1280, height: 800 } }]) {
    const app = await open(t, "#2048", device);
    for (const game of ["pad", "sigmar", "lazor", "cards"]) {
      await app.goTo(`#${game}`);
      const { y, height } = await app.page.getByRole("button", { name: /^Open a/ }).boundingBox();
      const board = await app.page.locator(".board").boundingBox();
      assert.ok(y + height <= Math.min(board.y, device.viewport.height), game);
    }
  }
});

test("a tap or a drag paints nothing unless a brush is chosen", async (t) => {
  const app = await open(t, "#2048");
  await app.field("Paint tiles").check();
  for (const game of ["2048", "pad", "sigmar", "lazor", "cards"]) {
    await app.goTo(`#${game}`);
    await app.verdict();
    const text = () => app.page.locator("textarea").first().inputValue();
    const before = await text();
    await app.cell(1, 3).click();
    await app.page.getByRole("radio").last().check();
    await app.brush("Nothing").check();
    await app.cell(2, 1).dragTo(app.cell(2, 2));
    assert.equal(await text(), before, game);
  }
});

test("a board is reached, painted and played by keyboard alone", async (t) => {
  const app = await open(t, "#cards");
  const { keyboard } = app.page;
  const focused = () => app.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  async function tabTo(name) {
    for (let presses = 0; presses < 60; presses++) {
      await keyboard.press("Tab");
      if ((await focused()).startsWith(name)) return;
    }
    assert.fail(`Tab does not reach ${name}`);
  }

  await tabTo("Puzzle & Dragons");
  await keyboard.press("Enter");
  await app.until("combos in");
  await tabTo("Row 1, column 1");
  for (const key of ["ArrowDown", "ArrowRight", "Enter", "ArrowRight", "j", "p"]) await keyboard.press(key);
  assert.equal((await app.board()).slice(6, 12), "GDJPHB");
  assert.equal(await focused(), "Row 2, column 5: Heal");
  await app.verdict();
  await tabTo("Next step");
  await keyboard.press("Space");
  assert.match(await app.text(".caption"), /^Step 1 of/);
  await tabTo("Nothing");
  await keyboard.press("ArrowRight");
  assert.equal(await app.text(".palette legend"), "Paint: Fire");
  await app.cell(2, 2).press("Enter");
  assert.equal((await app.board()).slice(6, 12), "GRJPHB");
});

test("no two orbs or marbles differ only in colour", async (t) => {
  const app = await open(t, "#cards");
  for (const [game, count] of Object.entries({ pad: 14, sigmar: 16 })) {
    await app.goTo(`#${game}`);
    const swatches = app.page.locator(".swatch:not(:has(.pointer))");
    const drawings = await swatches.evaluateAll((all) => all.map((swatch) => swatch.innerHTML));
    assert.equal(new Set(drawings.map((drawing) => drawing.replace(/#\w+/g, ""))).size, count);
  }
});

test("follows the system's colour scheme", { skip: isFirefox && "its scheme cannot be emulated" }, async (t) => {
  const app = await open(t, "#cards", { colorScheme: "light" });
  const redness = () => app.page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
  assert.ok((await redness()) > 200);
  await app.page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await redness()) < 50);
});
