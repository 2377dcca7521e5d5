// The game in this tab: its requests, one after another, and the one search that runs beside them.

/** @import { Backend, Change, Changed, Hint, Kept, Question, Search, Several } from "./protocol.d.ts" */
/** @import { Shelved } from "./shelf.js" */
import { byId } from "./dom.js";
import { notify, report } from "./notice.js";
import { linkTo, shelve, takeUp } from "./shelf.js";

/** A hint is asked for again and again, for so many milliseconds. */
const HINT_TIMES = [60, 250, 1000, 4000];
/** How long the notice of a pass stays, and a position between two computers. */
const [PASS_PAUSE, WATCH_PAUSE] = [900, 400];

const pause = (/** @type {number} */ milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export class Game {
  /** @type {Hint | null} */
  hint = null;
  wantsHint = false;
  isPaused = false;
  /** What has happened since a person last acted. @type {string[]} */
  news = [];
  /** Draws the game, and settles when its pieces have come to rest. @type {() => Promise<unknown>} */
  draw = async () => {};
  /** An answer in practice that waits to be judged. @type {string | null} */
  #attempt = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #job = { key: "", control: new AbortController() };
  #hasWarned = false;
  #backend;

  /**
   * @param {Backend} backend
   * @param {Changed} first
   */
  constructor(backend, { kept, view }) {
    this.#backend = backend;
    this.kept = kept;
    this.view = view;
  }

  get isWatched() {
    return !this.kept.seats.includes("human");
  }

  /** @param {Change} action */
  act(action) {
    return this.#inTurn(async () => {
      const answer = await this.#backend.ask({ kept: this.kept, action });
      // Two computers would play on at once.
      this.isPaused ||= this.isWatched && (action === "undo" || action === "redo");
      this.#adopt(answer, []);
    });
  }

  /**
   * Leaves this game on the shelf for another. Gives the games of a file that has several, or `null` on failure.
   * @param {Kept} kept
   * @param {Change} action
   * @param {{ file?: Blob, shelved?: Shelved }} source
   */
  open(kept, action, { file, shelved } = {}) {
    return this.#inTurn(async () => {
      /** @type {Changed | Several} */
      const answer = await this.#backend.ask({ kept, action }, file);
      if ("view" in answer) {
        takeUp(shelved ?? null);
        [this.wantsHint, this.isPaused] = [false, false];
        this.#adopt(answer, []);
      }
      return answer;
    });
  }

  /**
   * @template Answer
   * @param {Question} action
   * @returns {Promise<Answer | null>}
   */
  inquire(action) {
    return this.#inTurn(() => this.#backend.ask({ kept: this.kept, action }));
  }

  /** @param {string} text */
  play(text) {
    if (this.view.mode !== "practice") return this.act({ move: text });
    [this.#attempt, this.news] = [text, ["Let's see…"]];
    return Promise.resolve(this.refresh());
  }

  /** Draws the game, and starts what search it calls for in place of any other. */
  refresh() {
    const [key, run] = this.#wanted() ?? ["", null];
    if (key !== this.#job.key) this.hint = null;
    const settled = this.draw();
    if (key === this.#job.key) return;
    this.#job.control.abort();
    this.#job = { key, control: new AbortController() };
    const { signal } = this.#job.control;
    run?.(signal, settled).catch((error) => {
      if (signal.aborted) return;
      [this.#job.key, this.#attempt, this.news] = ["", null, []];
      this.draw();
      report(error);
    });
  }

  /** @returns {[key: string, run: (signal: AbortSignal, settled: Promise<unknown>) => Promise<unknown>] | null} */
  #wanted() {
    const [{ kept, view }, attempt] = [this, this.#attempt];
    const whole = JSON.stringify(kept);
    if (attempt !== null) return [attempt + whole, (signal) => this.#change({ move: attempt }, signal, null)];
    if (view.next === "review") {
      const line = view.list.moves.filter(({ depth }) => depth === 0).map(({ text }) => text);
      return [`review ${[kept.game, kept.variant, view.link.position, ...line]}`, (signal) => this.#review(signal)];
    }
    if (view.next && this.isPaused) return null;
    if (view.next === "pass") return [whole, (signal) => this.#change("pass", signal, pause(PASS_PAUSE))];
    if (view.next === "think") {
      return [
        whole,
        (signal, settled) =>
          this.#change("think", signal, this.isWatched ? settled.then(() => pause(WATCH_PAUSE)) : settled),
      ];
    }
    const canHint = view.choices.length > 0 && view.mode !== "practice";
    return this.wantsHint && canHint ? [`hint ${linkTo(kept, view)}`, (signal) => this.#deepenHint(signal)] : null;
  }

  /**
   * Shows the result no sooner than `shown`, and only if it is still wanted then.
   * @param {Search | "pass"} action
   * @param {AbortSignal} signal
   * @param {Promise<unknown> | null} shown
   */
  async #change(action, signal, shown) {
    const { kept } = this;
    /** @type {Promise<Changed>} */
    const asked =
      action === "pass" ? this.#backend.ask({ kept, action }) : this.#backend.search({ kept, action }, signal);
    const [answer] = await Promise.all([asked, shown]);
    await this.#inTurn(async () => signal.aborted || this.#adopt(answer, this.#attempt ? [] : this.news.slice(-1)));
  }

  /** @param {AbortSignal} signal */
  async #review(signal) {
    while (!signal.aborted) {
      const sent = this.kept;
      /** @type {Changed} */
      const { kept } = await this.#backend.search({ kept: sent, action: "review" }, signal);
      if (kept.record === sent.record) throw new Error("The review cannot go on.");
      // The person may have moved on meanwhile. If they changed the record, these moves are judged again.
      await this.#inTurn(async () => {
        if (signal.aborted || this.kept.record !== sent.record) return;
        this.#adopt(
          await this.#backend.ask({ kept: { ...this.kept, record: kept.record }, action: "look" }),
          this.news,
        );
      });
    }
  }

  /** @param {AbortSignal} signal */
  async #deepenHint(signal) {
    for (const time of HINT_TIMES) {
      /** @type {Hint} */
      const hint = await this.#backend.search({ kept: this.kept, action: { hint: time } }, signal);
      if (signal.aborted) return;
      this.hint = hint;
      this.draw();
      if (hint.isProven) return;
    }
  }

  /**
   * @param {Changed} answer
   * @param {string[]} earlier the news that still holds
   */
  #adopt({ kept, view, news }, earlier) {
    // In a game, a hint is for one move.
    this.wantsHint &&= view.mode === "study" || view.ply === this.view.ply;
    [this.kept, this.view, this.#attempt] = [kept, view, null];
    this.news = [...earlier, news].filter(Boolean);
    byId("lost").hidden = true;
    this.refresh();
    try {
      shelve(kept, view);
      history.replaceState(null, "", linkTo(kept, view));
    } catch {
      if (!this.#hasWarned) notify("This browser will not keep the game. Save it before you leave.");
      this.#hasWarned = true;
    }
  }

  /**
   * Runs `task` after all those before it. A failure is reported, and gives `null`.
   * @template Result
   * @param {() => Promise<Result>} task
   * @returns {Promise<Result | null>}
   */
  #inTurn(task) {
    const done = this.#queue.then(task).catch((error) => {
      report(error);
      this.draw();
      return null;
    });
    this.#queue = done;
    return done;
  }
}
