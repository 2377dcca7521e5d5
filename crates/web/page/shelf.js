// The games that this browser keeps. Each tab has its own copy too, so two tabs never undo each other's moves.

/** @import { Kept, View } from "./protocol.d.ts" */
import { counted } from "./dom.js";

/** @typedef {{ id: string, time: number, label: string, link: string, isOver: boolean, kept: Kept }} Shelved */

const [PREFIX, OWN] = ["nply:game:", "nply:tab"];
const MOST_GAMES = 100;

/** This tab's game, as it was last stored. @type {Shelved | null} */
let own = null;

/**
 * The part of an address that holds the position on show.
 * @param {Kept} kept
 * @param {View} view
 */
export function linkTo({ game, variant }, { link }) {
  return `#${new URLSearchParams(Object.entries({ game, variant, ...link }).filter(([, value]) => value))}`;
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @returns {Shelved | null}
 */
function read(storage, key) {
  try {
    const shelved = JSON.parse(window[storage].getItem(key) ?? "null");
    return shelved?.kept ? shelved : null;
  } catch {
    return null;
  }
}

/** The game that this tab had before it was reloaded. */
export const ownGame = () => read("sessionStorage", OWN);

/** The latest first. */
export function shelvedGames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => read("localStorage", key) ?? []).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/**
 * Goes on with a game that was shelved, or with `null` begins another.
 * @param {Shelved | null} shelved
 */
export function takeUp(shelved) {
  own = shelved;
}

/**
 * Throws if the browser refuses.
 * @param {Kept} kept
 * @param {View} view
 */
export function shelve(kept, view) {
  const isSame = (/** @type {Kept | undefined} */ other) => JSON.stringify(other) === JSON.stringify(own?.kept);
  const [isChanged, stored] = [!isSame(kept), own && read("localStorage", PREFIX + own.id)];
  // If another tab has gone on with the same game, both are kept.
  const id = own && (!isChanged || !stored || isSame(stored.kept)) ? own.id : Math.random().toString(36).slice(2);
  const moves = view.list.moves.filter(({ depth, number }) => depth === 0 && number !== null);
  const label = `${view.title}, ${counted(moves.at(-1)?.number ?? 0, "move")}`;
  const isOver = view.mode === "over" || (view.mode !== "play" && (own?.isOver ?? false));
  own = { id, time: Date.now(), label, link: linkTo(kept, view), isOver, kept };
  sessionStorage.setItem(OWN, JSON.stringify(own));
  if (!isChanged || (view.list.moves.length === 0 && !view.link.position && !stored)) return;
  if (!stored || id !== stored.id) {
    for (const old of shelvedGames().slice(MOST_GAMES - 1)) localStorage.removeItem(PREFIX + old.id);
  }
  localStorage.setItem(PREFIX + id, JSON.stringify(own));
}
