// Who led after each move. A click goes to that move.

/** @import { Game } from "./game.js" */
/** @import { View } from "./protocol.d.ts" */
import { find, shape } from "./dom.js";
import { lineTo } from "./moves.js";

/**
 * @param {Game} game
 * @param {NonNullable<View["study"]>} study
 */
export function drawGraph(game, { graph, played }) {
  const [svg, { moves }] = [find("graph", SVGSVGElement), game.view.list];
  const places = [...moves.keys()].filter((place) => moves[place].depth === 0);
  const x = (/** @type {number} */ plies) => (100 * plies) / Math.max(1, graph.length);
  const y = (/** @type {number} */ ply) => 50 - 46 * (graph[ply]?.height ?? 0);
  svg.toggleAttribute("hidden", graph.length === 0);
  svg.replaceChildren();
  const first = graph.findIndex(Boolean);
  if (first >= 0) {
    const curve = `M${x(first)} ${y(first - 1)}${graph.map((_, ply) => (ply < first ? "" : `L${x(ply + 1)} ${y(ply)}`)).join("")}`;
    shape(svg, "path", { class: "area second", d: `${curve}V0H${x(first)}z` });
    shape(svg, "path", { class: "area first", d: `${curve}V100H${x(first)}z` });
  }
  shape(svg, "path", { class: "level", d: "M0 50H100" });
  shape(svg, "path", { class: "now", d: `M${x(played)} 0V100` });
  places.forEach((place, ply) => {
    const mark = moves[place].note?.mark;
    if (mark?.startsWith("?"))
      shape(svg, "path", { class: mark === "??" ? "blunder" : "slip", d: `M${x(ply + 1)} ${y(ply)}h0` });
  });
  const reading = (/** @type {number} */ plies) => {
    const move = moves[places[plies - 1]];
    return move ? `${move.number ?? ""} ${move.text}: ${graph[plies - 1]?.lead ?? "not judged yet"}` : "The start";
  };
  const tip = shape(svg, "title", {}, reading(played));
  svg.ariaLabel = `Graph of the game. ${reading(played)}`;
  const pliesAt = (/** @type {MouseEvent} */ { clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    return Math.max(0, Math.min(graph.length, Math.round(((clientX - left) / width) * graph.length)));
  };
  svg.onpointermove = (event) => tip.replaceChildren(reading(pliesAt(event)));
  svg.onclick = (event) => game.act({ visit: lineTo(moves, places[pliesAt(event) - 1] ?? null) });
}
