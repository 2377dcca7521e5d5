// Making a move on the board: by click, touch, drag or keys.

/** @import { Scene, Spot } from "./types.d.ts" */
/** @import { Choice } from "./protocol.d.ts" */
/** @import { Drawing } from "./table.js" */
import { placeOf } from "./picture.js";
import { Targets } from "./targets.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels. A shorter drag is a click. */
const DRAG_DISTANCE = 5;
/** A press within so many milliseconds and pixels of the one that made a move is the rest of a double click. */
const [DOUBLE_TIME, DOUBLE_DISTANCE] = [400, 12];

/** @type {(event: PointerEvent, point: { x: number, y: number }) => number} */
const distance = ({ clientX, clientY }, { x, y }) => Math.hypot(clientX - x, clientY - y);

export class Pointer {
  /** The spots of a move that is not complete yet. @type {Spot[]} */
  held = [];
  /** How many steps of the last move its piece has already been taken by hand. */
  carried = 0;
  /** `null` from a move until the board has followed, since a click would be for the wrong position. @type {Choice[] | null} */
  #choices = [];
  /** @type {{ scene: Scene, drawing: Drawing } | null} */
  #board = null;
  /** @type {{ spot: Spot, x: number, y: number, isTouch: boolean, isLifted: boolean, isDragged: boolean } | null} */
  #press = null;
  #lastMove = { x: 0, y: 0, time: -Infinity };
  #svg;
  #targets;
  #tell;

