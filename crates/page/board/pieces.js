// Pieces, stones and text, each drawn round the origin in a cell of 100 units.

/** @import { Content } from "./types.d.ts" */
import { shape } from "./dom.js";
import { pieceOf, stonesIn } from "./picture.js";

/** @type {Record<string, [halfWidth: number, height: number]>} */
const DOMES = { small: [19, 36], medium: [27, 56], large: [36, 78] };
/** The same, seen through a piece that covers them. @type {typeof DOMES} */
const COVERED_DOMES = { small: [11, 19], medium: [21, 35], large: [30, 45] };
const FLOOR = 39;
const CROWN = "M-21 14-25-13-11-2 0-20 11-2 25-13 21 14z";
const MOST_STONES = 48;

/**
 * @param {SVGElement} parent
 * @param {Content} content
 */
export function drawContent(parent, content) {
  const [piece, stones] = [pieceOf(content), stonesIn(content)];
  const group = shape(parent, "g", { class: piece ? `piece ${["first", "second"][piece.side]}` : "writing" });
  if (stones !== null) drawStones(group, stones);
  if (Array.isArray(content)) {
    const size = Math.min(stones === null ? 60 : 36, 170 / [...content[0]].length);
    const text = shape(group, "text", { class: stones === null ? "bare" : "stones" }, content[0]);
    text.style.setProperty("--size", `${size}px`);
  } else if (piece?.glyph) {
    // U+FE0E asks for the plain character, where a font has an emoji too.
    shape(group, "text", { class: "glyph" }, `${piece.glyph}\ufe0e`);
  } else if (piece?.kind === "mark") {
    const cross = "M-24-24 24 24M24-24-24 24";
    shape(group, piece.side ? "circle" : "path", { class: "stroke", ...(piece.side ? { r: 27 } : { d: cross }) });
  } else if (piece && piece.kind in DOMES) {
    drawGobbler(group, DOMES[piece.kind]);
  } else if (piece) {
    shape(group, "circle", { class: "shadow", r: 41, cy: 3.5 });
    shape(group, "circle", { class: "body", r: 41 });
    shape(group, "circle", { class: "groove", r: 30 });
    shape(group, "path", { class: "gleam", d: "M-33-13A35.5 35.5 0 0 1-13-33" });
    if (piece.kind === "king") shape(group, "path", { class: "crown", d: CROWN });
  }
  return group;
}

/**
 * The pieces under another, from the top of the pile down.
 * @param {SVGElement} parent
 * @param {string[]} symbols
 */
export function drawCovered(parent, symbols) {
  for (const [depth, piece] of symbols.map(pieceOf).entries()) {
    if (!piece) continue;
    const size = COVERED_DOMES[piece.kind];
    /** @type {Record<string, string | number>} */
    const form = size ? { d: dome(size) } : { cx: 24 * (depth % 4) - 36, cy: 37, r: 11 };
    shape(parent, size ? "path" : "circle", { class: `covered ${["first", "second"][piece.side]}`, ...form });
  }
}

/** @param {[number, number]} size */
function dome([half, height]) {
  return `M${-half} ${FLOOR}V${FLOOR - height + half}a${half} ${half} 0 0 1 ${2 * half} 0V${FLOOR}z`;
}

/**
 * @param {SVGElement} group
 * @param {[number, number]} size
 */
function drawGobbler(group, [half, height]) {
  shape(group, "ellipse", { class: "shadow", cy: FLOOR, rx: half + 4, ry: 4 });
  shape(group, "path", { class: "body", d: dome([half, height]) });
  const [cy, r] = [FLOOR - height + 0.72 * half, 0.24 * half];
  for (const cx of [-0.34 * half, 0.34 * half]) {
    shape(group, "circle", { class: "eye", cx, cy, r });
    shape(group, "circle", { class: "pupil", cx, cy: cy + 0.2 * r, r: 0.5 * r });
  }
}

/**
 * They lie as a sunflower's seeds do, so that one more moves none of the others.
 * @param {SVGElement} group
 * @param {number} stones
 */
function drawStones(group, stones) {
  for (let stone = 0; stone < Math.min(stones, MOST_STONES); stone++) {
    const [angle, distance] = [2.4 * stone, 32 - 3.1 * Math.sqrt(stone)];
    const [cx, cy] = [distance * Math.cos(angle), distance * Math.sin(angle)];
    shape(group, "circle", { class: `stone shade-${stone % 3}`, cx, cy, r: 6.5 });
  }
}
