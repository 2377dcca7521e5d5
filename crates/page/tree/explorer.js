// What the keys and controls do. The address keeps the place, so that a reload comes back to it.

/** @import { Id, TreeView } from "./data.d.ts" */
import { showInAddress } from "../board/address.js";
import { useColours } from "../board/board.js";
import { byId, counted, find, isForOthers } from "../board/dom.js";
import { drawColumns, rowsOf } from "./columns.js";
import { drawDetails } from "./details.js";
import { drawLesson } from "./lesson.js";
import { BEST, BEST_MOVE, childrenOf, data, has, parentOf, pathTo, shownChildren, sizes } from "./nodes.js";
import { cutAbove, walkOf } from "./walk.js";

/** The most nodes of a tree that begins all open, and of one that can be. */
const [SMALL_TREE, OPENABLE_TREE] = [40, 2000];
const walks = [walkOf(false), walkOf(true)];
const [showPruned, showMinimax, openAll, bestFirst, ownOrder, slider] = [
  "show-pruned",
  "show-minimax",
  "open-all",
  "best-first",
  "own-order",
  "steps",
].map((id) => find(id, HTMLInputElement));

let view = viewInAddress();

/** @returns {TreeView} */
function viewInAddress() {
  const kept = new URLSearchParams(location.hash.slice(1));
  const isOn = (/** @type {string} */ key, /** @type {boolean} */ usual) =>
    kept.has(key) ? kept.get(key) === "1" : usual;
  const below = (/** @type {string} */ key, /** @type {number} */ limit) => {
    const number = Number.parseInt(kept.get(key) ?? "", 10);
    return number >= 0 && number < limit ? number : null;
  };
  const walk = walks[Number(isOn("best", data.isBestFirst))];
  return {
    walk,
    selected: below("node", sizes[0]) ?? 0,
    step: below("step", walk.steps.length),
    isClosed: isOn("closed", false),
    showsPruned: isOn("pruned", true),
    showsMinimax: isOn("minimax", false),
    isAllOpen: isOn("all", sizes[0] <= SMALL_TREE) && sizes[0] <= OPENABLE_TREE,
  };
}

/** @param {Partial<TreeView>} change */
function show(change) {
  const hadFocus = byId("tree").contains(document.activeElement);
  view = { ...view, ...("selected" in change && { isClosed: false }), ...change };
  const { walk, step, showsPruned, showsMinimax, isAllOpen } = view;
  if (!showsPruned) view.selected = cutAbove(view.selected, walk).id;
  [showPruned.checked, showMinimax.checked, openAll.checked] = [showsPruned, showsMinimax, isAllOpen];
  (walk.isBestFirst ? bestFirst : ownOrder).checked = true;
  drawDetails(view);
  drawColumns(view, drawLesson(view, select), select);
  // Its first child comes into view too, if there is room for both.
  for (const near of [shownChildren(view.selected, view)[0], view.selected]) {
    document.getElementById(`node-${near}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  if (hadFocus) byId(`node-${view.selected}`).focus({ preventScroll: true });
  const switches = Object.entries({
    best: walk.isBestFirst,
    pruned: showsPruned,
    minimax: showsMinimax,
    all: isAllOpen,
    closed: view.isClosed,
  });
  const place = `node=${view.selected}${step === null ? "" : `&step=${step}`}`;
  showInAddress(`#${[place, ...switches.map(([key, isOn]) => `${key}=${Number(isOn)}`)].join("&")}`);
}

/** @param {Id} [id] */
function select(id) {
  show({ selected: id ?? view.selected });
}

/** @param {number} wanted */
function goToStep(wanted) {
  const step = Math.max(0, Math.min(wanted, view.walk.steps.length - 1));
  show({ step, selected: view.walk.steps[step].visit.id });
}

/** The step on show or, with the whole search on show, the one before the selected node's first. */
const stepNow = () => view.step ?? cutAbove(view.selected, view.walk).entered - 1;

/** @param {number} down */
function goAlongPly(down) {
  const column = [...rowsOf(view)[pathTo(view.selected).length - 1].keys()];
  select(column[column.indexOf(view.selected) + down]);
}

/**
 * Goes to a node, even if it is pruned.
 * @param {Id} [id]
 */
function reveal(id = view.selected) {
  show({ selected: id, showsPruned: view.showsPruned || !view.walk.visits.has(id) });
}

const openOrClose = () => show({ isClosed: view.isAllOpen || !view.isClosed, isAllOpen: false });

/** @param {boolean} isBestFirst */
function reorder(isBestFirst) {
  const isStepping = view.step !== null;
  show({ walk: walks[Number(isBestFirst)], step: null });
  if (isStepping) goToStep(0);
}

/** @type {Record<string, () => void>} */
const actions = {
  ArrowRight: () => select(shownChildren(view.selected, view)[0]),
  ArrowLeft: () => select(parentOf(view.selected)),
  ArrowUp: () => goAlongPly(-1),
  ArrowDown: () => goAlongPly(1),
  Enter: openOrClose,
  " ": openOrClose,
  Home: () => show({ selected: 0, step: null, isAllOpen: false }),
  End: () => show({ step: null }),
  b: () => reveal(childrenOf(view.selected).find((child) => has(child, BEST_MOVE))),
  l: () => reveal(data.nodes.findLastIndex((_, id) => has(id, BEST))),
  ".": () => goToStep(stepNow() + 1),
  ",": () => goToStep(view.step === null ? view.walk.steps.length : view.step - 1),
  c: () => {
    const [{ steps }, now] = [view.walk, stepNow()];
    goToStep(steps.findIndex(({ kind }, step) => (step > now && kind === "cut") || kind === "end"));
  },
  o: () => reorder(!view.walk.isBestFirst),
  p: () => show({ showsPruned: !view.showsPruned }),
  m: () => show({ showsMinimax: !view.showsMinimax }),
  a: () => show({ isAllOpen: !view.isAllOpen && !openAll.disabled }),
};

document.onkeydown = (event) => {
  const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action || (isForOthers(event) && (event.target !== slider || event.key.length > 1))) return;
  event.preventDefault();
  action();
};
for (const control of document.querySelectorAll("[data-key]")) {
  control.addEventListener("click", actions[control.getAttribute("data-key") ?? ""]);
}
for (const order of [ownOrder, bestFirst]) order.onchange = () => reorder(bestFirst.checked);
slider.oninput = () => goToStep(slider.valueAsNumber);
addEventListener("hashchange", () => show(viewInAddress()));
addEventListener("resize", () => show({}));

if (data.look) useColours(data.look);
openAll.disabled = sizes[0] > OPENABLE_TREE;
document.title = byId("title").textContent = data.title;
byId("summary").textContent = `${counted(sizes[0], "node")} with the root`;
byId("own-count").textContent = counted(walks[0].visits.size, "node");
byId("best-count").textContent = counted(walks[1].visits.size, "node");
show({});
