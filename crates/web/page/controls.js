// The buttons and keys. A button's markup says in which modes it shows, what it needs and which keys press it.

/** @import { Game } from "./game.js" */
/** @import { Command } from "./protocol.d.ts" */
import { byId, element, find, isForOthers } from "./dom.js";
import { dismiss, notify } from "./notice.js";

/** The end of the last key press that waits. */
let pressed = Promise.resolve();

const controls = () => [...document.querySelectorAll("button")].filter((control) => control.dataset.in);

/** @param {Game} game */
export function drawControls({ view, wantsHint, isPaused, isWatched }) {
  const own = { watching: isWatched, playing: !isWatched, hinting: view.mode === "study" || view.choices.length > 0 };
  const allowed = [...view.allowed, ...Object.entries(own).flatMap(([name, isSo]) => (isSo ? [name] : []))];
  for (const control of controls()) {
    const { in: modes = "", needs, only } = control.dataset;
    control.hidden = !modes.split(" ").includes(view.mode) || (only !== undefined && !allowed.includes(only));
    control.disabled = needs !== undefined && !allowed.includes(needs);
  }
  byId("hint").ariaPressed = String(wantsHint);
  byId("pause").ariaPressed = String(isPaused);
  byId("try-first").textContent = `Try again as ${view.look.sides[0]}`;
  byId("try-second").textContent = `Try again as ${view.look.sides[1]}`;
}

/** @param {Game} game */
export function listen(game) {
  const command = (/** @type {Command} */ command) => () => game.act(command);
  const toggle = (/** @type {"wantsHint" | "isPaused" | "isTurned"} */ setting) => () => {
    game[setting] = !game[setting];
    game.refresh();
  };
  /** @type {Record<string, () => unknown>} */
  const presses = {
    undo: command("undo"),
    redo: command("redo"),
    hint: toggle("wantsHint"),
    pause: toggle("isPaused"),
    resign: () => notify("Resign this game?", { Resign: command("resign"), "Play on": () => {} }, { isQuestion: true }),
    again: () => {
      const [{ game: name, variant, seats }, clock] = [game.kept, game.view.timeControl];
      game.open({ game: name, variant, seats: seats.toReversed() }, clock ? { clock } : "look");
    },
    analyse: command("study"),
    review: command("study"),
    close: command("close"),
    start: command("start"),
    back: command("back"),
    forward: command("forward"),
    end: command("end"),
    other: command({ other: { backward: false } }),
    mistake: command({ mistake: { backward: false } }),
    better: command("better"),
    "try-first": command({ tryAgain: 0 }),
    "try-second": command({ tryAgain: 1 }),
    "to-game": command("game"),
    promote: command("promote"),
    delete: () => deleteVariation(game),
    answer: command("better"),
    next: command("forward"),
    stop: command("game"),
    turn: toggle("isTurned"),
    rules: () => showRules(game),
  };
  for (const [id, press] of Object.entries(presses)) byId(id).onclick = press;
  for (const closer of document.querySelectorAll("dialog .closer")) {
    closer.addEventListener("click", () => closer.closest("dialog")?.close());
  }
  addEventListener(
    "pointerdown",
    (event) => event.target instanceof Node && !byId("notice").contains(event.target) && dismiss(),
  );
  addEventListener("keydown", (event) => pressKey(game, event));
  listenToFields(game);
}

/**
 * @param {Game} game
 * @param {KeyboardEvent} event
 */
function pressKey(game, event) {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  // A player's menu keeps only the keys that work it, and a field gives the keys back with Escape.
  const takenBack = event.target instanceof Element && event.target.closest(".player select, #comment, #typed");
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.isComposing;
  const isMenu = takenBack instanceof HTMLSelectElement;
  if (takenBack && isPlain && (isMenu ? /^(\S|ArrowLeft|ArrowRight)$/.test(key) : key === "Escape")) {
    find("board", SVGSVGElement).focus({ preventScroll: true });
    event.preventDefault();
    if (!isMenu) return;
  } else if (event.defaultPrevented || isForOthers(event) || document.querySelector("dialog[open]")) {
    return;
  }
  const named = [...document.querySelectorAll("button")].filter((control) =>
    control.getAttribute("aria-keyshortcuts")?.split(" ").includes(key),
  );
  const press = () => {
    if (key !== "ArrowUp" && key !== "ArrowDown") named.find((it) => !it.hidden && !it.disabled)?.click();
    else game.act({ other: { backward: key === "ArrowUp" } });
  };
  // Outside the analysis board, these keys scroll the page.
  if (named.length === 0 || (/^(Arrow(Up|Down)|Home|End)$/.test(key) && game.view.mode !== "study")) return;
  event.preventDefault();
  if (key === "Escape" && !byId("notice").hidden) dismiss();
  else if (!named[0].dataset.in) press();
  // What a key can do depends on what those before it have done.
  else pressed = pressed.then(() => game.answered).then(press);
}

/** @param {Game} game */
function listenToFields(game) {
  const [typed, comment] = [find("typed", HTMLInputElement), find("comment", HTMLTextAreaElement)];
  find("typing", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    if (typed.value.trim() && (await game.play(typed.value)) !== null) typed.value = "";
  };
  comment.oninput = () => game.writeComment(comment.value);
}

/** @param {Game} game */
async function deleteVariation(game) {
  const before = game.kept;
  if ((await game.act("delete")) === null) return;
  notify("The variation is deleted.", { "Bring it back": () => game.act("look", before) });
}

/** @param {Game} game */
async function showRules(game) {
  /** @type {{ paragraphs: string[] } | null} */
  const rules = await game.inquire("rules");
  if (!rules) return;
  byId("rules-title").textContent = game.view.title;
  byId("paragraphs").replaceChildren(...rules.paragraphs.map((text) => element("p", "", text)));
  find("rulebook", HTMLDialogElement).showModal();
}
