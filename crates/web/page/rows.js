// A list of games that may be long, with a field to search it.

import { element } from "./dom.js";

/** The most that are in the document at once. */
const MOST_ROWS = 200;

/**
 * Shows the items whose text has every word of the `filter`, now and whenever that changes.
 * @template Item
 * @param {HTMLElement} list
 * @param {HTMLInputElement} filter
 * @param {Item[]} items
 * @param {(item: Item) => string} textOf
 * @param {(item: Item) => HTMLElement} draw
 */
export function drawRows(list, filter, items, textOf, draw) {
  const show = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const found = items.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word)));
    list.replaceChildren(...found.slice(0, MOST_ROWS).map(draw));
    if (found.length === 0) list.append(element("small", "", "No game has those words."));
    if (found.length > MOST_ROWS) list.append(element("small", "", `Search to see others than these ${MOST_ROWS}.`));
  };
  filter.oninput = show;
  show();
}
