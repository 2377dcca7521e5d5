// The list of moves: the game in two columns, and its variations between them.

/** @import { Game } from "./game.js" */
/** @import { Listed, View } from "./protocol.d.ts" */
import { button, byId, element } from "./dom.js";

/** @type {View | null} */
let drawnView = null;

/**
 * The texts of the moves from the start to one of the list.
 * @param {Listed[]} moves
 * @param {number | null} last
 */
export function lineTo(moves, last) {
  const texts = [];
  for (let place = last; place !== null; place = moves[place].after) texts.push(moves[place].text);
  return texts.reverse();
}

/**
 * A button that plays a move. Another may take its place before the second half of a double click.
 * @param {Game} game
 * @param {string} text
 * @param {string} className
 * @param {(Node | string)[]} content
 */
export const moveButton = (game, text, className, ...content) =>
  button(className, ({ detail }) => detail > 1 || game.play(text), ...content);

/** @param {Game} game */
export function drawMoves(game) {
  if (game.view === drawnView) return;
  drawnView = game.view;
  const [{ moves, current }, list] = [game.view.list, byId("moves")];
  const hadFocus = list.contains(document.activeElement);
  /** The list itself, and the variations that are open, by their depth. @type {HTMLElement[]} */
  const open = [list];
  list.replaceChildren();
  moves.forEach((move, place) => {
    const begins = move.depth > 0 && (move.after === null || moves[move.after].depth < move.depth);
    open.length = move.depth + (begins ? 0 : 1);
    if (begins) open.push(open[move.depth - 1].appendChild(element("div", "variation")));
    const item = drawMove(move, () => game.act({ visit: lineTo(moves, place) }));
    item.classList.toggle("undone", game.view.mode === "play" && place > (current ?? -1));
    item.disabled = game.view.mode === "practice";
    // The arrows step through the moves, so one stop for the Tab key is enough.
    item.tabIndex = place === (current ?? 0) ? 0 : -1;
    if (place === current) item.ariaCurrent = "step";
    open[move.depth].append(item, ...(move.note?.comment ? [element("p", "remark", move.note.comment)] : []));
  });
  const shown = showCurrent();
  if (hadFocus) shown?.focus({ preventScroll: true });
}

// A hint takes room from the list.
new ResizeObserver(showCurrent).observe(byId("moves"));

function showCurrent() {
  const list = byId("moves");
  const shown = list.querySelector("[aria-current]");
  if (!(shown instanceof HTMLElement)) {
    list.scrollTo(0, 0);
    return null;
  }
  // Only the list scrolls, so that a phone keeps the board in view.
  list.scrollTop = shown.offsetTop - (list.clientHeight - shown.offsetHeight) / 2;
  return shown;
}

/**
 * @param {Listed} move
 * @param {() => void} visit
 */
function drawMove({ text, number, side, isRoll, depth, note }, visit) {
  const severity = { "?": "slip", "??": "blunder" }[note?.mark ?? ""] ?? "";
  const parts = [
    element("small", "number", String(number ?? "")),
    isRoll ? element("span", "faint", `rolls ${text}`) : element("span", severity, text + (note?.mark ?? "")),
  ];
  if (note?.loss) parts.push(element("small", "loss", note.loss));
  return button(`move ${depth === 0 ? `column-${side}` : ""}`, visit, ...parts);
}
