// Making and finding elements. Text only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} content
 */
export function element(tag, className, ...content) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}

/**
 * @param {string} className
 * @param {(event: MouseEvent) => void} press
 * @param {(Node | string)[]} content
 */
export function button(className, press, ...content) {
  return Object.assign(element("button", className, ...content), { type: "button", onclick: press });
}

/**
 * Adds an SVG element to another.
 * @param {SVGElement} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
export function shape(parent, tag, attributes, text) {
  const made = /** @type {SVGElement} */ (document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  if (text !== undefined) made.textContent = text;
  return parent.appendChild(made);
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * A dot in a side's colour.
 * @param {number} side
 */
export const swatch = (side) => element("i", `swatch ${side ? "second" : "first"}`);

/**
 * `1 node` or `2,010 nodes`.
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Whether a key is for the browser, or for the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isForOthers({ key, target, ctrlKey, metaKey, altKey }) {
  const pressable = ["Enter", " "].includes(key) ? ", button, summary, input" : "";
  const takers = `textarea, select, dialog, input:not([type=checkbox], [type=radio])${pressable}`;
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.closest(takers) !== null);
}
