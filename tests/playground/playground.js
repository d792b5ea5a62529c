// Drives the playground as a user would, in one browser for each test file.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, before } from "node:test";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { startProxy, startService } from "./service.js";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const run = promisify(execFile);

/** Gives `open(test, hash, contextOptions)`. A test fails if its page throws or breaks the security policy. */
export function usePlayground({ flags = [], prefix } = {}) {
  let service;
  let proxy;
  let browser;
  before(async () => {
    service = await startService(flags);
    proxy = prefix && (await startProxy(service.url, prefix));
    browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    });
  });
  after(async () => {
    await browser?.close();
    proxy?.stop();
    await service?.stop();
  });

  return async (test, hash, options = {}) => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    // Only a bound on a hang: a debug build on a busy machine is slow.
    context.setDefaultTimeout(90_000);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy|attribute/.test(message.text()) && faults.push(message.text()),
    );
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    const playground = new Playground(page, (proxy ?? service).url, service.directory);
    await page.goto(playground.url + hash);
    return playground;
  };
}

class Playground {
  constructor(page, url, directory) {
    Object.assign(this, { page, url, directory });
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (label) => this.page.getByLabel(label, { exact: true });
  brush = (name) => this.page.getByRole("radio", { name, exact: true });
  cell = (row, column) => this.page.getByRole("button", { name: `Row ${row}, column ${column}:` });
  text = (selector) => this.page.locator(selector).textContent();
  until = (text) => this.page.getByText(text).first().waitFor();

  /** What each cell holds, as a screen reader would say it. */
  cells = () =>
    this.page.locator(".spots rect").evaluateAll((spots) => spots.map((spot) => spot.ariaLabel.split(": ")[1]));

  /** The headline, once no answer is awaited. */
  verdict = () => this.text('.verdict[aria-busy="false"] strong');

  async board() {
    return (await this.field("Board as text").inputValue()).replace(/\s/g, "");
  }

  /** The error that a field names as its description. */
  async errorBeside(label) {
    const [id] = (await this.field(label).getAttribute("aria-describedby")).split(" ");
    return this.text(`#${id}:visible`);
  }

  /** Follows a link within the page, and waits for the page to act on it. */
  async goTo(hash) {
    await this.page.evaluate(async (target) => {
      const changed = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      // A link to the address that the page already has would raise no event.
      history.replaceState(null, "", location.pathname);
      location.hash = target;
      await changed;
    }, hash);
  }

  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.locator("h2").click();
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Sends a file by `drop` or by `paste`. */
  async deliver(how, { name, mimeType = "", buffer }) {
    await this.page.evaluate(
      ([kind, fileName, type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], fileName, { type }));
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(kind === "drop" ? new DragEvent(kind, init) : new ClipboardEvent(kind, init));
      },
      [how, name, mimeType, [...buffer]],
    );
  }

  async choose(label, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(label).click()]);
    await chooser.setFiles(file);
  }

  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(label).click()]);
    return readFile(await download.path(), "utf8");
  }

  async copy(label) {
    await this.button(label).click();
    await this.until("Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Runs the command on show in a real shell, and gives its answer. */
  async runCurl(variables = {}) {
    const env = { ...process.env, no_proxy: "127.0.0.1", ...variables };
    const { stdout } = await run("sh", ["-c", await this.text(".curl")], { env, cwd: this.directory });
    return JSON.parse(stdout);
  }

  async generate(values = {}) {
    for (const [label, value] of Object.entries(values)) await this.field(label).fill(value);
    await this.button("Generate").click();
    await this.page.locator("button.primary:not([aria-disabled])").waitFor();
    return this.verdict();
  }
}
