// Making a move on the board: by click, touch, drag or keys.

/** @import { Scene, Spot } from "./types.d.ts" */
/** @import { Choice } from "./protocol.d.ts" */
/** @import { Drawing } from "./table.js" */
import { shape } from "./dom.js";
import { placeOf, spoken } from "./picture.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels. A shorter drag is a click. */
const DRAG_DISTANCE = 5;

export class Pointer {
  /** The spots of a move that is not complete yet. @type {Spot[]} */
  held = [];
  /** Whether the last move's piece was carried to its place by hand. */
  wasDragged = false;
  /** @type {Choice[]} */
  #choices = [];
  /** @type {{ scene: Scene, drawing: Drawing } | null} */
  #board = null;
  /** What takes the clicks and the focus. They outlive a move, so that the focus does. @type {Map<Spot, SVGElement>} */
  #targets = new Map();
  /** @type {{ spot: Spot, x: number, y: number, isLifted: boolean, isDragged: boolean } | null} */
  #press = null;
  #svg;
  #layer;
  #tell;

  /**
   * @param {SVGSVGElement} svg
   * @param {{ play: (texts: string[]) => void, changed: () => void }} tell
   */
  constructor(svg, tell) {
    this.#svg = svg;
    this.#layer = shape(svg, "g", {});
    this.#tell = tell;
    svg.onpointerdown = (event) => this.#down(event);
    svg.onpointermove = (event) => this.#move(event);
    svg.onpointerup = (event) => this.#up(event);
    svg.onpointercancel = () => this.#drop();
    svg.onpointerleave = () => this.#aim(undefined);
    // The arrows step through the game until the Tab key brings the focus here.
    svg.onmousedown = (event) => event.preventDefault();
    svg.onkeydown = (event) => this.#key(event);
    // A screen reader clicks without a pointer.
    svg.onclick = (event) => event.detail === 0 && this.#choose(this.#spotOf(event.target));
  }

  /** The spots that go on from what is held. */
  get options() {
    return this.#continuing(this.held).flatMap(([, spots]) => spots.slice(this.held.length, this.held.length + 1));
  }

