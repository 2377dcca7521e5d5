// The dialog for a new game, or one from the shelf.

/** @import { Game } from "./game.js" */
/** @import { Catalogue } from "./protocol.d.ts" */
import { button, byId, element, find } from "./dom.js";
import { shelvedGames } from "./shelf.js";

/**
 * @param {HTMLSelectElement} select
 * @param {Catalogue} catalogue
 */
export function listOpponents(select, { opponents }) {
  const name = (/** @type {string} */ label) => (/^\d/.test(label) ? `Level ${label}` : capitalized(label));
  select.replaceChildren(...opponents.map(({ player, label }) => new Option(name(label), player)));
}

const capitalized = (/** @type {string} */ text) => text.replace(/^./, (first) => first.toUpperCase());

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
export function offerGames(game, catalogue) {
  const [dialog, form] = [find("chooser", HTMLDialogElement), find("choices", HTMLFormElement)];
  const [variant, level] = [find("variant", HTMLSelectElement), find("opponent", HTMLSelectElement)];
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
  listOpponents(level, catalogue);
  byId("game-row").hidden = catalogue.games.length < 2;
  byId("games").onchange = listVariants;
  form.onchange = explain;
  form.onsubmit = () => {
    const seats = catalogue.seats[chosen("seat")][2].map((isHuman) => (isHuman ? "human" : level.value));
    game.open({ game: catalogue.games[chosen("game")].name, variant: variant.value, seats }, "look");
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
    listVariants();
    explain();
    listShelf(game, catalogue, dialog);
    dialog.showModal();
  };
  for (const id of ["new", "again"]) byId(id).onclick = show;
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

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 * @param {HTMLDialogElement} dialog
 */
function listShelf(game, catalogue, dialog) {
  const games = shelvedGames().filter(({ kept }) => catalogue.games.some(({ name }) => name === kept.game));
  const rows = games.map((shelved) => {
    const when = new Date(shelved.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const resume = () => {
      dialog.close();
      game.open(shelved.kept, "look", { shelved });
    };
    return button("row", resume, element("span", "", shelved.label), element("small", "faint", when));
  });
  byId("shelf").replaceChildren(...rows);
  byId("shelf-part").hidden = rows.length === 0;
}
