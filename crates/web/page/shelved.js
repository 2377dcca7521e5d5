// One kept game: telling it from other data, and comparing two versions of it.

/** @import { Shelved } from "./protocol.d.ts" */

/** What changes in a saved game though nothing is lost: move numbers and results. */
const PASSING = /^(\d+\.+|\*|[01]-[01]|1\/2-1\/2)$/;

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);

/**
 * It may come from any file, so all that the page itself reads is checked. The engine checks the rest.
 * @param {unknown} data
 * @returns {data is Shelved}
 */
export function isShelved(data) {
  const { id, time, label, kept, drafts = [] } = /** @type {Partial<Shelved>} */ (data ?? {});
  const isTexts = (/** @type {unknown} */ list) => Array.isArray(list) && list.every((it) => typeof it === "string");
  return (
    isTexts([id, label, kept?.game, kept?.record]) &&
    /^[a-z\d]{1,32}$/.test(id ?? "") &&
    Number.isFinite(time) &&
    isTexts(kept?.undone ?? []) &&
    Array.isArray(drafts) &&
    drafts.every((draft) => isTexts(draft?.line) && typeof draft.text === "string")
  );
}

/**
 * @param {Shelved} one
 * @param {Shelved} other
 */
export function isSame(one, other) {
  // The server's copy has its keys in another order.
  const sorted = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    value?.constructor === Object ? Object.entries(value).sort(([a], [b]) => a.localeCompare(b)) : value;
  const content = (/** @type {Shelved} */ { kept, drafts = [] }) => JSON.stringify([kept, drafts], sorted);
  return content(one) === content(other);
}

/**
 * Whether `game` holds every move and every word of `other`, in their order.
 * @param {Shelved} game
 * @param {Shelved} other
 */
export function covers(game, other) {
  const wanted = wordsOf(other);
  let found = 0;
  for (const word of wordsOf(game)) if (word === wanted[found]) found++;
  return found === wanted.length;
}

/**
 * Those after the tags, and the moves that redo would bring back.
 * @param {Shelved} game
 */
function wordsOf({ kept: { record = "", undone = [] } }) {
  const words = [record.slice(record.indexOf("\n\n")), ...undone].join(" ").match(/[^\s(){}!?]+/g) ?? [];
  return words.filter((word) => !PASSING.test(word));
}
