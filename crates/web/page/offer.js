// Asking which piece a move ends in, as in a promotion.

/** @import { Game } from "./game.js" */
import { button, find, shape } from "./dom.js";
import { pieceOf } from "./picture.js";
import { drawContent } from "./pieces.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Lays the moves that pointing cannot tell apart over the board. Escape or a click beside them plays none.
 * @param {Game} game
 * @param {string[]} texts
 */
export function offerChoice(game, texts) {
  const [dialog, board] = [find("offer", HTMLDialogElement), find("board", SVGSVGElement)];
  const symbols = new Map(game.view.chosen);
  const buttons = texts.map((text) => {
    const choose = () => {
      dialog.close();
      game.play(text);
    };
    const [made, symbol] = [button("", choose), symbols.get(text)];
    const svg = made.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    svg.setAttribute("viewBox", "-50 -50 100 100");
    svg.setAttribute("class", `board ${game.view.look.surface}`);
    svg.ariaHidden = "true";
    shape(svg, "rect", { class: "cell", x: -50, y: -50, width: 100, height: 100, rx: 8 });
    if (symbol) drawContent(svg, symbol);
    made.append(text);
    made.dataset.letter = pieceOf(symbol ?? "")?.letter ?? "";
    return made;
  });
  dialog.replaceChildren(...buttons);

  // The tap that opens the dialog ends in a click, which would land on it.
  let isPressed = false;
  const isMeant = (/** @type {MouseEvent} */ event) => isPressed || event.detail === 0;
  for (const made of buttons) {
    made.addEventListener("click", (event) => isMeant(event) || event.stopImmediatePropagation(), { capture: true });
  }
  dialog.onpointerdown = () => {
    isPressed = true;
  };
  dialog.onclick = (event) => {
    if (isMeant(event)) dialog.close();
  };
  dialog.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const lettered = buttons.find(({ dataset }) => dataset.letter === event.key.toUpperCase());
    const focused = buttons.findIndex((made) => made.matches(":focus"));
    if (event.key in STEPS) buttons.at((focused + STEPS[event.key]) % buttons.length)?.focus();
    else if (lettered) lettered.click();
    else if (!event.repeat) return;
    event.preventDefault();
  };

  dialog.showModal();
  const [{ x, y, width, height }, own] = [board.getBoundingClientRect(), dialog.getBoundingClientRect()];
  dialog.style.left = `${Math.max(0, x + (width - own.width) / 2)}px`;
  dialog.style.top = `${Math.max(0, y + (height - own.height) / 2)}px`;
}

export function withdrawChoice() {
  find("offer", HTMLDialogElement).close();
}
