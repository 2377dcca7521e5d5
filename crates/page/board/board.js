// A scene, drawn into an SVG element.

/** @import { Look, Scene, Spot } from "./types.d.ts" */
import { shape } from "./dom.js";
import { drawFront, drawGround } from "./ground.js";
import { layoutOf } from "./layout.js";
import { contentAt } from "./picture.js";
import { drawContent, drawCovered } from "./pieces.js";

/** In pixels. No text on a board is smaller. */
const LEAST_TEXT = 11.2;

/**
 * The smallest size of text that can be read, in a board's units.
 * @param {SVGElement} part of that board
 */
export function leastTextSize(part) {
  const { width, height } = (part.ownerSVGElement ?? part).getBoundingClientRect();
  const box = part.closest("svg")?.viewBox.baseVal;
  return box && width > 0 && height > 0 ? LEAST_TEXT * Math.max(box.width / width, box.height / height) : 0;
}

/** @param {Element} svg */
function fitText(svg) {
  if (svg instanceof SVGElement) svg.style.setProperty("--least", `${leastTextSize(svg)}px`);
}

const boardSizes = new ResizeObserver((changes) => {
  for (const { target } of changes) fitText(target);
});

/**
 * Gives all of the page the sides' colours.
 * @param {Look} look
 */
export function useColours({ colours }) {
  document.documentElement.style.setProperty("--first", colours[0]);
  document.documentElement.style.setProperty("--second", colours[1]);
}

/**
 * Replaces what `art` holds, and sizes the `svg` that it is in.
 * @param {SVGSVGElement} svg
 * @param {SVGElement} art
 * @param {Scene} scene
 */
export function drawBoard(svg, art, scene) {
  const [layout, { picture, look }] = [layoutOf(scene), scene];
  const { x, y, width, height } = layout.whole;
  svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  svg.setAttribute("class", `board ${look.surface}`);
  svg.style.setProperty("--label-size", `${layout.fontSize}px`);
  fitText(svg);
  boardSizes.observe(svg);
  art.replaceChildren();
  const [ground, under, pieces, front, over] = Array.from({ length: 5 }, () => shape(art, "g", {}));
  drawGround(ground, scene, layout);
  drawFront(front, scene, layout);

  /** Where a piece or its stones would hide a tint, the mark is a ring on top. */
  const marks = ["rack", "wood"].includes(look.surface) ? over : under;
  const mark = (/** @type {Spot} */ spot, /** @type {string} */ kind) =>
    shape(typeof spot === "string" ? under : marks, "path", { class: `mark ${kind}`, d: layout.outline(spot) });
  const isCell = (/** @type {Spot} */ spot) => typeof spot === "number";
  for (const spot of scene.changed) mark(spot, "changed");
  for (const spot of scene.played.filter((spot) => isCell(spot) && !picture.decisive.includes(spot)))
    mark(spot, "played");
  for (const spot of picture.decisive) mark(spot, "decisive");

  /** What is drawn at each spot. It can be moved by its own transform. @type {Map<Spot, SVGElement>} */
  const drawn = new Map();
  for (const spot of layout.spots) {
    const [content, [x, y]] = [contentAt(picture, spot), layout.centre(spot)];
    if (content === ".") continue;
    const place = shape(pieces, "g", { transform: `translate(${x} ${y})${isCell(spot) ? "" : " scale(0.86)"}` });
    drawn.set(spot, drawContent(place, content));
    drawCovered(
      place,
      picture.covered
        .filter(([cell]) => cell === spot)
        .map(([, symbol]) => symbol)
        .reverse(),
    );
  }
  for (const [symbol, left] of picture.reserves.filter(([, left]) => left > 0)) {
    const [x, y] = layout.centre(symbol);
    shape(front, "text", { class: "left", x: x + 22, y: y - 26 }, `×${left}`);
  }
  return { layout, drawn, pieces };
}
