// This tab's game on the shelf. A tab replaces only its own work there: what else it would spoil stays as a game apart.

/** @import { Draft, Kept, Shelved, View } from "./protocol.d.ts" */
import { showInAddress } from "./address.js";
import { counted } from "./dom.js";
import { readStored, shelve, shelvedGame, shelvedGames } from "./shelf.js";
import { covers, isSame, newId } from "./shelved.js";

const [OWN, NAME] = ["nply:tab", "nply:tab-name"];

/** This tab's game, as it was last kept. @type {Shelved | null} */
let own = null;
/** A version of it that must stay whole: another tab's, an earlier visit's, or a finished one. @type {Shelved | null} */
let guarded = null;

/**
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function inSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    // The shelf and the address still have the game.
    return null;
  }
}

// The name is stored only during a reload, since a duplicated tab gets a copy of the storage.
const tab = inSession((storage) => storage.getItem(NAME)) ?? newId();
const hideName = () => inSession((storage) => storage.removeItem(NAME));
hideName();
addEventListener("pageshow", hideName);
addEventListener("pagehide", () => guarded || inSession((storage) => storage.setItem(NAME, tab)));

/**
 * The part of an address that holds the position on show.
 * @param {Kept} kept
 * @param {View} view
 * @param {string} study the id of the kept game whose analysis board shows it
 */
export function linkTo({ game, variant }, { link }, study = "") {
  return `#${new URLSearchParams(Object.entries({ game, variant, study, ...link }).filter(([, value]) => value))}`;
}

/** The kept game that the address stands for, with all its notes, if there is one. */
export function gameInAddress() {
  const reloaded = readStored("sessionStorage", OWN);
  if (reloaded?.addresses?.includes(location.hash)) return reloaded;
  const link = new URLSearchParams(location.hash.slice(1));
  const study = link.get("study");
  link.delete("study");
  // Any study passes through many positions, and every game begins alike.
  const isMeant = (/** @type {Shelved} */ { id, kept }) =>
    study ? id === study : !kept.line && (link.has("moves") || link.has("position"));
  return shelvedGames().find((game) => game.link === `#${link}` && isMeant(game));
}

export const ownId = () => own?.id;

/**
 * Goes on with a game that was shelved, or with `null` begins another.
 * @param {Shelved | null} shelved
 */
export function takeUp(shelved) {
  if (shelved?.id !== own?.id) guarded = null;
  own = shelved;
}

/**
 * Keeps the game on the shelf, for a reload, and in the address.
 * @param {Kept} kept
 * @param {View} view
 * @param {Draft[]} drafts
 */
export function keep(kept, view, drafts) {
  const before = own;
  own = { id: before?.id ?? newId(), time: Date.now(), tab, ...summary(view), link: linkTo(kept, view), kept, drafts };
  if (before && isSame(before, own)) own.time = before.time;
  // Practice lists only the moves up to its mistake.
  if (before && view.mode === "practice") own.label = before.label;
  const hasContent = view.list.moves.length > 0 || view.link.position || view.study?.comment || drafts.length > 0;
  if (hasContent || view.next === "think" || shelvedGame(own.id)) store(own, before);
  if (view.mode === "over") guarded ??= own;
  const address = linkTo(kept, view, kept.line ? own.id : "");
  showInAddress(address);
  // The address may lag behind.
  const reloaded = JSON.stringify({ ...own, addresses: [address, location.hash] });
  inSession((storage) => {
    storage.removeItem(OWN);
    storage.setItem(OWN, reloaded);
  });
}

/**
 * Shelves `game`, and gives it a new id if it would spoil the version that is guarded.
 * @param {Shelved} game
 * @param {Shelved | null} before what it was before this change
 */
function store(game, before) {
  const stored = shelvedGame(game.id);
  if (stored && stored.tab !== tab) guarded = stored;
  if (guarded && !covers(game, guarded)) {
    // A tab that has fallen behind another, and only looks, has nothing to add.
    const isUnchanged = before && !game.drafts?.length && covers(game, before) && covers(before, game);
    if (isUnchanged && covers(guarded, game)) return;
    shelve(guarded);
    [game.id, guarded] = [newId(), null];
  }
  shelve(game);
}

/**
 * What the list of games says about one.
 * @param {View} view
 */
function summary({ title, list, players, look, result }) {
  const moves = list.moves.findLast(({ depth, number }) => depth === 0 && number !== null)?.number ?? 0;
  return {
    label: `${title}, ${counted(moves, "move")}`,
    players: players.map((name, side) => name || look.sides[side]).join(" – "),
    result,
    isOver: result !== "",
  };
}
