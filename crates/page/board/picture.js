// Reading a picture.

/** @import { Content, Look, Picture, Side, Spot } from "./types.d.ts" */
import { counted } from "./dom.js";

/** Each kind of piece, and its symbols for the two sides. */
const KINDS = { disc: "●○", mark: "XO", small: "Ss", medium: "Mm", large: "Ll", king: "Kk" };

/**
 * @param {Content} content
 * @returns {{ kind: string, side: Side, letter?: string, glyph?: string } | null}
 */
export function pieceOf(content) {
  if (typeof content !== "string") return null;
  const [, side, letter, glyph] = /^([01])(.)(.)$/su.exec(content) ?? [];
  if (glyph) return { kind: "glyph", side: side === "0" ? 0 : 1, letter: letter.toUpperCase(), glyph };
  const found = Object.entries(KINDS).find(([, symbols]) => symbols.includes(content));
  return found ? { kind: found[0], side: found[1][0] === content ? 0 : 1 } : null;
}

/**
 * @param {Picture} picture
 * @param {Spot} spot
 * @returns {Content}
 */
export function contentAt(picture, spot) {
  if (typeof spot === "number") return picture.cells[spot] ?? " ";
  return picture.reserves.some(([symbol, left]) => symbol === spot && left > 0) ? spot : ".";
}

/**
 * How many stones a cell holds, if it is a pit.
 * @param {Content} content
 */
export const stonesIn = (content) => (Array.isArray(content) && /^-?\d+$/.test(content[0]) ? Number(content[0]) : null);

/**
 * @param {Picture} picture
 * @param {number} cell
 */
export const placeOf = ({ size }, cell) => ({ column: cell % size[0], row: Math.floor(cell / size[0]) });

/**
 * The cells that differ.
 * @param {Picture} picture
 * @param {Picture} before
 */
export function changedCells(picture, before) {
  const differs = (/** @type {number} */ cell) => String(picture.cells[cell]) !== String(before.cells[cell]);
  return Object.keys(picture.cells).map(Number).filter(differs);
}

/**
 * A spot in words, for a screen reader: `d3, Black disc`.
 * @param {Picture} picture
 * @param {Look} look
 * @param {Spot} spot
 */
export function spoken(picture, look, spot) {
  const name = (/** @type {Content} */ content) => {
    const piece = pieceOf(content);
    if (piece) return `${look.sides[piece.side]} ${piece.letter ?? piece.kind}`;
    return Array.isArray(content) ? content[0] : "empty";
  };
  if (typeof spot === "string") {
    return `${name(spot)} in reserve, ${picture.reserves.find(([symbol]) => symbol === spot)?.[1]} left`;
  }
  const { column, row } = placeOf(picture, spot);
  const [across, down] = [picture.columnLabels[column], picture.rowLabels[row]];
  const own = picture.names.find(([cell]) => cell === spot)?.[1];
  const stones = stonesIn(contentAt(picture, spot));
  // Each side's pits have the same names, so the row's label tells them apart.
  if (stones !== null && down && picture.names.length > 0) {
    const owner = look.sides.find((side) => side.startsWith(down)) ?? down;
    return `${owner}'s ${own ? `pit ${own}` : "store"}, ${counted(stones, "stone")}`;
  }
  const place = own ?? (across && down ? across + down : `column ${across || column + 1}, row ${row + 1}`);
  const under = picture.covered.filter(([cell]) => cell === spot).map(([, symbol]) => `over ${name(symbol)}`);
  const star = picture.stars.includes(spot) ? ["rosette"] : [];
  return [place, ...star, name(contentAt(picture, spot)), ...under.reverse()].join(", ");
}
