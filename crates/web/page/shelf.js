// The games that are kept: in this browser's storage and, where there is a server, as copies in its folder.

/** @import { Copies, Deleted, Shelved } from "./protocol.d.ts" */
import { byId } from "./dom.js";
import { covers, isSame, isShelved, newId } from "./shelved.js";

const PREFIX = "nply:game:";

/** The games that the browser has refused to store. @type {Map<string, Shelved>} */
const unstored = new Map();
/** The ids of those among them that have no copy either. @type {Set<string>} */
const endangered = new Set();
/** What has yet to be copied, by its id. @type {Map<string, Shelved | Deleted>} */
const uncopied = new Map();
/** @type {Copies | undefined} */
let copies;
let copying = Promise.resolve();

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function readStored(storage, key) {
  try {
    /** @type {unknown} */
    const found = JSON.parse(window[storage].getItem(key) ?? "null");
    return isShelved(found) ? found : null;
  } catch {
    return null;
  }
}

/** @param {string} id */
export const shelvedGame = (id) => unstored.get(id) ?? readStored("localStorage", PREFIX + id);

/** The latest first. */
export function shelvedGames() {
  const ids = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) ids.add(key.slice(PREFIX.length));
  } catch {
    // The browser allows this page no storage.
  }
  return [...ids].flatMap((id) => shelvedGame(id) ?? []).sort((a, b) => b.time - a.time);
}

/**
 * No game is ever dropped to make room for another.
 * @param {Shelved} game
 */
export function shelve(game) {
  store(game);
  copy(game);
}

/** @param {string} id */
export function unshelve(id) {
  forget(id);
  for (const game of [...unstored.values()]) store(game);
  copy({ id, time: Date.now(), isDeleted: true });
}

/**
 * Takes in a game from elsewhere. Of two versions that each hold something of their own, both stay.
 * @param {Shelved} game
 */
export function merge(game) {
  const here = shelvedGame(game.id);
  if (!here) return shelve(game);
  if (isSame(here, game)) return;
  const [older, newer] = here.time < game.time ? [here, game] : [game, here];
  const isKept = covers(newer, older) || shelvedGames().some((it) => it.id !== game.id && isSame(it, older));
  if (!isKept) shelve({ ...older, id: newId() });
  shelve(newer);
}

/**
 * Makes the browser's games and the server's the same, and copies each change from now on.
 * @param {Copies} server
 */
export async function useCopies(server) {
  const listed = await server.list();
  copies = server;
  for (const game of listed) {
    if (isShelved(game)) (shelvedGame(game.id) ? merge : store)(game);
    else if (game?.isDeleted && (shelvedGame(game.id)?.time ?? Infinity) <= game.time) forget(game.id);
  }
  const copied = new Set(listed.filter(isShelved).map(({ id }) => id));
  for (const game of shelvedGames()) if (!copied.has(game.id)) copy(game);
}

/** @param {Shelved} game */
function store(game) {
  try {
    localStorage.setItem(PREFIX + game.id, JSON.stringify(game));
    unstored.delete(game.id);
    warn(game.id, false);
  } catch {
    unstored.set(game.id, game);
  }
}

/** @param {string} id */
function forget(id) {
  unstored.delete(id);
  warn(id, false);
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Then it was never there.
  }
}

/**
 * One at a time, so that an older version never overtakes a newer.
 * @param {Shelved | Deleted} game
 */
function copy(game) {
  uncopied.set(game.id, game);
  copying = copying.then(async () => {
    const latest = uncopied.get(game.id);
    if (!latest) return;
    uncopied.delete(game.id);
    const isCopied = await copies?.keep(latest).then(
      () => true,
      () => false,
    );
    warn(game.id, !isCopied && unstored.has(game.id));
  });
}

/**
 * @param {string} id
 * @param {boolean} isEndangered
 */
function warn(id, isEndangered) {
  if (isEndangered) endangered.add(id);
  else endangered.delete(id);
  byId("unkept").hidden = endangered.size === 0;
}
