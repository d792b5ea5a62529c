// Drives the playground as a user would, in one browser for each test file.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, before } from "node:test";
import { promisify } from "node:util";
import { downloaded, launch } from "./browser.js";
import { startNginx, startService } from "./service.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const run = promisify(execFile);

/** Gives `open(test, hash, contextOptions)`. A test fails if its page throws or breaks the security policy. */
export function usePlayground({ flags = [], prefix } = {}) {
  let service;
  let proxy;
  let browser;
  before(async () => {
    service = await startService(flags);
    proxy = prefix && (await startNginx(service, prefix));
    browser = await launch(service.directory);
  });
  after(async () => {
    await browser?.close();
    proxy?.stop();
    await service?.stop();
  });

  return async (test, hash, options = {}) => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    // Only a bound on a hang: a debug build on a busy machine is slow.
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 90_000));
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
  group = (name) => this.page.getByRole("group", { name, exact: true });
  brush = (name) => this.page.getByRole("radio", { name, exact: true });
  cell = (row, column) => this.page.getByRole("button", { name: `Row ${row}, column ${column}:` });
  text = (selector) => this.page.locator(selector).textContent();
  until = (text) => this.page.getByText(text).first().waitFor();

  /** What each cell holds, as a screen reader would say it. */
  cells = () =>
    this.page.locator(".spots rect").evaluateAll((spots) => spots.map((spot) => spot.ariaLabel.split(": ")[1]));

  /** The headline, once no answer is awaited. */
  verdict = () => this.#settled.locator("strong").textContent();
  detail = () => this.#settled.locator("span").textContent();
  tone = () => this.#settled.getAttribute("data-tone");
  reason = () => this.page.locator(".reason:visible").first().textContent();
  notice = () => this.text(".notice:visible p");

  get #settled() {
    return this.page.locator(".verdict").first().and(this.page.locator('[aria-busy="false"]'));
  }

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

  async paste(text, target = this.page.locator("h1")) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await target.click();
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Sends a file by `drop` or by `paste`. */
  async deliver(how, { name, mimeType = "", buffer }) {
    await this.page.evaluate(
      ([kind, fileName, type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], fileName, { type }));
        // Firefox drops the files that are given to an event's constructor.
        const event = new Event(kind, { bubbles: true, cancelable: true });
        document.body.dispatchEvent(Object.assign(event, { dataTransfer: data, clipboardData: data }));
      },
      [how, name, mimeType, [...buffer]],
    );
  }

  /** Makes the next request to a route hang until the page aborts it. */
  async hang(route) {
    await this.page.evaluate((wanted) => {
      const { fetch } = window;
      window.fetch = (url, options) => {
        if (url !== wanted) return fetch(url, options);
        window.fetch = fetch;
        window.hanging = options.signal;
        return new Promise((_, reject) => options.signal.addEventListener("abort", reject));
      };
    }, route);
    return {
      sent: () => this.page.waitForFunction(() => window.hanging),
      isAborted: () => this.page.evaluate(() => window.hanging.aborted),
    };
  }

  drop = (name, text) => this.deliver("drop", { name, buffer: Buffer.from(text) });

  async choose(label, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(label).click()]);
    await chooser.setFiles(file);
  }

  download(label, name = label.replace("Download ", "")) {
    return downloaded(this.page, () => this.button(label).click(), this.directory, name);
  }

  /** The request that the command on show sends. */
  async request() {
    return JSON.parse((await this.text(".curl")).match(/-d '(.*)'$/)[1]);
  }

  /** Whether the whole element is on the screen as it is scrolled now. */
  async isInView(locator) {
    const { y, height } = await locator.boundingBox();
    return y >= -1 && y + height <= this.page.viewportSize().height + 1;
  }

  async centreOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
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
