// What the search is doing, in a sentence, and its window as a bar.

/** @import { End, Id, TreeView, Step, Visit } from "./data.d.ts" */
import { button, byId, counted, find } from "../board/dom.js";
import {
  CHANCE,
  childrenOf,
  data,
  has,
  isMax,
  minimaxOf,
  moverAt,
  moveTo,
  OVER,
  oddsOf,
  roleAt,
  sizes,
} from "./nodes.js";
import { cutAbove, cuttingEnd, returnedText, windowText } from "./walk.js";

/** The bar has the tree's values evenly apart, in their order: wins lie too far out for a true scale. */
const RANKS = new Map(
  Object.keys(data.words)
    .map(Number)
    .sort((a, b) => a - b)
    .map((value, rank) => [value, rank]),
);

/**
 * Returns what to pin to the nodes that the sentence speaks of.
 * @param {TreeView} view
 * @param {(id: Id) => void} select
 */
export function drawLesson(view, select) {
  const { walk, step, selected } = view;
  const visit = walk.visits.get(selected) ?? cutAbove(selected, walk);
  // With the whole search on show, a node at a cutoff is seen as it was left, and any other as it was entered.
  const now = walk.steps[step ?? (visit.reason ? visit.left : visit.entered)];
  const { name, end } = cuttingEnd(now.visit);
  const pointer =
    now.kind === "cut" && end ? [" ", button("link", () => select(end[1]), `Show where ${name} came from`)] : [];
  byId("sentence").replaceChildren(
    step === null && now.kind !== "cut" ? summing(visit) : sentenceOf(now, view),
    ...pointer,
  );
  byId("sentence").className = now.kind;

  const at = (/** @type {End} */ end, /** @type {number} */ open) =>
    end ? (100 * ((RANKS.get(end[0]) ?? 0) + 1)) / (RANKS.size + 1) : open;
  const [low, high] = [at(now.alpha, 0), at(now.beta, 100)];
  Object.assign(byId("opening").style, { left: `${Math.min(low, high)}%`, width: `${Math.abs(high - low)}%` });
  byId("window").classList.toggle("closed", low >= high);
  [byId("alpha").textContent, byId("beta").textContent] = windowText(now);

  const [slider, last] = [find("steps", HTMLInputElement), walk.steps.length - 1];
  [slider.max, slider.value] = [String(last), String(step ?? last)];
  byId("count").textContent = step === null ? counted(last + 1, "step") : `step ${step + 1} of ${last + 1}`;

  /** @type {Map<Id, string>} */
  const tags = new Map();
  if (step !== null || now.kind === "cut") {
    if (now.alpha) tags.set(now.alpha[1], "α");
    if (now.beta) tags.set(now.beta[1], "β");
  }
  return tags;
}

/**
 * The sum that gives a node before a roll its value.
 * @param {Id} id
 */
function averaging(id) {
  const terms = childrenOf(id).map((roll) => `${oddsOf(roll)} × ${data.words[minimaxOf(roll)]}`);
  return `The average over the rolls is ${terms.join(" + ")} = ${data.words[minimaxOf(id)]}.`;
}

/** @param {Visit} visit */
function summing(visit) {
  if (sizes[0] === 1) return "There is nothing to search.";
  if (has(visit.id, CHANCE) && sizes[visit.id] > 1) return averaging(visit.id);
  if (visit.id === 0) return "Step through the search, or select a dashed node to see why it is skipped.";
  const meaning = {
    exact: "That is its minimax value.",
    upper: "It is no better than α, so alpha-beta needs only this bound.",
    lower: "It is at least as good as β, so alpha-beta needs only this bound.",
  };
  return `${moveTo(visit.id)} returns ${returnedText(visit)}. ${meaning[visit.bound]}`;
}

/**
 * @param {Step} step
 * @param {TreeView} view
 */
function sentenceOf({ kind, visit, child, alpha, beta }, { walk }) {
  const [{ id }, returned] = [visit, returnedText(visit)];
  const mover = `${data.sides[moverAt(id)]} (${roleAt(id)})`;
  if (kind === "cut") return visit.reason ?? "";
  if (kind === "end") {
    return `The root's value is ${returned}. Alpha-beta visited ${walk.visits.size.toLocaleString("en")} of ${counted(sizes[0], "node")}.`;
  }
  if (!child) {
    const place = id === 0 ? "The search begins at the root" : `It tries ${moveTo(id)}`;
    if (sizes[id] > 1 && has(id, CHANCE)) {
      return `${place}, where ${data.sides[moverAt(id)]} rolls. Every roll counts, so each gets the whole window.`;
    }
    if (sizes[id] > 1) return `${place}, where ${mover} looks for the ${isMax(id) ? "highest" : "lowest"} value.`;
    return `${place}. ${has(id, OVER) ? "The game is over" : "This is as deep as it goes, so it evaluates"}: ${returned}.`;
  }
  if (has(id, CHANCE)) {
    const sum = childrenOf(id).at(-1) === child.id ? ` ${averaging(id)}` : "";
    return `The roll ${moveTo(child.id)} returns ${returnedText(child)}, which counts for ${oddsOf(child.id)}.${sum}`;
  }
  const [own, name, verb] = isMax(id) ? [alpha, "α", "rises"] : [beta, "β", "falls"];
  const effect = own?.[1] === child.id ? `so ${name} ${verb} to it` : `which is no better for ${mover} than ${name}`;
  const isClosed = alpha && beta && alpha[0] >= beta[0];
  const ending = visit.reason ? " The window has closed." : " The window has closed, but no move is left to skip.";
  return `${moveTo(child.id)} returns ${returnedText(child)}, ${effect}.${isClosed ? ending : ""}`;
}
