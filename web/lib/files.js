import { send } from "./api.js";
import { html } from "./dom.js";
import { Problem } from "./problem.js";

/** The service takes no larger body. */
const LARGEST_TEXT = 256 * 1024;

/** @param {File} file */
export const isPicture = (file) => file.type.startsWith("image/") || /\.(png|jpe?g|webp)$/i.test(file.name);

/** Reads UTF-8, or UTF-16 with a byte-order mark, as Windows editors save it. @param {File | string} item */
export async function readText(item) {
  if (typeof item === "string") return item;
  if (isPicture(item)) throw new Problem({ detail: "pictures are read only for Puzzle & Dragons and Sigmar's Garden" });
  if (item.size > LARGEST_TEXT) throw new Problem({ detail: `${item.name} is too large to be a board` });
  const bytes = new Uint8Array(await item.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** Saves an answer as a file. A plain link would not carry the key. @param {import("./curl.js").Command} command */
export async function download(command) {
  const href = URL.createObjectURL(await (await send(command)).blob());
  html("a", { href, download: command.output }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
