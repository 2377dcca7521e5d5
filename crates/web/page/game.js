// The game in this tab: its requests, one after another, and the one search that runs beside them.

/** @import { Backend, Change, Changed, Draft, Hint, Kept, Question, Search, Several, Shelved } from "./protocol.d.ts" */
/** @import { Spot } from "./types.d.ts" */
import { byId } from "./dom.js";
import { dismiss, Lost, Refusal, report } from "./notice.js";
import { keep, linkTo, takeUp } from "./tab.js";

/** A hint is asked for again and again, for so many milliseconds. */
const HINT_TIMES = [60, 250, 1000, 4000];
/** How long the notice of a pass stays, a position between two computers, and one within a computer's run of moves. */
const [PASS_PAUSE, WATCH_PAUSE, RUN_PAUSE] = [900, 400, 700];
/** How long the dice take, and how long a computer's roll is seen before its move. */
const [ROLL_PAUSE, ROLLED_PAUSE] = [350, 600];
/** The most sentences of news. */
const MOST_NEWS = 4;

const pause = (/** @type {number} */ milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
/** @type {(draft: Draft, kept: Kept) => boolean} */
const isOnShow = (draft, kept) => JSON.stringify(draft.line) === JSON.stringify(kept.line);

export class Game {
  /** How many games this tab has opened. */
  opened = 0;
  /** @type {Hint | null} */
  hint = null;
  wantsHint = false;
  isPaused = false;
  isTurned = false;
  /** Whether a search has failed that the game waits for. */
  isStalled = false;
  /** Why the last click made no move. */
  refusal = "";
  /** @type {Draft[]} */
  drafts = [];
  /** What has happened since a person last acted. @type {string[]} */
  news = [];
  /** Draws the game, and settles when its pieces have come to rest. @type {() => Promise<unknown>} */
  draw = async () => {};
  /** An answer in practice that waits to be judged. @type {string | null} */
  #attempt = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #job = { key: "", control: new AbortController() };
  /** The view that the computer's last move led to. @type {object | null} */
  #thought = null;
  #shownAt = performance.now();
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

  /** The milliseconds since the game last changed. */
  get elapsed() {
    return Math.ceil(performance.now() - this.#shownAt);
  }

  /** Settles when all that has been asked is answered. */
  get answered() {
    return this.#queue;
  }

  /** The comment on the position on show. */
  get comment() {
    return this.drafts.find((draft) => isOnShow(draft, this.kept))?.text ?? this.view.study?.comment ?? "";
  }

  /**
   * @param {Change} action
   * @param {Kept} [earlier] a state of this game to go back to first
   */
  act(action, earlier) {
    return this.#inTurn(async () => {
      const answer = await this.#backend.ask({ kept: earlier ?? this.kept, action, elapsed: this.elapsed });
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
        if (this.opened++ > 0) dismiss();
        [this.wantsHint, this.isPaused, this.isTurned, this.drafts] = [false, false, false, shelved?.drafts ?? []];
        this.#adopt(answer, []);
        await this.#sendDrafts();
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

  /**
   * Each letter is kept at once, whether or not the engine can be reached.
   * @param {string} text
   */
  writeComment(text) {
    const { line } = this.kept;
    if (!line) return;
    this.drafts = [...this.drafts.filter((draft) => !isOnShow(draft, this.kept)), { line, text }];
    keep(this.kept, this.view, this.drafts);
    this.#inTurn(async () => {});
  }

  /**
   * Says why pointing at these spots makes no move.
   * @param {Spot[]} spots
   */
  async explain(spots) {
    const { view } = this;
    /** @type {{ reason: string } | null} */
    const answer = await this.inquire({ why: spots });
    if (!answer || this.view.ply !== view.ply) return;
    this.refusal = answer.reason;
    this.draw();
  }

  /** Draws the game, and starts what search it calls for in place of any other. */
  refresh() {
    const [key, run] = this.#wanted() ?? ["", null];
    if (key !== this.#job.key) [this.hint, this.isStalled] = [null, false];
    const settled = this.draw();
    if (key === this.#job.key) return;
    this.#job.control.abort();
    this.#job = { key, control: new AbortController() };
    const { signal } = this.#job.control;
    run?.(signal, settled).catch((error) => {
      if (signal.aborted) return;
      this.isStalled = this.view.next !== null;
      [this.#job.key, this.#attempt, this.news, this.wantsHint] = ["", null, [], false];
      this.draw();
      // A notice would pass, and leave a game that waits for ever.
      report(this.isStalled ? new Lost(error.message) : error);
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
    if (view.next === "roll") {
      return [
        whole,
        (signal, settled) =>
          this.#change(
            "roll",
            signal,
            settled.then(() => pause(ROLL_PAUSE)),
          ),
      ];
    }
    if (view.next === "think") {
      const usual = view.picture.roll ? ROLLED_PAUSE : 0;
      const rest = this.isWatched ? WATCH_PAUSE : this.#thought === view ? RUN_PAUSE : usual;
      return [
        whole,
        (signal, settled) => this.#change("think", signal, rest ? settled.then(() => pause(rest)) : settled),
      ];
    }
    const canHint = view.choices.length > 0 && view.mode !== "practice";
    return this.wantsHint && canHint ? [`hint ${linkTo(kept, view)}`, (signal) => this.#deepenHint(signal)] : null;
  }

  /**
   * Shows the result no sooner than `shown`, and only if it is still wanted then.
   * @param {Search | "pass" | "roll"} action
   * @param {AbortSignal} signal
   * @param {Promise<unknown> | null} shown
   */
  async #change(action, signal, shown) {
    const { kept } = this;
    /** @type {Promise<Changed>} */
    const asked =
      action === "pass" || action === "roll"
        ? this.#backend.ask({ kept, action })
        : this.#backend.search({ kept, action }, signal);
    const [answer] = await Promise.all([asked, shown]);
    await this.#inTurn(async () => {
      if (signal.aborted) return;
      if (action === "think") this.#thought = answer.view;
      this.#adopt(answer, this.#attempt ? [] : this.news.slice(this.isWatched ? -1 : 1 - MOST_NEWS));
    });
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

  /** Puts each comment on the move that it was typed for, which may no longer be on show. */
  async #sendDrafts() {
    while (this.drafts.length > 0) {
      const [{ kept }, [draft]] = [this, this.drafts];
      const forget = () => {
        this.drafts = this.drafts.filter((other) => other !== draft);
      };
      try {
        const there = { ...kept, line: draft.line, practice: null };
        /** @type {Changed} */
        let answer = await this.#backend.ask({ kept: there, action: { setComment: draft.text } });
        if (kept.practice || !isOnShow(draft, kept)) {
          answer = await this.#backend.ask({ kept: { ...kept, record: answer.kept.record }, action: "look" });
        }
        forget();
        this.#adopt(answer, []);
      } catch (error) {
        // It would be refused again, and hold up all else.
        if (error instanceof Refusal) forget();
        throw error;
      }
    }
  }

  /**
   * @param {Changed} answer
   * @param {string[]} earlier the news that still holds
   */
  #adopt({ kept, view, news }, earlier) {
    // In a game, a hint is for one move.
    this.wantsHint &&= view.mode === "study" || view.ply === this.view.ply;
    if (view.ply !== this.view.ply || view.mode !== this.view.mode || earlier.length === 0) this.refusal = "";
    [this.kept, this.view, this.#attempt, this.isStalled] = [kept, view, null, false];
    this.#shownAt = performance.now();
    this.news = [...earlier, news].filter(Boolean);
    byId("lost").hidden = true;
    keep(kept, view, this.drafts);
    this.refresh();
  }

  /**
   * Runs `task` after all those before it, and after any comment that waits. A failure is reported, and gives `null`.
   * @template Result
   * @param {() => Promise<Result>} task
   * @returns {Promise<Result | null>}
   */
  #inTurn(task) {
    const done = this.#queue
      .then(() => this.#sendDrafts())
      .then(task)
      .catch((error) => {
        report(error);
        this.draw();
        return null;
      });
    this.#queue = done;
    return done;
  }
}
