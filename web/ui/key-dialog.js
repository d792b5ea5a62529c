import { apiKey } from "../lib/api-key.js";
import { html } from "../lib/dom.js";
import { cancelButton, showDialog } from "./dialog.js";

/** Requests that are refused together share one dialog. @type {Promise<boolean> | undefined} */
let pending;
let isDeclined = false;

/** @param {string} reason */
async function ask(reason) {
  const key = html("input", {
    type: "password",
    autocomplete: "off",
    required: true,
    pattern: "[ -~]+",
    title: "ASCII letters, digits and punctuation",
  });
  key.value = apiKey.get();
  const remember = html("input", { type: "checkbox", checked: apiKey.isRemembered() });
  const choice = await showDialog(
    "API key",
    html("p", {}, reason),
    html("label", { class: "field" }, html("span", { class: "label" }, "Key"), key),
    html("label", { class: "check" }, remember, "Remember on this device"),
    html("p", { class: "hint" }, "The key stays in this browser. It is never put into a link or a command."),
    html(
      "div",
      { class: "actions" },
      html("button", { class: "primary", value: "save" }, "Save"),
      apiKey.get() && html("button", { value: "forget", formnovalidate: true }, "Forget"),
      cancelButton(),
    ),
  );
  if (choice) apiKey.set(choice === "save" ? key.value.trim() : "", remember.checked);
  isDeclined = choice !== "save";
  return !isDeclined;
}

/** Tells whether a key was saved. */
export function askForKey(reason = "Only a service that was started with keys needs one.") {
  pending ??= ask(reason).finally(() => {
    pending = undefined;
  });
  return pending;
}

/** For a refused request. Once the user has said no, it does not interrupt them again. @param {string} reason */
export const demandKey = async (reason) => !isDeclined && askForKey(reason);

/** For when the user has asked outright for something that may need the key. */
export function allowKeyDemand() {
  isDeclined = false;
}
