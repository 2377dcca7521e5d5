// What stands beside the board: the news, the hint, the graph, the moves and the comment.

/** @import { Game } from "./game.js" */
import { byId, element, find } from "./dom.js";
import { drawGraph } from "./graph.js";
import { drawMoves, moveButton } from "./moves.js";

const HINTED_MOVES = 3;

/** The game and the position whose comment is in the box. */
let commented = "";

/** @param {Game} game */
export function drawPanel(game) {
  const { view, news, refusal, isPaused, isStalled } = game;
  document.body.dataset.mode = view.mode;
  document.title = view.title;
  say("title", view.title);
  say("verdict", view.verdict?.text ?? "");
  byId("verdict").hidden = view.headline.includes(view.verdict?.text ?? "");
  say("headline", view.mode !== "play" ? view.headline : isStalled ? "Stopped." : isPaused ? "Paused." : view.headline);
  say("news", refusal || (view.mode === "over" ? [view.detail, news.at(-1)] : [...news, view.detail]).join(" "));
  byId("news").classList.toggle("refusal", refusal !== "");
  byId("study").hidden = byId("comment").hidden = !view.study;
  byId("typing").hidden = view.mode === "over" || view.mode === "study";
  if (view.study) {
    const judged = `${view.study.graph.filter(Boolean).length} of ${view.study.graph.length} moves`;
    const progress = isStalled ? `The review has stopped at ${judged}.` : `Reviewing: ${judged}…`;
    say("summary", view.next === "review" ? progress : view.study.summary);
    drawGraph(game, view.study);
  }
  drawComment(game);
  drawHint(game);
  drawMoves(game);
}

/**
 * A screen reader speaks whatever is written, even if it is the same.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {Game} game */
function drawComment({ comment, kept, opened }) {
  const [box, place] = [find("comment", HTMLTextAreaElement), JSON.stringify([opened, kept.line])];
  // The record tidies spaces, which must not happen under someone's fingers.
  if (place !== commented || document.activeElement !== box) box.value = comment;
  commented = place;
}

/** @param {Game} game */
function drawHint(game) {
  const { hint, wantsHint, view } = game;
  const rows = (hint?.moves ?? [])
    .slice(0, HINTED_MOVES)
    .map(({ text, score, sequel }) =>
      moveButton(
        game,
        text,
        "line",
        element("b", "", text),
        element("span", "score", score),
        element("span", "faint", sequel),
      ),
    );
  const waiting =
    view.next === "review" ? "The hint waits for the review." : view.choices.length > 0 ? "Thinking…" : "";
  byId("hints").hidden = !wantsHint || view.mode === "practice";
  byId("hints").replaceChildren(element("small", "faint", hint?.basis ?? waiting), ...rows);
}
