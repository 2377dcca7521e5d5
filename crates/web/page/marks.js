// What is drawn over the pieces: legal moves, the piece in hand, hints and the review's better move.

/** @import { Game } from "./game.js" */
/** @import { Layout, Spot } from "./types.d.ts" */
/** @import { Pointer } from "./pointer.js" */
import { leastTextSize } from "./board.js";
import { shape } from "./dom.js";
import { contentAt } from "./picture.js";

/** The most arrows that a hint draws. */
const MOST_ARROWS = 3;
/** The size of a score's text, unless the board is too small for that to be read. */
const SCORE_SIZE = 24;

/**
 * @param {SVGElement} layer
 * @param {Layout} layout
 * @param {Game} game
 * @param {Pointer} pointer
 */
export function drawMarks(layer, layout, { view, hint, refusal }, { held, options }) {
  layer.replaceChildren();
  layer.classList.toggle("urged", view.mustCapture || refusal !== "");
  const spotsOf = new Map(view.choices);
  const scored = (held.length > 0 ? [] : (hint?.moves ?? [])).map((move) => ({
    ...move,
    spots: spotsOf.get(move.text) ?? [],
  }));
  // A score on each of a hundred cells would hide the game.
  const wanted = scored.filter(({ spots }) => spots.length === 1).slice(0, view.marked.length > 0 ? undefined : 8);
  const size = Math.max(SCORE_SIZE, leastTextSize(layer));
  const [height, widthOf] = [1.4 * size, (/** @type {string} */ text) => size * (0.6 + 0.6 * Math.max(2, text.length))];
  /** Where two would overlap, the better move has its score. @type {typeof wanted} */
  const labelled = [];
  for (const move of wanted) {
    const [x, y] = layout.centre(move.spots[0]);
    const overlaps = (/** @type {typeof move} */ { spots, short }) =>
      Math.abs(layout.centre(spots[0])[0] - x) < 0.45 * (widthOf(short) + widthOf(move.short)) &&
      Math.abs(layout.centre(spots[0])[1] - y) < 0.9 * height;
    if (!labelled.some(overlaps)) labelled.push(move);
  }
  for (const spot of held) shape(layer, "path", { class: "held", d: layout.outline(spot) });
  for (const spot of new Set(options.filter((spot) => held.length > 0 || view.marked.includes(spot)))) {
    const [cx, cy] = layout.centre(spot);
    if (labelled.some(({ spots }) => spots[0] === spot) || (typeof spot === "string" && !refusal)) continue;
    if (contentAt(view.picture, spot) === ".") shape(layer, "circle", { class: "legal free", cx, cy, r: 13 });
    else shape(layer, "path", { class: `legal ${held.length > 0 ? "onto" : "from"}`, d: layout.outline(spot) });
  }
  for (const { spots, short, isBest } of labelled) {
    const [x, y] = layout.centre(spots[0]);
    const lowered = contentAt(view.picture, spots[0]) === "." ? 0 : 16 + height / 2;
    const label = shape(layer, "g", {
      class: isBest ? "score best" : "score",
      transform: `translate(${x} ${y + lowered})`,
    });
    shape(label, "rect", { x: -widthOf(short) / 2, y: -height / 2, width: widthOf(short), height, rx: height / 2 });
    shape(label, "text", { "font-size": size }, short);
  }
  for (const { spots } of scored.filter(({ spots, isBest }) => isBest && spots.length > 1).slice(0, MOST_ARROWS)) {
    drawArrow(layer, layout, spots);
  }
  const better = hint || held.length > 0 ? [] : (view.study?.better ?? []);
  if (better.length > 1) drawArrow(layer, layout, better);
  else if (better.length === 1) {
    const [cx, cy] = layout.centre(better[0]);
    shape(layer, "circle", { class: "arrow", cx, cy, r: 32 });
  }
}

/**
 * @param {SVGElement} layer
 * @param {Layout} layout
 * @param {Spot[]} spots
 */
function drawArrow(layer, layout, spots) {
  const points = spots.map(layout.centre);
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const barb = (/** @type {number} */ turn) => {
    const angle = Math.atan2(fromY - y, fromX - x) + turn;
    return [x + 28 * Math.cos(angle), y + 28 * Math.sin(angle)];
  };
  shape(layer, "path", { class: "arrow", d: `M${points.join("L")}M${barb(-0.6)}L${x} ${y}L${barb(0.6)}` });
}
