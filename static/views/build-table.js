// Many links from a template and a table. The scanner answers, so nothing loads until both are there.
import { banner, button, byId, counted, el, fill, table } from "../dom.js";
import { scanner } from "../engines.js";
import { copy } from "../feedback.js";
import { live, onTyping } from "../live.js";
import { currentView } from "../tabs.js";
import { deliver, save } from "./scan-exports.js";

const [card, templateBox, rowsBox, output] = ["table", "template", "table-rows", "table-links"].map((id) =>
  byId(`build-${id}`),
);
/** @type {File | null} It takes the place of the text box, which keeps its text. */
let file = null;

function name() {
  return file?.name ?? (rowsBox.value.includes("\t") ? "table.tsv" : "table.csv");
}

async function bytes() {
  // The byte order mark says that pasted text is UTF-8.
  return new Uint8Array(await (file ?? new Blob(["\ufeff", rowsBox.value])).arrayBuffer());
}

async function ask() {
  if (!templateBox.value.trim() || !(file || rowsBox.value.trim())) return null;
  if (!output.hasChildNodes()) fill(output, el("p.hint", "Reading the table…"));
  return scanner.call("row_links", { template: templateBox.value, name: name() }, await bytes());
}

function copyLinks() {
  return copy(bytes().then((data) => scanner.call("row_links_as_lines", { template: templateBox.value }, data)));
}

function downloadTable() {
  const given = { template: templateBox.value, name: name() };
  return deliver(
    bytes().then((data) => scanner.call("row_links_export", given, data)),
    save,
  );
}

/** @param {Py.RowLinksSummary | null} summary */
function draw(summary) {
  if (!summary) return fill(output);
  const { links, problems, rows, notes } = summary;
  const lines = rows.map(([place, link, problem]) =>
    el("tr", el("td", place), el("td", problem ? el("span.problem", problem) : el("code.raw", link))),
  );
  const others = links + problems - rows.length;
  fill(
    output,
    notes.map((note) => banner("note", note)),
    el(
      "div.toolbar",
      button("Download the table with links", downloadTable, { look: "primary" }),
      button("Copy the links", copyLinks),
      el("span", counted(links, "link"), problems > 0 && `; ${counted(problems, "row")} without one`, "."),
    ),
    lines.length > 0 && table("row-links", ["Row", "Link"], lines),
    others > 0 && el("p.hint", `The download has ${counted(others, "more row")}.`),
  );
}

const refresh = live(output, ask, draw, (message) => fill(output, banner("warning", message)));

/** @param {File | null} chosen */
function useFile(chosen) {
  file = chosen;
  rowsBox.closest("label").hidden = Boolean(file);
  fill(byId("build-table-name"), file && [el("code.raw", file.name), button("Remove the file", removeFile)]);
  refresh();
}

function removeFile() {
  useFile(null);
  rowsBox.focus();
}

/** @param {DragEvent} event Once there is a template, the whole view takes the file. */
function isForTheTable(event) {
  const isWanted = card.contains(event.target) || (templateBox.value.trim() && !document.querySelector("dialog[open]"));
  return currentView() === "build" && Boolean(isWanted) && Boolean(event.dataTransfer?.types.includes("Files"));
}

/** @param {DragEvent} event */
function dropped(event) {
  const files = event.dataTransfer?.files;
  if (!isForTheTable(event) || files?.length !== 1) return;
  event.preventDefault();
  useFile(files[0]);
  card.scrollIntoView({ block: "nearest" });
}

export const savedTable = {
  save: () => [templateBox.value, rowsBox.value],
  /** @param {string[]} texts */
  load([template = "", rows = ""] = []) {
    [templateBox.value, rowsBox.value] = [template, rows];
    refresh();
  },
};

export function startTable() {
  const picker = byId("build-table-file");
  onTyping(templateBox, refresh);
  rowsBox.addEventListener("input", refresh);
  byId("build-table-pick").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files.length) useFile(picker.files[0]);
    picker.value = "";
  });
  // The document hears of a drop before the window, which would hand it to Scan.
  document.addEventListener("drop", dropped);
  document.addEventListener("dragover", (event) => document.body.classList.toggle("for-table", isForTheTable(event)));
}
