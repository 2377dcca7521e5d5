// The board of the game in this tab.

/** @import { Game } from "./game.js" */
/** @import { Scene, Side } from "./types.d.ts" */
import { drawBoard, useColours } from "./board.js";
import { byId, find, shape } from "./dom.js";
import { drawMarks } from "./marks.js";
import { animate } from "./motion.js";
import { moveButton } from "./moves.js";
import { offerChoice, withdrawChoice } from "./offer.js";
import { changedCells } from "./picture.js";
import { Pointer } from "./pointer.js";
import { sound } from "./sound.js";

/** @typedef {ReturnType<typeof drawBoard>} Drawing */

export class Table {
  #svg = find("board", SVGSVGElement);
  #art = shape(this.#svg, "g", { "aria-hidden": "true" });
  #marks = shape(this.#svg, "g", { "aria-hidden": "true" });
  /** What is on show. @type {{ key: string, ply: number, opened: number, scene: Scene, drawing: Drawing } | null} */
  #shown = null;
  /** @type {Promise<unknown>} */
  #settled = Promise.resolve();
  #game;
  #pointer;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#pointer = new Pointer(this.#svg, {
      play: (texts) => this.#play(texts),
      refuse: (spots) => {
        if (game.view.mode === "over") return;
        sound("refusal");
        game.explain(spots);
      },
      changed: () => {
        if (game.refusal === "") return this.#drawMarks();
        game.refusal = "";
        game.draw();
      },
    });
    // How many scores there is room for depends on the board's size.
    new ResizeObserver(() => this.#drawMarks()).observe(this.#svg);
  }

  /**
   * The side that sits below the board: a lone person's, unless the board has been turned.
   * @returns {Side}
   */
  get near() {
    const [first, second] = this.#game.kept.seats.map((seat) => seat === "human");
    return (second && !first) !== this.#game.isTurned ? 1 : 0;
  }

  /** Settles when the pieces have come to rest. */
  draw() {
    const { picture, look, played, changed, upper, ply, choices } = this.#game.view;
    const [near, before, { opened }] = [this.near, this.#shown, this.#game];
    const unowned = look.surface === "wood" ? near === 1 : this.#game.isTurned && look.surface !== "rack";
    const scene = { picture, look, played, changed, near, isTurned: upper === null ? unowned : upper === near };
    const key = JSON.stringify([scene, ply, opened]);
    let drawing = before?.drawing;
    if (key !== before?.key || choices.length === 0) withdrawChoice();
    if (!drawing || key !== before?.key) {
      useColours(look);
      drawing = drawBoard(this.#svg, this.#art, scene);
      const { width, height } = drawing.layout.whole;
      byId("stage").style.setProperty("--shape", String(width / height));
      const isNextMove = before?.ply === ply - 1 && before.opened === opened;
      if (isNextMove && changedCells(picture, before.scene.picture).length > 0) sound("move");
      this.#settled = isNextMove
        ? animate(drawing, scene, before.scene.picture, this.#pointer.carried)
        : Promise.resolve();
      this.#shown = { key, ply, opened, scene, drawing };
    }
    this.#pointer.follow(scene, drawing, choices);
    this.#offer(choices.filter(([, spots]) => spots.length === 0).map(([text]) => text));
    this.#drawMarks();
    return this.#settled;
  }

  #drawMarks() {
    if (this.#shown) drawMarks(this.#marks, this.#shown.drawing.layout, this.#game, this.#pointer);
  }

  /** @param {string[]} texts the moves that were pointed at */
  #play(texts) {
    if (texts.length === 1) this.#game.play(texts[0]);
    else offerChoice(this.#game, texts);
  }

  /**
   * Buttons for the moves that pointing cannot make.
   * @param {string[]} texts
   */
  #offer(texts) {
    byId("spotless").replaceChildren(...texts.map((text) => moveButton(this.#game, text, "primary", text)));
  }
}
