// What the page says while the service is slow or away.

import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const BAD_GATEWAY = { status: 502, contentType: "text/html", body: "<h1>502 Bad Gateway</h1>" };

test("says plainly that the service is away, and recovers by itself", async (t) => {
  const app = await open(t, "#cards");
  for (const fail of [(route) => route.abort(), (route) => route.fulfill(BAD_GATEWAY)]) {
    await app.verdict();
    await app.page.route("**/solve", fail);
    await app.button("Solve").click();
    assert.equal(await app.verdict(), "Not solved");
    assert.equal(await app.reason(), "The service is not answering; check the connection.");
    await app.page.unroute("**/solve");
    await app.until(/^Solved$/);
    assert.equal(await app.text(".reason"), "");
  }
});

test("a notice about the service goes once it answers", async (t) => {
  const app = await open(t, "#lazor");
  await app.verdict();
  await app.page.route("**/solve?*", (route) => route.fulfill(BAD_GATEWAY));
  await app.button("Download solution").click();
  assert.match(await app.notice(), /not answering/);
  await app.button("Solve").click();
  await app.page.locator(".notice").waitFor({ state: "hidden" });
});

test("the old verdict does not stand while a request hangs, and the wait has an end", async (t) => {
  const app = await open(t, "#sigmar");
  await app.verdict();
  await app.page.route("**/solve", () => {});
  // Time passes ten times as fast.
  await app.page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (work, delay) => setTimeout(work, delay / 10);
  });
  await app.page.evaluate(() => {
    const title = document.querySelector(".verdict strong");
    window.titles = [];
    new MutationObserver(() => window.titles.push(title.textContent)).observe(title, { childList: true });
  });
  await app.button("Empty board").click();
  await app.until("The service is not answering");
  assert.deepEqual((await app.page.evaluate(() => window.titles)).slice(0, 2), ["Solving…", "Not solved"]);
});
