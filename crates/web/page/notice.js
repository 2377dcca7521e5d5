// What goes wrong, and telling the user of it.

/** @import { Request } from "./protocol.d.ts" */
import { button, byId, element } from "./dom.js";

/** The engine will not do it, and says why. */
export class Refusal extends Error {}
/** The engine cannot be reached. */
export class Lost extends Error {}

const SHOWN_FOR = 8000;
/** The same as the engine's. It is checked here too, so that a huge file is never read. */
const MOST_MEGABYTES = 8;
let timer = 0;

/**
 * A request as the engine reads it.
 * @param {Request<unknown>} request
 * @param {Blob} [file]
 */
export function encode(request, file) {
  const bytes = new Blob([JSON.stringify(request), "\n", file ?? ""]);
  if (bytes.size > MOST_MEGABYTES * 2 ** 20)
    throw new Refusal(`That is larger than the limit of ${MOST_MEGABYTES} MB.`);
  return bytes;
}

/** @param {string} json */
export function decode(json) {
  const answer = JSON.parse(json);
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/**
 * Shows a sentence for a while, above any dialog.
 * @param {string} text
 * @param {Record<string, () => void>} offers buttons, by their labels
 * @param {{ isQuestion?: boolean }} kind a question takes the focus, and waits for its answer
 */
export function notify(text, offers = {}, { isQuestion = false } = {}) {
  const notice = byId("notice");
  const offer = (/** @type {[string, () => void]} */ [label, act]) => {
    const press = () => {
      dismiss();
      act();
    };
    return button("", press, label);
  };
  dismiss();
  notice.replaceChildren(element("span", "", text), ...Object.entries(offers).map(offer));
  // All that lies outside an open dialog is dimmed, and cannot be pressed.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (dialog ?? document.body).append(notice);
  dialog?.addEventListener("close", () => notice.parentNode === dialog && document.body.append(notice), { once: true });
  notice.hidden = false;
  if (isQuestion) notice.querySelector("button")?.focus();
  else timer = setTimeout(dismiss, SHOWN_FOR);
}

export function dismiss() {
  clearTimeout(timer);
  byId("notice").hidden = true;
}

/** @param {unknown} error */
export function report(error) {
  if (error instanceof Lost) {
    byId("lost-text").textContent = error.message;
    byId("lost").hidden = false;
  }
  // A dialog hides that message.
  if (!(error instanceof Lost) || document.querySelector("dialog[open]")) {
    notify(error instanceof Error ? error.message : String(error));
  }
}
