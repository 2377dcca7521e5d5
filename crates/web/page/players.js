// The two bars beside the board: each side's name, level and count.

/** @import { Game } from "./game.js" */
/** @import { Side } from "./types.d.ts" */
/** @import { Catalogue } from "./protocol.d.ts" */
import { byId, element, find, swatch } from "./dom.js";

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 * @param {Side} near the side that sits below the board
 */
export function drawPlayers(game, catalogue, near) {
  drawPlayer(byId("near"), near, game, catalogue);
  drawPlayer(byId("far"), 1 - near, game, catalogue);
}

/**
 * @param {HTMLElement} bar
 * @param {number} side
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
function drawPlayer(bar, side, game, catalogue) {
  const { view, kept } = game;
  const [name, level] = [bar.querySelector(".who"), bar.querySelector("select")];
  if (!name || !level) return;
  if (level.length === 0) fillMenu(level, catalogue);
  const isLonePerson = kept.seats[side] === "human" && kept.seats[1 - side] !== "human";
  [level.hidden, level.ariaLabel] = [isLonePerson || view.mode !== "play", `Who plays ${view.look.sides[side]}`];
  if (level.value !== kept.seats[side]) level.value = kept.seats[side];
  level.onchange = () => {
    game.act({ seat: game.kept.seats.with(side, level.value) });
    if (!level.dataset.isKeyed) find("board", SVGSVGElement).focus({ preventScroll: true });
  };
  const isInMenu = !level.hidden && level.selectedOptions[0]?.text === view.players[side];
  name.replaceChildren(
    swatch(side),
    element("b", "", view.look.sides[side]),
    element("span", "faint", isInMenu ? "" : view.players[side]),
  );
  bar.querySelector(".count")?.replaceChildren(String(view.picture.counts?.[side] ?? ""));
  bar.classList.toggle("moving", view.turn === side);
}

/**
 * @param {HTMLSelectElement} menu
 * @param {Catalogue} catalogue
 */
function fillMenu(menu, { opponents }) {
  menu.append(new Option("Person", "human"), ...opponents.map(({ player, label }) => new Option(label, player)));
  // Someone who steps through it with Up and Down needs it to keep the focus.
  menu.onkeydown = () => Object.assign(menu.dataset, { isKeyed: "yes" });
  menu.onpointerdown = () => Object.assign(menu.dataset, { isKeyed: "" });
}
