import { html, newId } from "../lib/dom.js";

/** The second tap of a double tap comes within this time, and must not press what has just appeared. */
const DOUBLE_TAP_MS = 500;

/**
 * Shows a modal form, and gives the value of the button that closed it, or "" if it was dismissed.
 * @param {string} title @param {import("../lib/dom.js").Child[]} content
 * @returns {Promise<string>}
 */
export function showDialog(title, ...content) {
  const id = newId();
  const form = html("form", { method: "dialog", class: "opening" }, html("h2", { id }, title), ...content);
  const dialog = html("dialog", { "aria-labelledby": id }, form);
  document.body.append(dialog);
  dialog.showModal();
  setTimeout(() => form.classList.remove("opening"), DOUBLE_TAP_MS);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

export const cancelButton = () => html("button", { value: "", formnovalidate: true }, "Cancel");
