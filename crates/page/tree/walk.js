// A recorded search, as steps to go through.

/** @import { End, Id, TreeView, Step, Visit, Walk } from "./data.d.ts" */
import { CHANCE, data, has, isMax, parentOf, pathTo } from "./nodes.js";

/**
 * @param {boolean} isBestFirst
 * @returns {Walk}
 */
export function walkOf(isBestFirst) {
  /** @type {Walk} */
  const walk = { isBestFirst, visits: new Map(), steps: [] };
  /** The last step at each node that has not returned. @type {Step[]} */
  const stack = [];
  const add = (/** @type {Step} */ step) => {
    step.visit.left = walk.steps.push(step) - 1;
    return step;
  };
  const leave = () => {
    const [last, above] = [stack.pop(), stack.pop()];
    if (last?.visit.reason) add({ ...last, kind: "cut" });
    if (last && above) stack.push(add(back(above, last.visit)));
    else if (last) add({ ...last, kind: "end" });
  };
  data.searches[Number(isBestFirst)].forEach(([id, alpha, beta, returned, bound, reason], order) => {
    while (stack.length > 0 && stack.at(-1)?.visit.id !== parentOf(id)) leave();
    const visit = { id, order, alpha, beta, returned, bound, reason, entered: walk.steps.length, left: 0 };
    walk.visits.set(id, visit);
    stack.push(add({ kind: "enter", visit, alpha, beta }));
  });
  while (stack.length > 0) leave();
  return walk;
}

/**
 * @param {Step} before
 * @param {Visit} child
 * @returns {Step}
 */
function back({ visit, alpha, beta }, child) {
  if (has(visit.id, CHANCE)) return { kind: "back", visit, child, alpha, beta };
  /** @type {End} */
  const end = [child.returned, child.id];
  if (isMax(visit.id)) return { kind: "back", visit, child, alpha: alpha && alpha[0] >= end[0] ? alpha : end, beta };
  return { kind: "back", visit, child, alpha, beta: beta && beta[0] <= end[0] ? beta : end };
}

/**
 * What has become of a node by the step on show.
 * @param {Id} id
 * @param {TreeView} view
 */
export function fateOf(id, { walk, step }) {
  const [visit, now] = [walk.visits.get(id), step ?? walk.steps.length];
  if (visit) return now < visit.entered ? "waiting" : now < visit.left ? "open" : "visited";
  return now < cutAbove(id, walk).left ? "waiting" : "pruned";
}

/**
 * The visit at which a pruned node's branch was cut off.
 * @param {Id} id
 * @param {Walk} walk
 */
export function cutAbove(id, walk) {
  return /** @type {Visit} */ (walk.visits.get(pathTo(id).findLast((node) => walk.visits.has(node)) ?? 0));
}

/**
 * `≤ +1.25`.
 * @param {Visit} visit
 */
export const returnedText = ({ bound, returned }) =>
  ({ exact: "", lower: "≥ ", upper: "≤ " })[bound] + data.words[returned];

/** @param {{ alpha: End, beta: End }} window */
export function windowText({ alpha, beta }) {
  return [`α ${alpha ? data.words[alpha[0]] : "−∞"}`, `β ${beta ? data.words[beta[0]] : "+∞"}`];
}

/**
 * The end of the window that cuts at a node, and its name.
 * @param {Visit} visit
 */
export const cuttingEnd = ({ id, alpha, beta }) => (isMax(id) ? { name: "β", end: beta } : { name: "α", end: alpha });