  /**
   * @param {SVGSVGElement} svg
   * @param {{ play: (texts: string[]) => void, refuse: (spots: Spot[]) => void, changed: () => void }} tell
   */
  constructor(svg, tell) {
    this.#svg = svg;
    this.#targets = new Targets(svg);
    this.#tell = tell;
    svg.onpointerdown = (event) => this.#down(event);
    svg.onpointermove = (event) => this.#move(event);
    svg.onpointerup = (event) => this.#up(event);
    svg.onpointercancel = () => this.#drop();
    svg.onpointerleave = () => this.#aim(undefined);
    // The board as a whole takes the focus, so the arrows step through the game until the Tab key reaches a cell.
    svg.onmousedown = (event) => event.preventDefault();
    svg.onkeydown = (event) => this.#key(event);
    // A screen reader clicks without a pointer.
    svg.onclick = (event) => event.detail === 0 && this.#choose(this.#targets.spotOf(event.target));
    svg.oncontextmenu = (event) => {
      if (this.held.length === 0) return;
      event.preventDefault();
      // A finger that rests on a piece asks for the menu too.
      if (!this.#press?.isTouch) this.#cancel();
    };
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
    if (drawing !== this.#board?.drawing) [this.held, this.#press] = [[], null];
    if (choices.length === 0) this.held = [];
    [this.#board, this.#choices, this.carried] = [{ scene, drawing }, choices, 0];
    this.#targets.place(drawing.layout);
    // A finger that carries a piece must not scroll the page.
    this.#svg.style.touchAction = choices.some(([, spots]) => spots.length > 1) ? "none" : "manipulation";
    this.#aim(undefined);
    this.#show();
  }

  /** Labels the cells, and puts the piece in hand where it has got to. One that has made its move stays as it is. */
  #show() {
    if (!this.#board) return;
    const [{ scene, drawing }, { held }] = [this.#board, this];
    this.#targets.label(scene, held, this.options);
    if (!this.#choices || this.#press?.isDragged) return;
    for (const piece of drawing.drawn.values()) piece.style.removeProperty("transform");
    if (held.length < 2) return;
    const [[fromX, fromY], [x, y]] = [held[0], held[held.length - 1]].map(drawing.layout.centre);
    this.#shiftHeld(`translate(${x - fromX}px, ${y - fromY}px)`);
  }

  /** @param {string} transform */
  #shiftHeld(transform) {
    const piece = this.#board?.drawing.drawn.get(this.held[0]);
    if (!piece?.parentNode) return;
    this.#board?.drawing.pieces.append(piece.parentNode);
    piece.style.transform = transform;
  }

  /** @param {Spot[]} start */
  #continuing(start) {
    return (this.#choices ?? []).filter(([, spots]) => start.every((spot, index) => spots[index] === spot));
  }

  /** @param {PointerEvent} event */
  #spotAt({ clientX, clientY }) {
    return this.#landing(this.#targets.spotOf(document.elementFromPoint(clientX, clientY)));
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
   * Plays, picks up, puts back, or has it said why not.
   * @param {Spot | undefined} spot
   * @param {boolean} isDropped whether a piece was dragged there
   */
  #choose(spot, isDropped = false) {
    if (spot === undefined || !this.#choices) return;
    const path = [...this.held, spot];
    // A move of several steps needs only its end, if no other ends there.
    const ending = this.held.length > 0 ? this.#continuing(this.held).filter(([, spots]) => spots.at(-1) === spot) : [];
    if (this.options.includes(spot)) this.#hold(path);
    else if (spot === this.held.at(-1)) this.#hold(this.held.slice(0, -1));
    else if (ending.length === 1) this.#hold(ending[0][1]);
    else if (!isDropped && this.#continuing([spot]).length > 0) this.#hold([spot]);
    else this.#tell.refuse(path);
    if (isDropped && !this.#choices) this.carried = Infinity;
  }

  /** @param {Spot[]} spots */
  #hold(spots) {
    const complete = this.#continuing(spots).filter(([, all]) => all.length === spots.length && spots.length > 0);
    if (complete.length === 1) [this.#choices, this.carried] = [null, Math.max(0, this.held.length - 1)];
    this.held = complete.length > 0 ? [] : spots;
    this.#show();
    this.#tell.changed();
    if (complete.length > 0) this.#tell.play(complete.map(([text]) => text));
  }

  #cancel() {
    this.#press = null;
    this.#hold([]);
    this.#aim(undefined);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#svg.focus({ preventScroll: true });
    const [spot, last] = [this.#spotAt(event), this.#lastMove];
    const isDouble = event.timeStamp - last.time < DOUBLE_TIME && distance(event, last) < DOUBLE_DISTANCE;
    if (spot === undefined || event.button !== 0 || !event.isPrimary || isDouble) return;
    const isLifted =
      !this.held.includes(spot) &&
      (this.held.length === 0 || !this.options.includes(spot)) &&
      this.#continuing([spot]).some(([, spots]) => spots.length > 1);
    if (isLifted) this.#hold([spot]);
    const isTouch = event.pointerType === "touch";
    this.#press = { spot, x: event.clientX, y: event.clientY, isTouch, isLifted, isDragged: false };
    this.#svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    this.#aim(this.#spotAt(event));
    const place = this.#board?.drawing.drawn.get(this.held[0])?.parentNode;
    if (!press || press.spot !== this.held.at(-1) || !(place instanceof SVGGraphicsElement) || !event.isPrimary) return;
    press.isDragged ||= distance(event, press) > DRAG_DISTANCE;
    if (!press.isDragged) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(place.getScreenCTM()?.inverse());
    this.#shiftHeld(`translate(${x}px, ${y}px) scale(1.08)`);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, spot] = [this.#press, this.#spotAt(event)];
    if (!press || !event.isPrimary) return;
    this.#press = null;
    if (spot === press.spot ? !press.isLifted && !press.isDragged : press.isDragged) {
      this.#choose(spot, press.isDragged);
    } else if (this.held.length === 0 && !this.options.includes(press.spot)) {
      // Someone has tried to drag what cannot move.
      this.#choose(press.spot);
    }
    if (!this.#choices) this.#lastMove = { x: event.clientX, y: event.clientY, time: event.timeStamp };
    this.#show();
  }

  #drop() {
    this.#press = null;
    this.#show();
  }

  /** @param {Spot | undefined} aimed */
  #aim(aimed) {
    const isOption = aimed !== undefined && this.options.includes(aimed);
    this.#targets.aim(isOption ? aimed : undefined);
    this.#svg.style.cursor = isOption ? "pointer" : "";
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [from, layout] = [this.#targets.spotOf(event.target), this.#board?.drawing.layout];
    if (!layout || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape" && this.held.length > 0) {
      this.#cancel();
    } else if (from !== undefined && (event.key === "Enter" || event.key === " ")) {
      if (!event.repeat) this.#choose(this.#landing(from));
    } else if (from !== undefined && event.key in ARROWS) {
      this.#targets.step(layout, from, ARROWS[event.key]);
      this.#show();
    } else {
      return;
    }
    event.preventDefault();
  }
}
