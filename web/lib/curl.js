import { TextBody } from "./api.js";

/** @typedef {import("./api.js").Call & {output?: string}} Command */

/** Quotes a word for a POSIX shell. @param {string} word */
const quote = (word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {Command} command @param {boolean} needsKey */
export function curlCommand({ route, body, output }, needsKey) {
  const parts = [`curl ${quote(new URL(route, location.href).href)}`];
  if (needsKey) parts.push('-H "Authorization: Bearer $PUZZLED_API_KEY"');
  if (body instanceof File) parts.push(`--data-binary ${quote(`@${body.name}`)}`);
  else if (body instanceof TextBody) parts.push(`--data-binary ${quote(body.source)}`);
  else if (body) parts.push(`-d ${quote(JSON.stringify(body))}`);
  if (output) parts.push(`-o ${quote(output)}`);
  return parts.join(" \\\n  ");
}
