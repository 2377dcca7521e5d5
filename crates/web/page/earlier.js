// "Earlier games": the list, deleting from it, and all of them as one file.

/** @import { Game } from "./game.js" */
/** @import { Catalogue, Shelved } from "./protocol.d.ts" */
import { button, byId, counted, element, find } from "./dom.js";
import { fileName, offerDownload } from "./download.js";
import { notify, Refusal } from "./notice.js";
import { drawRows } from "./rows.js";
import { merge, shelve, shelvedGames, unshelve } from "./shelf.js";
import { isShelved } from "./shelved.js";
import { ownId } from "./tab.js";

const [FORMAT, VERSION] = ["nply games", 1];
/** A shorter list needs no search. */
const FEW_GAMES = 6;

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
export function listEarlierGames(game, catalogue) {
  const games = shelvedGames().filter(({ kept }) => catalogue.games.some(({ name }) => name === kept.game));
  const remove = async (/** @type {Shelved} */ shelved) => {
    // The game on the board would be kept again at once.
    const { game: name, variant } = game.kept;
    const fresh = { game: name, variant, seats: ["human", catalogue.opponent] };
    if (shelved.id === ownId() && !(await game.open(fresh, "look"))) return;
    unshelve(shelved.id);
    listEarlierGames(game, catalogue);
    const restore = () => {
      shelve({ ...shelved, time: Date.now() });
      listEarlierGames(game, catalogue);
    };
    notify("The game is deleted.", { "Bring it back": restore });
  };
  const draw = (/** @type {Shelved} */ shelved) => {
    const { label, players = label, result, time } = shelved;
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const resume = () => {
      find("chooser", HTMLDialogElement).close();
      game.open(shelved.kept, "look", { shelved });
    };
    const details = [players !== label && label, result, when].filter(Boolean).join(" · ");
    const deleter = button("delete", () => remove(shelved), "Delete");
    deleter.setAttribute("aria-label", `Delete ${players}, ${when}`);
    const row = button("row", resume, element("b", "", players), element("small", "", details));
    return element("div", "earlier", row, deleter);
  };
  const filter = find("shelf-filter", HTMLInputElement);
  filter.hidden = games.length <= FEW_GAMES;
  if (filter.hidden) filter.value = "";
  drawRows(byId("shelf"), filter, games, (it) => `${it.players} ${it.label} ${it.result}`, draw);
  byId("shelf-part").hidden = games.length === 0;
}

export function saveAllGames() {
  const games = shelvedGames().map(({ tab: _, addresses: __, ...game }) => game);
  const link = element("a", "");
  offerDownload(link, fileName(["nply games"], "json"), JSON.stringify({ format: FORMAT, version: VERSION, games }));
  link.click();
}

/**
 * Adds the games of a file that `saveAllGames` wrote, and says so. Gives `null` for any other file.
 * @param {Blob} file
 */
export async function takeInGames(file) {
  if (!new RegExp(`^\\s*\\{\\s*"format":\\s*"${FORMAT}"`).test(await file.slice(0, 100).text())) return null;
  /** @type {{ version?: number, games?: unknown }} */
  const { version = 0, games } = await new Response(file).json().catch(() => ({}));
  if (version > VERSION) throw new Refusal("That file of games was written by a newer version of nply.");
  if (!Array.isArray(games)) throw new Refusal("That file of games is damaged.");
  const [sound, before] = [games.filter(isShelved), shelvedGames().length];
  for (const game of sound) merge(game);
  const damaged = games.length > sound.length ? ` ${games.length - sound.length} could not be read.` : "";
  return `The file holds ${counted(games.length, "game")}, ${shelvedGames().length - before} of them new.${damaged}`;
}
