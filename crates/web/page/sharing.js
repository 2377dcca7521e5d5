// Games in and out: pasting, dropping, links and downloads.

/** @import { Game } from "./game.js" */
/** @import { Catalogue, Several, Written } from "./protocol.d.ts" */
import { button, byId, counted, find } from "./dom.js";
import { fileName, offerDownload } from "./download.js";
import { saveAllGames, takeInGames } from "./earlier.js";
import { notify, report } from "./notice.js";
import { drawRows } from "./rows.js";
import { linkTo } from "./tab.js";

/** Each format's name and extension. @type {Record<string, [string, string]>} */
const FORMATS = {
  pgn: ["Saved game (PGN)", "pgn"],
  pdn: ["PDN", "pdn"],
  sgf: ["SGF", "sgf"],
  transcript: ["The moves alone", "txt"],
  ggf: ["GGF", "ggf"],
  obf: ["The position (OBF)", "obf"],
};

/**
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
export function offerFiles(game, catalogue) {
  offerOpening(game);
  offerSaving(game, catalogue);
  for (const control of document.querySelectorAll(".save-all")) control.addEventListener("click", saveAllGames);
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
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
    if (answer) closeDialogs();
    if (answer && "games" in answer) pick(answer, (number) => load(file, number));
  };
  const open = async (/** @type {Blob} */ file) => {
    try {
      const news = await takeInGames(file);
      if (news === null) return await load(file);
      closeDialogs();
      byId("new").click();
      notify(news);
    } catch (error) {
      report(error);
    }
  };
  byId("open").onclick = () => dialog.showModal();
  byId("load").onclick = () => open(new Blob([text.value]));
  chooser.onchange = () => {
    if (chooser.files?.[0]) open(chooser.files[0]);
    chooser.value = "";
  };
  const arrive = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const [file, pasted] = [data?.files[0], data?.getData("text").trim()];
    const isTyping =
      event.target instanceof Element && event.target.closest("textarea, input[type=text], input[type=search]");
    if (!file && (isTyping || !pasted)) return;
    event.preventDefault();
    if (file) open(file);
    else if (pasted && /^https?:\S+#game=\S+$/.test(pasted)) location.hash = pasted.slice(pasted.indexOf("#"));
    else open(new Blob([pasted ?? ""]));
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
  const numbered = games.map((label, index) => ({ number: index + 1, label: `${index + 1}. ${label}` }));
  const choose = (/** @type {number} */ number) => {
    dialog.close();
    load(number);
  };
  const searched =
    count > games.length ? `, of which the first ${games.length.toLocaleString("en")} can be opened here` : "";
  byId("about-found").textContent = `The file holds ${counted(count, "game")}${searched}.`;
  filter.value = "";
  drawRows(
    byId("found"),
    filter,
    numbered,
    (it) => it.label,
    (it) => button("row", () => choose(it.number), it.label),
  );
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
    const drafts = game.drafts.map(({ line, text }) => `% After ${line.join(" ")}: ${text.replace(/\s+/g, " ")}\n`);
    text.value = written?.text ?? [game.kept.record, ...drafts].join("");
    byId("losses").textContent = written?.losses.length
      ? `This leaves out ${written.losses.join(", ").replaceAll(" of 1 game", "")}.`
      : "";
    offerDownload(download, fileName([game.kept.game, ...game.view.players], FORMATS[format.value][1]), text.value);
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