  /**
   * @param {Scene} scene
   * @param {Drawing} drawing
   * @param {Choice[]} choices
   */
  follow(scene, drawing, choices) {
    if (drawing !== this.#board?.drawing || choices.length === 0)
      [this.held, this.#press, this.wasDragged] = [[], null, false];
    [this.#board, this.#choices] = [{ scene, drawing }, choices];
    const { spots, outline } = drawing.layout;
    if (String(spots) !== String([...this.#targets.keys()])) {
      this.#layer.replaceChildren();
      const target = (/** @type {Spot} */ spot) =>
        shape(this.#layer, "path", { class: "target", role: "button", "data-spot": spot });
      this.#targets = new Map(spots.map((spot) => [spot, target(spot)]));
    }
    for (const [spot, target] of this.#targets) target.setAttribute("d", outline(spot));
    // A finger that carries a piece must not scroll the page.
    this.#svg.style.touchAction = choices.some(([, spots]) => spots.length > 1) ? "none" : "manipulation";
    this.#aim(undefined);
    this.#label();
  }

  #label() {
    if (!this.#board) return;
    const [{ picture, look }, { options }] = [this.#board.scene, this];
    const stop = this.#spotOf(document.activeElement) ?? options[0] ?? this.#board.drawing.layout.spots[0];
    for (const [spot, target] of this.#targets) {
      const state = this.held.includes(spot) ? ", picked up" : options.includes(spot) ? ", playable" : "";
      target.ariaLabel = spoken(picture, look, spot) + state;
      target.classList.toggle("playable", options.includes(spot));
      target.tabIndex = spot === stop ? 0 : -1;
    }
  }

  /** @param {Spot[]} start */
  #continuing(start) {
    return this.#choices.filter(([, spots]) => start.every((spot, index) => spots[index] === spot));
  }

  /** @param {EventTarget | null | undefined} element */
  #spotOf(element) {
    return [...this.#targets].find(([, target]) => target === element)?.[0];
  }

  /** @param {PointerEvent} event */
  #spotAt({ clientX, clientY }) {
    return this.#landing(this.#spotOf(document.elementFromPoint(clientX, clientY)));
  }

  /**
   * In a rack, any cell stands for the one that a piece would fall to.
   * @param {Spot | undefined} spot
   */
  #landing(spot) {
    const { scene } = this.#board ?? {};
    if (scene?.look.surface !== "rack" || spot === undefined || this.options.includes(spot)) return spot;
    const columnOf = (/** @type {Spot} */ spot) => placeOf(scene.picture, Number(spot)).column;
    return this.options.find((option) => columnOf(option) === columnOf(spot)) ?? spot;
  }

  /**
   * Plays, picks up or puts back.
   * @param {Spot | undefined} spot
   */
  #choose(spot) {
    if (spot === undefined) return;
    const path = [...this.held, spot];
    // A move of several steps needs only its end, if no other ends there.
    const ending = this.held.length > 0 ? this.#continuing(this.held).filter(([, spots]) => spots.at(-1) === spot) : [];
    if (this.options.includes(spot)) this.#hold(path);
    else if (spot === this.held.at(-1)) this.#hold(this.held.slice(0, -1));
    else if (ending.length === 1) this.#hold(ending[0][1]);
    else this.#hold(this.#continuing([spot]).length > 0 ? [spot] : []);
  }

  /** @param {Spot[]} spots */
  #hold(spots) {
    const complete = this.#continuing(spots).filter(([, all]) => all.length === spots.length && spots.length > 0);
    this.held = complete.length > 0 ? [] : spots;
    // Until the board has followed, a second click would be for the wrong position.
    if (complete.length === 1) this.#choices = [];
    if (complete.length > 0) this.#tell.play(complete.map(([text]) => text));
    this.#label();
    this.#tell.changed();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const spot = this.#spotAt(event);
    if (spot === undefined || event.button !== 0) return;
    const isLifted =
      !this.held.includes(spot) &&
      (this.held.length === 0 || !this.options.includes(spot)) &&
      this.#continuing([spot]).some(([, spots]) => spots.length > 1);
    if (isLifted) this.#hold([spot]);
    this.#press = { spot, x: event.clientX, y: event.clientY, isLifted, isDragged: false };
    this.#svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, drawing] = [this.#press, this.#board?.drawing];
    this.#aim(this.#spotAt(event));
    const piece = press && press.spot === this.held[0] ? drawing?.drawn.get(press.spot) : undefined;
    if (!press || !(piece?.parentNode instanceof SVGGraphicsElement)) return;
    press.isDragged ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_DISTANCE;
    if (!press.isDragged) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      piece.parentNode.getScreenCTM()?.inverse(),
    );
    drawing?.pieces.append(piece.parentNode);
    piece.style.transform = `translate(${x}px, ${y}px) scale(1.08)`;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, spot] = [this.#press, this.#spotAt(event)];
    const choices = this.#choices;
    if (press && (spot === press.spot ? !press.isLifted && !press.isDragged : press.isDragged)) this.#choose(spot);
    // A piece that has made its move stays where it was dropped, until the board follows.
    this.wasDragged = Boolean(press?.isDragged) && choices !== this.#choices;
    this.#drop();
  }

  #drop() {
    this.#press = null;
    if (this.wasDragged) return;
    for (const piece of this.#board?.drawing.drawn.values() ?? []) piece.style.removeProperty("transform");
  }

  /** @param {Spot | undefined} aimed */
  #aim(aimed) {
    const isOption = aimed !== undefined && this.options.includes(aimed);
    for (const [spot, target] of this.#targets) target.classList.toggle("aimed", isOption && spot === aimed);
    this.#svg.style.cursor = isOption ? "pointer" : "";
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [from, layout] = [this.#spotOf(event.target), this.#board?.drawing.layout];
    if (from === undefined || !layout || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") {
      this.#choose(this.#landing(from));
    } else if (event.key === "Escape" && this.held.length > 0) {
      this.#hold([]);
    } else if (event.key in ARROWS) {
      const [[right, down], [x, y]] = [ARROWS[event.key], layout.centre(from)];
      const distance = (/** @type {Spot} */ spot) => {
        const [dx, dy] = [layout.centre(spot)[0] - x, layout.centre(spot)[1] - y];
        return dx * right + dy * down > 1 ? dx * right + dy * down + 4 * Math.abs(dx * down + dy * right) : Infinity;
      };
      this.#targets
        .get(layout.spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best), from))
        ?.focus();
      this.#label();
    } else {
      return;
    }
    event.preventDefault();
  }
}
