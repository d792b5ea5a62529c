import { html, newId } from "../lib/dom.js";

/**
 * Shows a modal form, and gives the value of the button that closed it, or "" if it was dismissed.
 * @param {string} title @param {import("../lib/dom.js").Child[]} content
 * @returns {Promise<string>}
 */
export function showDialog(title, ...content) {
  const id = newId();
  const form = html("form", { method: "dialog" }, html("h2", { id }, title), ...content);
  const dialog = html("dialog", { "aria-labelledby": id }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

export const cancelButton = () => html("button", { value: "", formnovalidate: true }, "Cancel");
