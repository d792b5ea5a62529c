import { apiKey } from "../lib/api-key.js";
import { curlCommand } from "../lib/curl.js";
import { button, html } from "../lib/dom.js";
import { keepInAddress, linkTo } from "../lib/link.js";
import { actions, card } from "./layout.js";

/** @import { Command } from "../lib/curl.js" */

/** @param {string} label @param {HTMLElement} source */
function copyButton(label, source) {
  const element = button(label, async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
    } catch {
      // Over plain HTTP, as on a home network, browsers withhold the clipboard API.
      getSelection()?.selectAllChildren(source);
      copied = document.execCommand("copy");
    }
    element.textContent = copied ? "Copied" : "Selected";
    setTimeout(() => element.replaceChildren(label), 1500);
  });
  element.ariaLive = "polite";
  return element;
}

/** Shows a view's requests as curl commands, and its link. */
export class RequestPanel {
  #path;
  /** @type {Command[]} */
  #commands = [];
  #curl = html("pre", { class: "curl", tabindex: 0, role: "group", "aria-label": "curl command" });
  #link = html("a", { class: "share" });

  /** @param {string} path The view's name in links. */
  constructor(path) {
    this.#path = path;
    this.element = card(
      "Use it elsewhere",
      this.#curl,
      actions(copyButton("Copy curl", this.#curl), copyButton("Copy link", this.#link)),
      this.#link,
    );
    apiKey.onChange(() => this.showCommands(...this.#commands));
  }

  /** @param {Command[]} commands */
  showCommands(...commands) {
    this.#commands = commands;
    this.#curl.textContent = commands.map((command) => curlCommand(command, apiKey.isNeeded())).join("\n\n");
  }

  /** @param {string | undefined} query With none, the last good link stays. */
  showLink(query) {
    if (query === undefined) return;
    const link = linkTo(this.#path, query);
    this.#link.href = link;
    this.#link.textContent = link;
    if (this.element.isConnected) keepInAddress(link);
  }
}
