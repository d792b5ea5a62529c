import { send } from "./api.js";
import { html } from "./dom.js";
import { Problem } from "./problem.js";

/** A file of levels is kept in the browser's storage, which has little more room than this. */
const LARGEST_TEXT = 2 << 20;

/** @param {File} file */
export const isPicture = (file) => file.type.startsWith("image/") || /\.(png|jpe?g|webp|gif|bmp)$/i.test(file.name);

/** Reads UTF-8, or UTF-16 with a byte-order mark, as Windows editors save it. @param {File | string} item */
export async function readText(item) {
  if (typeof item === "string") return item;
  if (isPicture(item)) throw new Problem({ detail: "pictures are read only for Puzzle & Dragons and Sigmar's Garden" });
  if (item.size > LARGEST_TEXT)
    throw new Problem({ detail: `${item.name} is too large; a file of levels may have 2 MB` });
  const bytes = new Uint8Array(await item.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {Blob} content @param {string | undefined} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves an answer as a file. A plain link would not carry the key. @param {import("./curl.js").Command} command */
export async function download(command) {
  saveFile(await (await send({ ...command, isStream: true })).blob(), command.output);
}
