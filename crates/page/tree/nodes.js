// The tree as it was exported.

/** @import { Picture } from "../board/types.d.ts" */
/** @import { Data, Id, TreeView } from "./data.d.ts" */
import { byId } from "../board/dom.js";

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");
export const [BEST, PROVEN, SECOND_TO_MOVE, OVER, BEST_MOVE, CHANCE] = [1, 2, 4, 8, 16, 32];

export const has = (/** @type {Id} */ id, /** @type {number} */ flag) => (data.nodes[id][1] & flag) !== 0;
export const parentOf = (/** @type {Id} */ id) => data.nodes[id][0];
export const moveTo = (/** @type {Id} */ id) => data.nodes[id][2];
export const positionAt = (/** @type {Id} */ id) => data.nodes[id][3];
export const minimaxOf = (/** @type {Id} */ id) => data.nodes[id][4];
export const mergedWith = (/** @type {Id} */ id) => data.nodes[id][6] ?? [];
/** Those of the roll that leads to a node, such as `1/6`. Empty for any other move. */
export const oddsOf = (/** @type {Id} */ id) => data.nodes[id][7]?.join("/") ?? "";
export const moverAt = (/** @type {Id} */ id) => Number(has(id, SECOND_TO_MOVE));
export const isMax = (/** @type {Id} */ id) => moverAt(id) === moverAt(0);
export const roleAt = (/** @type {Id} */ id) => (has(id, CHANCE) ? "CHANCE" : isMax(id) ? "MAX" : "MIN");
/** Whether no other move of its parent is better. */
export const isEqualBest = (/** @type {Id} */ id) => id > 0 && !oddsOf(id) && minimaxOf(id) === minimaxOf(parentOf(id));

/** How many nodes each subtree has. */
export const sizes = new Uint32Array(data.nodes.length).fill(1);
for (let id = sizes.length - 1; id > 0; id--) sizes[parentOf(id)] += sizes[id];

/**
 * From the root to a node.
 * @param {Id} id
 */
export function pathTo(id) {
  const path = [id];
  for (let step = id; step > 0; step = parentOf(step)) path.push(parentOf(step));
  return path.reverse();
}

/**
 * In the game's order.
 * @param {Id} id
 */
export function childrenOf(id) {
  const children = [];
  for (let child = id + 1; child < id + sizes[id]; child += sizes[child]) children.push(child);
  return children;
}

/**
 * Those that are in view, in the order of the search.
 * @param {Id} id
 * @param {TreeView} view
 */
export function shownChildren(id, { walk, showsPruned }) {
  const children = childrenOf(id).filter((child) => showsPruned || walk.visits.has(child));
  const sign = isMax(id) ? -1 : 1;
  return walk.isBestFirst && !has(id, CHANCE)
    ? children.sort((a, b) => sign * (minimaxOf(a) - minimaxOf(b)))
    : children;
}

/** @param {Id} id */
export function pictureAt(id) {
  const whole = (/** @type {Partial<Picture>} */ above, /** @type {Id} */ node) => {
    const changes = data.nodes[node][5];
    return { ...above, ...changes, cells: { ...(changes?.size ? {} : above.cells), ...changes?.cells } };
  };
  return /** @type {Picture} */ (pathTo(id).reduce(whole, {}));
}
