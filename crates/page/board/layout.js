// Where everything on a board lies.

/** @import { Layout, Point, Scene, Spot } from "./types.d.ts" */
import { contentAt, pieceOf, placeOf, stonesIn } from "./picture.js";

/** From one row of hexagons to the next. */
const HEXAGON_PITCH = 86.6;
const TRAY_HEIGHT = 84;

/**
 * A circle, as a path. With a `stretch` it has straight sides that are so long.
 * @param {Point} centre
 * @param {number} radius
 */
export function ring([x, y], radius, stretch = 0) {
  const arc = (/** @type {number} */ sign) => `a${radius} ${radius} 0 0 1 ${2 * sign * radius} 0v${sign * stretch}`;
  return `M${x - radius} ${y - stretch / 2}${arc(1)}${arc(-1)}z`;
}

/**
 * The labels that are shown. Cells with names of their own need none above them.
 * @param {Scene} scene
 */
export function labelsOf({ picture }) {
  return { across: picture.names.length > 0 ? [] : picture.columnLabels, down: picture.rowLabels };
}

/**
 * @param {Scene} scene
 * @returns {Layout}
 */
export function layoutOf(scene) {
  const { picture, look, isTurned, near } = scene;
  const [columns, rows] = picture.size;
  const [slant, pitch] = picture.isSlanted ? [50, HEXAGON_PITCH] : [0, 100];
  const [width, height] = [100 * columns + slant * (rows - 1), pitch * (rows - 1) + 100];
  const fontSize = 5 + 0.026 * Math.max(width, height);
  const hasLabels = Object.values(labelsOf(scene)).flat().some(Boolean);
  const margin = (hasLabels ? 1.5 : 0.5) * fontSize + (slant ? 22 : 0);
  const frame = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
  const tray = picture.reserves.length > 0 || picture.roll !== null ? TRAY_HEIGHT : 0;
  const cells = Object.keys(picture.cells)
    .map(Number)
    .filter((cell) => picture.cells[cell] !== " ");

  /** @type {Layout["at"]} */
  const at = (column, row) => {
    const [x, y] = [100 * column + slant * row + 50, pitch * row + 50];
    return isTurned ? [width - x, height - y] : [x, y];
  };
  // A pit that is alone in its column is a store, and fills it.
  const isStore = (/** @type {number} */ cell) =>
    look.surface === "wood" && cells.every((other) => other === cell || (other - cell) % columns !== 0);
  const trayOf = (/** @type {string} */ symbol) => {
    const side = pieceOf(symbol)?.side;
    const symbols = picture.reserves.map(([other]) => other).filter((other) => pieceOf(other)?.side === side);
    return { symbols, isNear: side === near, step: Math.min(100, frame.width / symbols.length) };
  };
  /** @type {Layout["centre"]} */
  const centre = (spot) => {
    if (typeof spot === "number") {
      const { column, row } = placeOf(picture, spot);
      return at(column, isStore(spot) ? (rows - 1) / 2 : row);
    }
    const { symbols, isNear, step } = trayOf(spot);
    const x = width / 2 + step * (symbols.indexOf(spot) - (symbols.length - 1) / 2);
    return [x, isNear ? height + margin + tray / 2 : -margin - tray / 2];
  };
  /** @type {Layout["outline"]} */
  const outline = (spot) => {
    const [x, y] = centre(spot);
    if (typeof spot === "string") return rounded([x, y], trayOf(spot).step - 6, tray - 6);
    if (stonesIn(contentAt(picture, spot)) !== null) return ring([x, y], 44, isStore(spot) ? 100 * (rows - 1) : 0);
    if (slant) return `M${x} ${y - 57.7}l50 28.85v57.7l-50 28.85-50-28.85v-57.7z`;
    if (look.surface === "rack") return ring([x, y], 41);
    return look.surface === "slate" ? rounded([x, y], 95, 95) : `M${x - 50} ${y - 50}h100v100h-100z`;
  };
  const whole = { ...frame, y: frame.y - tray, height: frame.height + 2 * tray };
  /** @type {Spot[]} */
  const spots = [...cells, ...picture.reserves.map(([symbol]) => symbol)];
  return { whole, frame, fontSize, spots, at, centre, outline };
}

/**
 * A rectangle with round corners, as a path.
 * @param {Point} centre
 * @param {number} width
 * @param {number} height
 */
export function rounded([x, y], width, height, radius = 8) {
  const [across, down] = [width - 2 * radius, height - 2 * radius];
  const corner = (/** @type {number} */ dx, /** @type {number} */ dy) =>
    `a${radius} ${radius} 0 0 1 ${dx * radius} ${dy * radius}`;
  const upper = `M${x - across / 2} ${y - height / 2}h${across}${corner(1, 1)}v${down}`;
  return `${upper}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}
