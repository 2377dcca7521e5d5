// The two clocks. The engine keeps their time; between its answers they are counted down here.

/** @import { Game } from "./game.js" */
/** @import { Side } from "./types.d.ts" */
import { byId } from "./dom.js";

/** In milliseconds. */
const TICK = 100;
/** With fewer seconds, a clock shows tenths and stands out. */
const LOW = 10;

let timer = 0;
/** The view whose running clock has been reported empty. @type {object | null} */
let reported = null;

/**
 * Draws them, and goes on doing so while one runs.
 * @param {Game} game
 * @param {Side} near the side that sits below the board
 */
export function drawClocks(game, near) {
  clearTimeout(timer);
  const { view } = game;
  const running = view.next && (game.isPaused || game.isStalled) ? null : (view.clocks?.running ?? null);
  for (const side of [0, 1]) {
    const face = byId(side === near ? "near-clock" : "far-clock");
    face.hidden = !view.clocks;
    if (!view.clocks) continue;
    const left = Math.max(0, view.clocks.left[side] - (side === running ? game.elapsed / 1000 : 0));
    if (face.textContent !== clockText(left)) face.textContent = clockText(left);
    face.ariaLabel = `${view.look.sides[side]}'s clock`;
    face.classList.toggle("running", side === running);
    face.classList.toggle("low", left < LOW);
    if (left === 0 && side === running && !view.next && reported !== view) {
      reported = view;
      game.act("look");
    }
  }
  if (running !== null) timer = setTimeout(() => drawClocks(game, near), TICK);
}

/**
 * `1:00:00`, `0:59` or `0:09.4`. It is rounded up, so only an empty clock shows zero.
 * @param {number} left in seconds
 */
function clockText(left) {
  const tenths = Math.ceil(Math.round(1000 * left) / 100);
  if (tenths < 10 * LOW) return `0:0${(tenths / 10).toFixed(1)}`;
  const seconds = Math.ceil(tenths / 10);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
