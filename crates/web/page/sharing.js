// Games in and out: pasting, dropping, links and downloads.

/** @import { Game } from "./game.js" */
/** @import { Catalogue, Several, Written } from "./protocol.d.ts" */
import { button, byId, counted, find } from "./dom.js";
import { notify, report } from "./notice.js";
import { linkTo } from "./shelf.js";

/** Each format's name and extension. @type {Record<string, [string, string]>} */
const FORMATS = {
  pgn: ["Saved game (PGN)", "pgn"],
  pdn: ["PDN", "pdn"],
  sgf: ["SGF", "sgf"],
  transcript: ["The moves alone", "txt"],
  ggf: ["GGF", "ggf"],
  obf: ["The position (OBF)", "obf"],
};
/** The most games of a file that are in the document at once. */
const MOST_ROWS = 200;

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
export function offerFiles(game, catalogue) {
  offerOpening(game);
  offerSaving(game, catalogue);
}

/** @param {Game} game */
function offerOpening(game) {
  const [dialog, text, chooser] = [
    find("opener", HTMLDialogElement),
    find("pasted", HTMLTextAreaElement),
    find("file", HTMLInputElement),
  ];
  /**
   * @param {Blob} file
   * @param {number | null} number
   */
  const load = async (file, number = null) => {
    const answer = await game.open(game.kept, { load: number }, { file });
    if (answer && "games" in answer) pick(answer, (number) => load(file, number));
    if (answer) dialog.close();
  };
  byId("open").onclick = () => dialog.showModal();
  byId("load").onclick = () => load(new Blob([text.value]));
  chooser.onchange = () => {
    if (chooser.files?.[0]) load(chooser.files[0]);
    chooser.value = "";
  };
  const arrive = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const [file, pasted] = [data?.files[0], data?.getData("text").trim()];
    const isTyping =
      event.target instanceof Element && event.target.closest("textarea, input[type=text], input[type=search]");
    if (!file && (isTyping || !pasted)) return;
    event.preventDefault();
    if (file) load(file);
    else if (pasted && /^https?:\S+#game=\S+$/.test(pasted)) location.hash = pasted.slice(pasted.indexOf("#"));
    else load(new Blob([pasted ?? ""]));
  };
  addEventListener("paste", (event) => arrive(event, event.clipboardData));
  addEventListener("drop", (event) => arrive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

/**
 * @param {Several} several
 * @param {(number: number) => void} load
 */
function pick({ count, games }, load) {
  const [dialog, filter] = [find("picker", HTMLDialogElement), find("filter", HTMLInputElement)];
  const list = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const numbered = games.map((label, index) => ({ number: index + 1, label: `${index + 1}. ${label}` }));
    const found = numbered.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
    const choose = (/** @type {number} */ number) => {
      dialog.close();
      load(number);
    };
    byId("found").replaceChildren(
      ...found.slice(0, MOST_ROWS).map((it) => button("row", () => choose(it.number), it.label)),
    );
    const more = found.length > MOST_ROWS ? ` Type a name or a number to see others than the first ${MOST_ROWS}.` : "";
    const searched =
      count > games.length ? `, of which the first ${games.length.toLocaleString("en")} can be opened here` : "";
    byId("about-found").textContent = `The file holds ${counted(count, "game")}${searched}.${more}`;
  };
  [filter.value, filter.oninput] = ["", list];
  list();
  dialog.showModal();
}

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
function offerSaving(game, catalogue) {
  const [format, text, link] = [
    find("format", HTMLSelectElement),
    find("written", HTMLTextAreaElement),
    find("link", HTMLInputElement),
  ];
  const download = find("download", HTMLAnchorElement);
  const write = async () => {
    /** @type {Written | null} */
    const written = await game.inquire({ write: format.value });
    // With no engine to ask, the page still has the saved game.
    if (!written) format.value = "pgn";
    text.value = written?.text ?? game.kept.record ?? "";
    byId("losses").textContent = written?.losses.length
      ? `This leaves out ${written.losses.join(", ").replaceAll(" of 1 game", "")}.`
      : "";
    URL.revokeObjectURL(download.href);
    download.href = URL.createObjectURL(new Blob([text.value], { type: "application/octet-stream" }));
    download.download = `${game.kept.game}.${FORMATS[format.value][1]}`;
  };
  format.onchange = write;
  byId("save").onclick = async () => {
    const formats = catalogue.games.find(({ name }) => name === game.kept.game)?.formats ?? [];
    format.replaceChildren(...formats.map((name) => new Option(FORMATS[name][0], name)));
    link.value = new URL(linkTo(game.kept, game.view), location.href).href;
    await write();
    find("saver", HTMLDialogElement).showModal();
  };
  for (const [id, field] of /** @type {const} */ ([
    ["copy-link", link],
    ["copy-text", text],
  ])) {
    // Only a secure page has a clipboard.
    byId(id).hidden = !isSecureContext;
    byId(id).onclick = () => navigator.clipboard.writeText(field.value).then(() => notify("Copied."), report);
  }
}
