// The ways a board comes in from outside: pasted, dropped or chosen as a file.

import { button, html, takesTyping } from "../lib/dom.js";
import { notice } from "./notice.js";

/** @typedef {(item: File | string) => Promise<void> | undefined} Take */

/**
 * A link stands for a whole board, so it is not put into the middle of another.
 * @param {string} text @param {EventTarget | null} target
 */
const isLinkToBoard = (text, target) =>
  target instanceof HTMLTextAreaElement && /^\s*\S*(?:[?&]patt=|#\w+(?:\/\w+)?\?\w+=)\S*\s*$/i.test(text);

/** Reports it if a board cannot be taken in. @param {() => unknown} take */
export async function tryToTake(take) {
  notice.hide();
  try {
    await take();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) notice.report(error);
  }
}

/** @param {Take} take */
export function listenForImports(take) {
  /** @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    const text = data?.getData("text/plain") ?? "";
    const isTyped = takesTyping(event.target) && !isLinkToBoard(text, event.target);
    const item = data?.files[0] ?? (isTyped ? "" : text);
    if (!item) return;
    event.preventDefault();
    tryToTake(() => take(item));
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
    if (file) tryToTake(() => take(file));
  });
  return html(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}
