// All that stands round the board: the players, the news, the hint, the graph and the moves.

/** @import { Game } from "./game.js" */
/** @import { Side } from "./types.d.ts" */
/** @import { Catalogue } from "./protocol.d.ts" */
import { listOpponents } from "./chooser.js";
import { button, byId, element, find, swatch } from "./dom.js";
import { drawGraph } from "./graph.js";
import { drawMoves } from "./moves.js";

const HINTED_MOVES = 3;

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 * @param {Side} near the side that sits below the board
 */
export function drawPanel(game, catalogue, near) {
  const { view, news, isPaused } = game;
  document.body.dataset.mode = view.mode;
  document.title = view.title;
  say("title", view.title);
  drawPlayer(byId("near"), near, game, catalogue);
  drawPlayer(byId("far"), 1 - near, game, catalogue);
  say("headline", isPaused && view.mode === "play" ? "Paused." : view.headline);
  say("news", [...news.slice(view.mode === "over" ? -1 : 0), view.detail].join(" "));
  byId("study").hidden = byId("comment").hidden = !view.study;
  byId("typing").hidden = view.mode === "over" || view.mode === "study";
  if (view.study) {
    const judged = view.study.graph.filter(Boolean).length;
    say(
      "summary",
      view.next === "review" ? `Reviewing: ${judged} of ${view.study.graph.length} moves…` : view.study.summary,
    );
    const comment = find("comment", HTMLTextAreaElement);
    if (document.activeElement !== comment) comment.value = view.study.comment;
    drawGraph(game, view.study);
  }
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

/**
 * @param {HTMLElement} bar
 * @param {number} side
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
function drawPlayer(bar, side, game, catalogue) {
  const { view, kept } = game;
  const [name, level] = [bar.querySelector(".who"), bar.querySelector("select")];
  if (!name || !level) return;
  const [isPlaying, isHuman] = [view.mode === "play" || view.mode === "over", kept.seats[side] === "human"];
  const seated = isHuman && kept.seats[1 - side] !== "human" ? "You" : "";
  const recorded = view.players[side] === "human" ? seated : view.players[side];
  name.replaceChildren(
    swatch(side),
    element("b", "", view.look.sides[side]),
    element("span", "faint", isPlaying ? seated : recorded),
  );
  if (level.length === 0) listOpponents(level, catalogue);
  [level.hidden, level.ariaLabel] = [isHuman || !isPlaying, `${view.look.sides[side]}'s level`];
  if (!isHuman && level.value !== kept.seats[side]) level.value = kept.seats[side];
  level.onchange = () => game.act({ seat: game.kept.seats.with(side, level.value) });
  bar.querySelector(".count")?.replaceChildren(String(view.picture.counts?.[side] ?? ""));
  bar.classList.toggle("moving", view.turn === side);
}

/** @param {Game} game */
function drawHint(game) {
  const { hint, wantsHint, view } = game;
  const rows = (hint?.moves ?? [])
    .slice(0, HINTED_MOVES)
    .map(({ text, score, sequel }) =>
      button(
        "line",
        () => game.play(text),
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
