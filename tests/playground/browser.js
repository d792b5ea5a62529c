// The browser that BROWSER names, and what must be done differently in each.

import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.BROWSER === "firefox";
const DOWNLOAD_PATIENCE_MS = 90_000;

/** Firefox is the system's own build, which is driven through WebDriver BiDi. */
export function launch(downloads) {
  if (!isFirefox) {
    return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  }
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX,
    downloadsPath: downloads,
    firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
  });
}

/** The text of the file that `press` saves. Firefox reports no download, so its folder is watched. */
export async function downloaded(page, press, folder, name) {
  if (!isFirefox) {
    const [download] = await Promise.all([page.waitForEvent("download"), press()]);
    return readFile(await download.path(), "utf8");
  }
  const path = join(folder, name);
  await rm(path, { force: true });
  await press();
  for (const end = Date.now() + DOWNLOAD_PATIENCE_MS; Date.now() < end; await setTimeout(100)) {
    const text = await readFile(path, "utf8").catch(() => "");
    if (text) return text;
  }
  throw new Error(`${name} was not saved`);
}

/** Puts a finger down, or in Firefox the mouse's button. Gives the ways to move it and to lift it. */
export async function touch(page, point) {
  if (isFirefox) {
    await page.mouse.move(point.x, point.y);
    await page.mouse.down();
    return { move: ({ x, y }) => page.mouse.move(x, y), lift: () => page.mouse.up() };
  }
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", point);
  return { move: (to) => send("touchMove", to), lift: () => send("touchEnd") };
}
