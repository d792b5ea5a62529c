// Builds elements. Strings become text nodes, so nothing that a user wrote is ever read as markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function, as in `onclick`, is added as a listener.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {{x: number, y: number}} point @param {Attributes} attributes @param {Child[]} children */
export const groupAt = ({ x, y }, attributes, ...children) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, ...children);

/** @param {string} label @param {() => unknown} onclick @param {Attributes} attributes */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

let idCount = 0;
export const newId = () => `id-${++idCount}`;

/** Whether keys and pastes aimed at this target are its own. @param {EventTarget | null} target */
export const takesTyping = (target) =>
  target instanceof Element && target.closest("dialog, textarea, select, input[type=text]") !== null;
