// The tree, a ply to a column. Only the nodes that are open exist in the document, so its size costs little.

/** @import { Id, TreeView } from "./data.d.ts" */
import { byId, element, find, swatch } from "../board/dom.js";
import {
  BEST,
  CHANCE,
  data,
  has,
  isEqualBest,
  isMax,
  mergedWith,
  minimaxOf,
  moverAt,
  moveTo,
  OVER,
  oddsOf,
  parentOf,
  pathTo,
  roleAt,
  shownChildren,
  sizes,
} from "./nodes.js";
import { fateOf, returnedText } from "./walk.js";

/** @param {TreeView} view */
const openNodes = ({ selected, isClosed }) => pathTo(selected).slice(0, isClosed ? -1 : undefined);

/**
 * The nodes of each ply that are in view, from the top down, each with its row.
 * @param {TreeView} view
 */
export function rowsOf(view) {
  /** @type {Map<Id, number>[]} */
  const plies = [new Map([[0, 0]])];
  const put = (/** @type {Id} */ id, /** @type {number} */ ply, /** @type {number} */ row) => {
    plies[ply] ??= new Map();
    plies[ply].set(id, row);
  };
  if (view.isAllOpen) {
    // Each leaf has a row of its own, so families stay apart.
    let free = 0;
    const place = (/** @type {Id} */ id, /** @type {number} */ ply) => {
      const children = shownChildren(id, view);
      put(id, ply, free);
      for (const child of children) place(child, ply + 1);
      if (children.length === 0) free++;
    };
    place(0, 0);
    return plies;
  }
  // A column has one family, which lies round its parent.
  openNodes(view).forEach((id, ply) => {
    const children = shownChildren(id, view);
    const top = Math.max(0, (plies[ply].get(id) ?? 0) - Math.min(2, Math.floor((children.length - 1) / 2)));
    for (const [place, child] of children.entries()) put(child, ply + 1, top + place);
  });
  return plies;
}

/**
 * @param {TreeView} view
 * @param {Map<Id, string>} tags what to pin to some nodes, such as the α that came from there
 * @param {(id: Id) => void} select
 */
export function drawColumns(view, tags, select) {
  const plies = rowsOf(view);
  const columns = plies.map((rows, ply) => {
    let below = 0;
    const items = [...rows].map(([id, row]) => {
      const item = drawNode(id, view, tags.get(id));
      item.style.marginTop = `calc(${row - below} * var(--row))`;
      item.setAttribute("aria-level", String(ply + 1));
      if (sizes[id] > 1) item.setAttribute("aria-expanded", String(view.isAllOpen || openNodes(view)[ply] === id));
      item.onclick = () => select(id);
      below = row + 1;
      return item;
    });
    return element("div", "ply", layerHeading([...rows.keys()], ply), ...items);
  });
  byId("tree").replaceChildren(...columns);
  drawBranches(
    plies.flatMap((rows) => [...rows.keys()]),
    view,
  );
}

/**
 * @param {Id[]} nodes
 * @param {number} ply
 */
function layerHeading(nodes, ply) {
  const [first, ...others] = nodes.filter((id) => !has(id, OVER));
  /** @type {(Node | string)[]} */
  let turn = ["the game is over"];
  const kinds = new Set([first, ...others].filter((id) => id !== undefined).map((id) => has(id, CHANCE)));
  if (kinds.size > 1) turn = ["a choice or ● a roll"];
  else if (others.some((id) => isMax(id) !== isMax(first))) turn = [kinds.has(true) ? "● CHANCE" : "▲ MAX or ▼ MIN"];
  else if (first !== undefined) turn = [`${roleAt(first)}: `, swatch(moverAt(first)), ` ${data.sides[moverAt(first)]}`];
  return element("div", "layer", element("small", "", `ply ${ply}`), element("b", "", ...turn));
}

/**
 * @param {Id} id
 * @param {TreeView} view
 */
const kindOf = (id, view) =>
  view.step === null && has(id, BEST) && view.walk.visits.has(id) ? "best" : fateOf(id, view);

/**
 * @param {Id} id
 * @param {TreeView} view
 * @param {string | undefined} tag
 */
function drawNode(id, view, tag) {
  const [visit, fate, merged] = [view.walk.visits.get(id), fateOf(id, view), mergedWith(id).length];
  const known = visit && fate === "visited" ? returnedText(visit) : fate === "open" ? "…" : "";
  const role = element("i", "role", has(id, OVER) ? "■" : has(id, CHANCE) ? "●" : isMax(id) ? "▲" : "▼");
  const move = element("b", "", moveTo(id) + (merged ? ` ×${merged + 1}` : ""));
  const value = element("span", "", view.showsMinimax ? data.words[minimaxOf(id)] : known);
  const item = element("div", `node ${kindOf(id, view)}`, role, move, value);
  // A star on a move that alpha-beta only bounded would look like something that it knew.
  const isKnown = view.showsMinimax || (view.step === null && view.walk.visits.get(parentOf(id))?.bound === "exact");
  if (isKnown && isEqualBest(id)) move.after(element("i", "equal", "★"));
  if (oddsOf(id)) move.after(element("small", "faint", oddsOf(id)));
  if (tag) item.append(element("em", "tag", tag));
  role.ariaHidden = "true";
  item.id = `node-${id}`;
  item.tabIndex = id === view.selected ? 0 : -1;
  item.setAttribute("role", "treeitem");
  item.setAttribute("aria-selected", String(id === view.selected));
  return item;
}

/**
 * @param {Id[]} nodes
 * @param {TreeView} view
 */
function drawBranches(nodes, view) {
  const [edges, tree] = [find("edges", SVGSVGElement), byId("tree")];
  /** @type {Record<string, string>} */
  const paths = {};
  for (const id of nodes.filter((id) => id > 0)) {
    const [from, to] = [byId(`node-${parentOf(id)}`), byId(`node-${id}`)];
    const [x, y] = [from.offsetLeft + from.offsetWidth, from.offsetTop + from.offsetHeight / 2];
    const [gap, drop, kind] = [to.offsetLeft - x, to.offsetTop - from.offsetTop, kindOf(id, view)];
    paths[kind] = `${paths[kind] ?? ""}M${x} ${y}c${gap / 2} 0 ${gap / 2} ${drop} ${gap} ${drop}`;
  }
  edges.setAttribute("width", String(tree.offsetWidth));
  edges.setAttribute("height", String(tree.offsetHeight));
  for (const path of edges.children) path.setAttribute("d", paths[path.getAttribute("class") ?? ""] ?? "");
}
