// Starting up: which game to show first, and joining the parts of the page.

/** @import { Backend, Catalogue, Change, Changed, Kept, Shelved } from "./protocol.d.ts" */
import { offerGames } from "./chooser.js";
import { drawClocks } from "./clocks.js";
import { drawControls, listen } from "./controls.js";
import { byId } from "./dom.js";
import { drawEnding } from "./ending.js";
import { Game } from "./game.js";
import { Refusal, report } from "./notice.js";
import { drawPanel } from "./panel.js";
import { drawPlayers } from "./players.js";
import { offerFiles } from "./sharing.js";
import { shelvedGames, useCopies } from "./shelf.js";
import { offerSound } from "./sound.js";
import { gameInAddress } from "./tab.js";
import { Table } from "./table.js";

/** @typedef {[kept: Kept, action: Change, source?: { shelved: Shelved }]} Opening */

/** @param {Backend} backend */
export async function start(backend) {
  byId("retry").onclick = () => location.reload();
  try {
    /** @type {Catalogue} */
    const catalogue = await backend.ask({ action: "catalogue" });
    if (backend.copies) await useCopies(backend.copies);
    const [first, opening] = await firstGame(backend, catalogue);
    const game = new Game(backend, first);
    const table = new Table(game);
    game.draw = () => {
      drawPlayers(game, catalogue, table.near);
      drawClocks(game, table.near);
      drawPanel(game);
      drawEnding(game);
      drawControls(game);
      return table.draw();
    };
    listen(game);
    offerSound();
    offerGames(game, catalogue);
    offerFiles(game, catalogue);
    addEventListener("hashchange", () => game.open(...linked(catalogue)));
    byId("retry").onclick = () => game.act("look");
    addEventListener("online", () => byId("lost").hidden || game.act("look"));
    await game.open(first.kept, "look", opening[2]);
    document.body.classList.remove("starting");
  } catch (error) {
    report(error);
  }
}

/**
 * The game that the address or the shelf asks for or, if that is refused, a new one.
 * @param {Backend} backend
 * @param {Catalogue} catalogue
 * @returns {Promise<[Changed, Opening]>}
 */
async function firstGame(backend, catalogue) {
  const { name, variant } = catalogue.games.find(({ name }) => name === catalogue.chosen) ?? catalogue.games[0];
  const isWanted = (/** @type {Shelved} */ { kept, isOver }) =>
    catalogue.chosen
      ? !isOver && kept.game === name && kept.variant === variant
      : catalogue.games.some((it) => it.name === kept.game);
  /** @type {Opening} */
  const fresh = [{ game: name, variant, seats: ["human", catalogue.opponent] }, "look"];
  const shelved = shelvedGames().find(isWanted);
  /** @type {Opening} */
  const opening = location.hash.length > 1 ? linked(catalogue) : shelved ? [shelved.kept, "look", { shelved }] : fresh;
  const ask = (/** @type {Opening} */ [kept, action]) =>
    /** @type {Promise<Changed>} */ (backend.ask({ kept, action }));
  try {
    return [await ask(opening), opening];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report(error);
    return [await ask(fresh), fresh];
  }
}

/**
 * The game in the address: with all its notes, if this browser has it.
 * @param {Catalogue} catalogue
 * @returns {Opening}
 */
function linked(catalogue) {
  const shelved = gameInAddress();
  if (shelved) return [shelved.kept, "look", { shelved }];
  const link = new URLSearchParams(location.hash.slice(1));
  const [game, variant, position, moves] = ["game", "variant", "position", "moves"].map((key) => link.get(key) ?? "");
  return [
    { game: game || catalogue.games[0].name, variant, seats: ["human", catalogue.opponent] },
    { begin: { position, moves } },
  ];
}
