// The ways a board comes in from outside: pasted, dropped or chosen as a file.

import { button, html, takesTyping } from "../lib/dom.js";
import { messageOf } from "../lib/problem.js";
import { notice } from "./notice.js";

/** @typedef {(item: File | string) => Promise<void> | undefined} Take */

/** @param {Take} take @param {File | string} item */
async function hand(take, item) {
  notice.hide();
  try {
    await take(item);
  } catch (error) {
    notice.show(messageOf(error));
  }
}

/** @param {Take} take */
export function listenForImports(take) {
  /** @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    const item = data?.files[0] ?? (takesTyping(event.target) ? "" : data?.getData("text/plain"));
    if (!item) return;
    event.preventDefault();
    hand(take, item);
  }

  const { classList } = document.body;
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.toggle("dropping", Boolean(event.dataTransfer?.types.includes("Files")));
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    receive(event, event.dataTransfer);
  });
}

/** @param {string} label @param {Take} take @param {string} [accept] */
export function fileButton(label, take, accept) {
  const input = html("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Or choosing the same file again would not count as a change.
    input.value = "";
    if (file) hand(take, file);
  });
  return html(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}
