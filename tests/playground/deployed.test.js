// As it is deployed: behind the shipped nginx, under a prefix, and with a key.

import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const KEY = "key-for-tests";
const open = usePlayground({ flags: ["--base-path", "/puzzles", "--api-key", KEY], prefix: "/puzzles" });

async function enterKey(app, key) {
  await app.field("Key").fill(key);
  await app.field("Key").press("Enter");
}

test("asks for the key, and keeps it out of links and commands", async (t) => {
  const app = await open(t, "#lazor");
  await enterKey(app, "wrong");
  await app.until("The service refused that key.");
  await enterKey(app, KEY);
  assert.equal(await app.verdict(), "Solved");
  assert.ok((await app.text(".curl")).startsWith(`curl ${app.url}lazor/solve`));
  assert.equal((await app.runCurl({ PUZZLED_API_KEY: KEY })).status, "solved");
  assert.ok((await app.text(".share")).startsWith(`${app.url}#lazor?`));
  assert.ok(!((await app.page.content()) + app.page.url()).includes(KEY));

  await app.page.reload();
  assert.equal(await app.verdict(), "Solved");
  assert.ok(!(await app.page.evaluate(() => JSON.stringify(localStorage))).includes(KEY));
});

test("the key can be given later, remembered and forgotten", async (t) => {
  const app = await open(t, "#cards");
  const isStoredIn = async (place) =>
    (await app.page.evaluate((name) => JSON.stringify(window[name]), place)).includes(KEY);
  await app.button("Cancel").click();
  assert.equal(await app.verdict(), "Not solved");
  await app.button("API key").click();
  await app.field("Remember on this device").check();
  await enterKey(app, KEY);
  await app.until(/^Solved$/);
  assert.ok(await isStoredIn("localStorage"));
  await app.button("API key").click();
  await app.button("Forget").click();
  await app.page.locator("dialog").waitFor({ state: "detached" });
  assert.deepEqual([await isStoredIn("localStorage"), await isStoredIn("sessionStorage")], [false, false]);
});

test("after Cancel, an edit does not ask for the key again, but Solve does", async (t) => {
  const app = await open(t, "#cards");
  await app.button("Cancel").click();
  await app.field("Rule").fill("number");
  assert.equal(await app.verdict(), "Not solved");
  assert.match(await app.reason(), /Press “API key”/);
  assert.equal(await app.page.locator("dialog").count(), 0);
  await app.button("Solve").click();
  await app.field("Key").waitFor();
});

test("a job is followed and downloaded, with every request under the prefix", async (t) => {
  const app = await open(t, "#lazor/generate?count=1");
  const requested = [];
  app.page.on("request", (request) => requested.push(request.url()));
  await app.page.reload();
  await app.button("Generate").click();
  await enterKey(app, KEY);
  assert.match(await app.download("Download levels.bff"), /GRID START/);
  assert.ok(requested.some((url) => url.endsWith("/events")));
  assert.deepEqual(
    requested.filter((url) => !url.startsWith(app.url)),
    [],
  );
  assert.equal(await app.page.getByRole("link", { name: "API docs" }).evaluate((link) => link.href), `${app.url}docs`);
});
