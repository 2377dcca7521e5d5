// Showing what a move did: pieces appear, fall, travel, turn over and vanish. Two pictures are all that it knows.

/** @import { Picture, Scene, Spot } from "./types.d.ts" */
/** @import { Drawing } from "./table.js" */
import { shape } from "./dom.js";
import { changedCells, contentAt, pieceOf } from "./picture.js";
import { drawContent } from "./pieces.js";

/** In milliseconds. */
const [STEP, FLIP, RIPPLE] = [200, 300, 45];

/**
 * Settles when all has come to rest.
 * @param {Drawing} drawing
 * @param {Scene} scene
 * @param {Picture} before
 * @param {number} carried how many steps the piece has been taken already
 */
export function animate({ layout, drawn, pieces }, { picture, played, look }, before, carried) {
  const changed = changedCells(picture, before);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || changed.length === 0) return Promise.resolve();
  /** @type {Promise<unknown>[]} */
  const motions = [];
  /** @type {(element: Element | undefined, frames: Keyframe[], duration: number, delay?: number, easing?: string) => Promise<unknown>} */
  const move = (element, frames, duration, delay = 0, easing = "ease-out") => {
    const ended = element?.animate(frames, { duration, delay, easing, fill: "backwards" }).finished.catch(() => null);
    motions.push(ended ?? Promise.resolve());
    return motions[motions.length - 1];
  };
  /** What a cell held, for as long as `frames` last. @type {(cell: number, frames: Keyframe[], duration: number, delay?: number) => void} */
  const ghost = (cell, frames, duration, delay = 0) => {
    const place = shape(pieces, "g", { transform: `translate(${layout.centre(cell)})` });
    pieces.prepend(place);
    move(drawContent(place, contentAt(before, cell)), frames, duration, delay, "ease-in").then(() => place.remove());
  };
  const offset = (/** @type {Spot} */ from, /** @type {Spot} */ to) =>
    layout.centre(from).map((at, axis) => at - layout.centre(to)[axis]);
  const shifted = (/** @type {number[]} */ [x, y]) => ({ transform: `translate(${x}px, ${y}px)` });
  const squeezed = (/** @type {number} */ width) => ({ transform: `scaleX(${width})` });

  // A move may name what it takes after where it lands.
  const landing = played.findLastIndex((spot, step) => step > 0 && pieceOf(contentAt(picture, spot)));
  const route = played.slice(0, landing + 1);
  const travel = STEP * Math.max(0, landing - carried);
  if (route.length > 0) {
    const [to, piece] = [route[landing], drawn.get(route[landing])];
    if (piece?.parentNode) pieces.append(piece.parentNode);
    move(
      piece,
      route.slice(Math.min(carried, landing)).map((spot) => shifted(offset(spot, to))),
      travel,
      0,
      "ease-in-out",
    );
    // What it covers stays as it was until it arrives.
    for (const under of piece?.parentElement?.querySelectorAll(".covered") ?? [])
      move(under, [{ opacity: 0 }, { opacity: 0 }], travel);
    if (typeof to === "number" && to !== route[0]) ghost(to, [{}, {}], travel);
  }
  for (const cell of changed.filter((cell) => !route.includes(cell))) {
    const [was, is, piece] = [pieceOf(contentAt(before, cell)), pieceOf(contentAt(picture, cell)), drawn.get(cell)];
    const delay = played.length > 0 ? (RIPPLE * Math.hypot(...offset(cell, played[0]))) / 100 : 0;
    if (was && is) {
      ghost(cell, [squeezed(1), squeezed(0)], FLIP / 2, delay);
      move(piece, [squeezed(0), squeezed(1)], FLIP / 2, delay + FLIP / 2);
    } else if (was) {
      ghost(cell, [{ opacity: 1 }, { opacity: 0 }], STEP, 0.6 * travel);
    } else if (is && look.surface === "rack") {
      const fall = layout.centre(cell)[1] - layout.frame.y;
      move(piece, [shifted([0, -fall]), shifted([0, 0])], 15 * Math.sqrt(fall), 0, "cubic-bezier(0.4, 0, 1, 1)");
    } else {
      move(piece, [{ transform: "scale(0.55)", opacity: is ? 0 : 0.4 }, {}], STEP, is ? 0 : delay);
    }
  }
  return Promise.all(motions);
}
