// The selected node: its board, and all that is known about it.

/** @import { Id, TreeView } from "./data.d.ts" */
import { drawBoard } from "../board/board.js";
import { byId, counted, element, find, swatch } from "../board/dom.js";
import { changedCells } from "../board/picture.js";
import {
  BEST,
  CHANCE,
  childrenOf,
  data,
  has,
  isEqualBest,
  mergedWith,
  minimaxOf,
  moverAt,
  moveTo,
  OVER,
  PROVEN,
  parentOf,
  pathTo,
  pictureAt,
  positionAt,
  sizes,
} from "./nodes.js";
import { fateOf, returnedText, windowText } from "./walk.js";

/** @param {TreeView} view */
export function drawDetails(view) {
  const id = view.selected;
  const turn = has(id, OVER)
    ? "the game is over"
    : `${data.sides[moverAt(id)]} to ${has(id, CHANCE) ? "roll" : "move"}`;
  const visitedBelow = [...view.walk.visits.keys()].filter((node) => node > id && node < id + sizes[id]).length;
  const below = `${counted(sizes[id] - 1, "node")}, ${(sizes[id] - 1 - visitedBelow).toLocaleString("en")} pruned`;
  const texts = {
    heading: `${id === 0 ? "The root" : `After ${[moveTo(id), ...mergedWith(id)].join(" or ")}`}: ${turn}`,
    value: `${data.words[minimaxOf(id)]} for ${data.sides[moverAt(0)]}, ${has(id, PROVEN) ? "proven" : "an estimate"}`,
    status: statusOf(id, view),
    equal: childrenOf(id).filter(isEqualBest).map(moveTo).join(" ") || "none",
    below: sizes[id] === 1 ? "none" : below,
    path: pathTo(id).slice(1).map(moveTo).join(" ") || "none",
    position: positionAt(id),
  };
  for (const [name, text] of Object.entries(texts)) byId(name).textContent = text;
  const picture = pictureAt(id);
  const side = (/** @type {string} */ name, /** @type {number} */ index) => {
    const count = picture.counts ? ` ${picture.counts[index]}` : "";
    return element("span", "", swatch(index), ` ${name}${count} (${index === moverAt(0) ? "MAX" : "MIN"})`);
  };
  byId("sides").replaceChildren(...data.sides.map(side));
  byId("stage").hidden = !data.look;
  if (data.look) {
    const [svg, changed] = [find("board", SVGSVGElement), changedCells(picture, pictureAt(parentOf(id)))];
    byId("portrait").classList.toggle("wide", picture.size[0] > 2 * picture.size[1]);
    drawBoard(svg, svg, { picture, look: data.look, isTurned: false, near: 0, played: [], changed });
  }
}

/**
 * @param {Id} id
 * @param {TreeView} view
 */
function statusOf(id, view) {
  const [visit, fate] = [view.walk.visits.get(id), fateOf(id, view)];
  if (fate === "waiting") return "has not come here yet";
  if (!visit) return "skips it";
  const entry = `visits it as #${visit.order}, with ${windowText(visit).join(" and ")}`;
  if (fate === "open") return entry;
  return `${entry}; returns ${returnedText(visit)}${has(id, BEST) ? "; on the best line" : ""}`;
}
