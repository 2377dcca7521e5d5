// The moment at which a game ends: its verdict over the board, for a while, and a sound.

/** @import { Game } from "./game.js" */
import { byId, element } from "./dom.js";
import { sound } from "./sound.js";

/** Which game was drawn last, and whether it was being played. */
let last = { opened: 0, isPlayed: false };

/** @param {Game} game */
export function drawEnding({ view: { mode, verdict, headline, detail }, opened }) {
  const [card, hasEnded] = [byId("ending"), last.opened === opened && last.isPlayed];
  if (!verdict || last.opened !== opened) card.hidden = true;
  last = { opened, isPlayed: mode === "play" };
  if (!verdict || !hasEnded) return;
  const reason = [headline === `${verdict.text}.` ? "" : headline, detail].join(" ");
  card.replaceChildren(element("b", "", verdict.text), element("span", "", reason));
  card.hidden = false;
  card.onanimationend = () => card.toggleAttribute("hidden", true);
  sound(verdict.isWon ? "win" : "end");
}
