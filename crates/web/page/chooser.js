// The dialog for a new game, or one from the shelf.

/** @import { Game } from "./game.js" */
/** @import { Catalogue } from "./protocol.d.ts" */
import { byId, element, find } from "./dom.js";
import { listEarlierGames } from "./earlier.js";

const capitalized = (/** @type {string} */ text) => text.replace(/^./, (first) => first.toUpperCase());

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
export function offerGames(game, catalogue) {
  const [dialog, form] = [find("chooser", HTMLDialogElement), find("choices", HTMLFormElement)];
  const [variant, level] = [find("variant", HTMLSelectElement), find("opponent", HTMLSelectElement)];
  const clock = find("clock", HTMLSelectElement);
  const chosen = (/** @type {string} */ name) => Number(new FormData(form).get(name));
  const explain = () => {
    const [, meaning, isHuman] = catalogue.seats[chosen("seat")];
    byId("about-game").textContent = capitalized(catalogue.games[chosen("game")].about.replace(/^[^:]*: */, ""));
    byId("about-seat").textContent = meaning;
    byId("about-level").textContent = catalogue.opponents[level.selectedIndex].meaning;
    level.disabled = !isHuman.includes(false);
  };
  const listVariants = () => {
    const offer = catalogue.games[chosen("game")];
    const current = offer.name === game.kept.game ? game.kept.variant : offer.variant;
    const names = new Set([...offer.variants, offer.variant, current].filter(Boolean));
    variant.replaceChildren(...[...names].map((name) => new Option(name, name, false, name === current)));
    byId("variant-row").hidden = names.size < 2;
  };
  level.replaceChildren(...catalogue.opponents.map(({ player, label }) => new Option(label, player)));
  byId("game-row").hidden = catalogue.games.length < 2;
  byId("games").onchange = listVariants;
  form.onchange = explain;
  form.onsubmit = () => {
    const seats = catalogue.seats[chosen("seat")][2].map((isHuman) => (isHuman ? "human" : level.value));
    const action = clock.value ? { clock: clock.value } : "look";
    game.open({ game: catalogue.games[chosen("game")].name, variant: variant.value, seats }, action);
  };
  const show = () => {
    const { seats, game: name } = game.kept;
    const isSeated = (/** @type {boolean[]} */ isHuman) =>
      seats.every((seat, side) => isHuman[side] === (seat === "human"));
    byId("games").replaceChildren(
      ...catalogue.games.map((it, index) => radio("game", index, it.title, it.name === name)),
    );
    byId("seats").replaceChildren(
      ...catalogue.seats.map((it, index) => radio("seat", index, capitalized(it[0]), isSeated(it[2]))),
    );
    level.value = seats.find((seat) => seat !== "human") ?? catalogue.opponent;
    const control = game.view.timeControl ?? "";
    if (![...clock.options].some(({ value }) => value === control)) clock.add(new Option(`${control} s`, control));
    clock.value = control;
    listVariants();
    explain();
    listEarlierGames(game, catalogue);
    dialog.showModal();
  };
  byId("new").onclick = show;
}

/**
 * @param {string} name
 * @param {number} index
 * @param {string} label
 * @param {boolean} checked
 */
function radio(name, index, label, checked) {
  const input = Object.assign(element("input", ""), { type: "radio", name, value: String(index), checked });
  return element("label", "chip", input, label);
}
