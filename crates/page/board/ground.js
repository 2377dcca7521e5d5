// The board without its pieces.

/** @import { Layout, Scene } from "./types.d.ts" */
import { shape } from "./dom.js";
import { labelsOf, rounded } from "./layout.js";
import { contentAt, placeOf, stonesIn } from "./picture.js";

/**
 * What lies under the pieces.
 * @param {SVGElement} layer
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function drawGround(layer, scene, layout) {
  const { picture } = scene;
  shape(layer, "path", { class: "frame", d: frameOf(layout) });
  drawEdges(layer, scene, layout);
  for (const spot of layout.spots) {
    if (typeof spot === "string") continue;
    const [{ column, row }, content] = [placeOf(picture, spot), contentAt(picture, spot)];
    const text = stonesIn(content) === null ? "bare" : "pit";
    const kind = Array.isArray(content) ? text : ["light", "dark"][(column + row) % 2];
    shape(layer, "path", { class: `cell ${kind}`, d: layout.outline(spot) });
  }
  for (const spot of picture.stars) {
    const rosette = shape(layer, "g", { class: "rosette", transform: `translate(${layout.centre(spot)})` });
    // The slanting petals reach into the corners, where they show round a piece.
    for (const turn of [0, 45, 90, 135])
      shape(rosette, "ellipse", { rx: turn % 90 ? 57 : 40, ry: 9, transform: `rotate(${turn})` });
  }
  drawBorders(layer, scene, layout);
}

/**
 * A line along each side that two regions share.
 * @param {SVGElement} layer
 * @param {Scene} scene
 * @param {Layout} layout
 */
function drawBorders(layer, { picture }, layout) {
  const [columns, rows] = picture.size;
  const steps = [[1, 0], [0, 1], ...(picture.isSlanted ? [[-1, 1]] : [])];
  // Half of a side, as a share of the distance between two cells.
  const half = picture.isSlanted ? 0.2887 : 0.5;
  const sides = picture.regions.flatMap((region, cell) => {
    const { column, row } = placeOf(picture, cell);
    return steps.map(([right, down]) => {
      const isInside = column + right >= 0 && column + right < columns && row + down < rows;
      if (!isInside || picture.regions[cell + right + down * columns] === region) return "";
      const [[x, y], [farX, farY]] = [layout.at(column, row), layout.at(column + right, row + down)];
      const [across, along] = [half * (farY - y), half * (x - farX)];
      return `M${(x + farX) / 2 - across} ${(y + farY) / 2 - along}l${2 * across} ${2 * along}`;
    });
  });
  if (sides.length > 0) shape(layer, "path", { class: "border", d: sides.join("") });
}

/**
 * What the dice show, below the board's left corner.
 * @param {SVGElement} layer
 * @param {string} roll
 * @param {Layout} layout
 */
function drawRoll(layer, roll, { frame }) {
  const width = Math.max(64, 24 * [...roll].length + 24);
  const [x, y] = [frame.x + 8 + width / 2, frame.y + frame.height + 42];
  shape(layer, "path", { class: "die", d: rounded([x, y], width, 64, 12) });
  shape(layer, "text", { class: "roll", x, y }, roll);
}

/**
 * What lies over them: the front of a rack, the labels and the dice.
 * @param {SVGElement} layer
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function drawFront(layer, scene, layout) {
  const { picture, look, isTurned } = scene;
  const [[columns, rows], { fontSize }] = [picture.size, layout];
  if (look.surface === "rack") {
    const holes = layout.spots
      .filter((spot) => typeof spot === "number")
      .map(layout.outline)
      .join("");
    shape(layer, "path", { class: "front", d: frameOf(layout) + holes });
    shape(layer, "path", { class: "rims", d: holes });
  }
  if (picture.roll) drawRoll(layer, picture.roll, layout);
  // Labels stay at the top and the left when the board is turned.
  const reach = 0.5 + (0.75 * fontSize + (picture.isSlanted ? 22 : 0)) / 100;
  const [top, left] = isTurned ? [rows - 1 + reach, columns - 1 + reach] : [-reach, -reach];
  const label = (/** @type {[number, number]} */ [x, y], /** @type {string} */ text) =>
    text && shape(layer, "text", { class: "label", x, y }, text);
  const { across, down } = labelsOf(scene);
  const above = picture.isSlanted ? top + (isTurned ? 0.1 : -0.1) : top;
  for (const [column, text] of across.entries()) label(layout.at(column, above), text);
  for (const [row, text] of down.entries()) label(layout.at(left, row), text);
  for (const [cell, name] of picture.names) {
    const [x, y] = layout.centre(cell);
    shape(
      layer,
      "text",
      { class: "name", x: x - (look.surface === "wood" ? 52 : 47), y: y - (look.surface === "wood" ? 52 : 49) },
      name,
    );
  }
}

/** @param {Layout} layout */
function frameOf({ frame: { x, y, width, height }, fontSize }) {
  return rounded([x + width / 2, y + height / 2], width, height, 0.55 * fontSize);
}

/**
 * In a connection game, each side's two edges in its colour.
 * @param {SVGElement} layer
 * @param {Scene} scene
 * @param {Layout} layout
 */
function drawEdges(layer, { picture }, layout) {
  if (picture.topAndBottom === null) return;
  const [columns, rows] = picture.size;
  // The corners of the cells along an edge, in columns and rows from a cell's middle.
  const [near, far] = picture.isSlanted ? [1 / 3, 2 / 3] : [0.5, 0.5];
  const before = picture.isSlanted ? -near : -0.5;
  const corners = (/** @type {number} */ cells) =>
    Array.from({ length: cells }, (_, cell) => [
      [cell + before, -near],
      [cell + near, -far],
      [cell + 1 + before, -near],
    ]).flat();
  const edges = [corners(columns), corners(rows).map(([along, out]) => [out, along])];
  edges.forEach((edge, index) => {
    const opposite = edge.map(([column, row]) => [columns - 1 - column, rows - 1 - row]);
    const d = [edge, opposite]
      .map((line) => `M${line.map(([column, row]) => layout.at(column, row)).join("L")}`)
      .join("");
    shape(layer, "path", { class: `edge ${index === picture.topAndBottom ? "first" : "second"}`, d });
  });
}
