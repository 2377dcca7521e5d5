// What takes the clicks and the focus on a board. These outlive a move, so that the focus does.

/** @import { Layout, Scene, Spot } from "./types.d.ts" */
import { shape } from "./dom.js";
import { spoken } from "./picture.js";

export class Targets {
  /** @type {Map<Spot, SVGElement>} */
  #all = new Map();
  #layer;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#layer = shape(svg, "g", {});
  }

  /** @param {Layout} layout */
  place({ spots, outline }) {
    if (String(spots) !== String([...this.#all.keys()])) {
      this.#layer.replaceChildren();
      const target = (/** @type {Spot} */ spot) =>
        shape(this.#layer, "path", { class: "target", role: "button", "data-spot": spot });
      this.#all = new Map(spots.map((spot) => [spot, target(spot)]));
    }
    for (const [spot, target] of this.#all) target.setAttribute("d", outline(spot));
  }

  /**
   * @param {Scene} scene
   * @param {Spot[]} held
   * @param {Spot[]} options
   */
  label({ picture, look }, held, options) {
    const stop = this.spotOf(document.activeElement) ?? options[0] ?? [...this.#all.keys()][0];
    for (const [spot, target] of this.#all) {
      const state = held.includes(spot) ? ", picked up" : options.includes(spot) ? ", playable" : "";
      target.ariaLabel = spoken(picture, look, spot) + state;
      target.classList.toggle("playable", options.includes(spot));
      target.tabIndex = spot === stop ? 0 : -1;
    }
  }

  /** @param {EventTarget | null | undefined} element */
  spotOf(element) {
    return [...this.#all].find(([, target]) => target === element)?.[0];
  }

  /** @param {Spot | undefined} aimed */
  aim(aimed) {
    for (const [spot, target] of this.#all) target.classList.toggle("aimed", spot === aimed);
  }

  /**
   * Moves the focus to the nearest spot in a direction.
   * @param {Layout} layout
   * @param {Spot} from
   * @param {[number, number]} direction
   */
  step(layout, from, [right, down]) {
    const [x, y] = layout.centre(from);
    const distance = (/** @type {Spot} */ spot) => {
      const [dx, dy] = [layout.centre(spot)[0] - x, layout.centre(spot)[1] - y];
      return dx * right + dy * down > 1 ? dx * right + dy * down + 4 * Math.abs(dx * down + dy * right) : Infinity;
    };
    this.#all.get(layout.spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best), from))?.focus();
  }
}
