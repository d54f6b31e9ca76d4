// The block list, the allow list and the user's own domains, which Crack and Scan share.
import { byId, el, fill, withAttributes } from "../dom.js";
import { python, scanner } from "../engines.js";
import { messageOf } from "../feedback.js";
import { live } from "../live.js";
import { views } from "../tabs.js";
import { follow, keep, startStorage } from "./lists-storage.js";

/** @typedef {"block" | "allow" | "protect"} Name */
/** @typedef {import("./lists-storage.js").Lists} Lists */

/** @type {Name[]} */
const NAMES = ["block", "allow", "protect"];
// A text box with more than this is slow to draw, so such a list stays out of it.
const SHOWN_LENGTH = 100_000;
/** @type {Record<Name, Py.NamedText[]>} The files that are too long for the box, or in a format of their own. */
const apart = { block: [], allow: [], protect: [] };
/** @type {Lists[]} What "Clear all" took away, the latest last. */
const cleared = [];
// The lists by which Crack and Scan last answered.
let inUse = JSON.stringify(texts());

/** @returns {Lists} */
function texts() {
  return Object.fromEntries(NAMES.map((name) => [name, [byId(`list-${name}`).value, ...apart[name]]]));
}

/** @param {number} count */
const entriesIn = (count) => `${count.toLocaleString("en")} ${count === 1 ? "entry" : "entries"}`;

/**
 * @param {string} what
 * @param {[number, string][]} lines
 */
function drawLines(what, lines) {
  const items = lines.map(([number, became]) => el("li", el("span.position", number), el("bdi", became)));
  return withAttributes(el("ol.list-lines", items), {
    tabindex: 0,
    "aria-label": `What each line of ${what} became`,
  });
}

/**
 * What must not be missed about a text.
 * @param {Py.TextSummary | null} text
 * @param {number} examples How many of its problems are quoted.
 */
function faultsOf(text, examples) {
  if (text?.error) return el("strong", " ", text.error);
  return text?.unread
    ? el("strong", " ", text.unread, " not read. ", text.problems.slice(0, examples).join(" "))
    : null;
}

/**
 * @param {Name} name
 * @param {Py.NamedText} file
 * @param {Py.TextSummary | null} text
 */
function drawFile(name, file, text) {
  const remove = withAttributes(el("button", "Remove"), { type: "button", "aria-label": `Remove ${file.name}` });
  remove.addEventListener("click", () => {
    apart[name] = apart[name].filter((each) => each !== file);
    byId(`list-${name}-file`).focus();
    refresh();
  });
  const details = el("details", el("summary", "How it was read"));
  const drawDetails = () => {
    const notes = [text?.skipped, ...(text?.problems.slice(0, 3) ?? [])].map((note) => note && el("p.hint", note));
    details.append(el("div.stack", notes, drawLines(file.name, text?.lines ?? [])));
  };
  // Few people open it, and each key press draws the files again.
  details.addEventListener("toggle", drawDetails, { once: true });
  const state = el("p.hint", `${entriesIn(text?.entries ?? 0)}. Read as ${text?.format}.`, faultsOf(text, 0));
  return el("div.list-file", el("bdi", file.name), remove, state, details);
}

/** @param {Record<string, Py.ListSummary> | null} summary */
function draw(summary) {
  if (!summary) return;
  for (const name of NAMES) {
    const { entries, ineffective } = summary[name];
    const [typed, ...files] = summary[name].texts;
    const warnings = ineffective.length > 0 && el("strong", " ", ineffective.slice(0, 3).join(" "));
    const count = entries || !typed?.error ? `${entriesIn(entries)}.` : null;
    fill(byId(`list-${name}-state`), count, faultsOf(typed, 3), warnings);
    fill(
      byId(`list-${name}-lines`),
      typed?.lines.length ? drawLines(`the ${name} list`, typed.lines) : null,
      files.map((text, at) => drawFile(name, apart[name][at], text)),
    );
  }
  const total = NAMES.reduce((sum, name) => sum + summary[name].entries, 0);
  const hasError = NAMES.some((name) => summary[name].texts.some((text) => text?.error));
  const state = hasError ? " (error)" : total ? ` (${total.toLocaleString("en")})` : "…";
  for (const opener of document.querySelectorAll("[data-opens-lists]")) fill(opener, "Host lists", state);
  const now = JSON.stringify(texts());
  if (now !== inUse) dispatchEvent(new Event("lists-changed"));
  inUse = now;
}

async function ask() {
  await follow(texts, replace);
  const lists = texts();
  const bare = NAMES.map((name) => [name, lists[name].map((part) => (typeof part === "string" ? part : part.text))]);
  const args = { texts: Object.fromEntries(bare) };
  const [summary] = await Promise.all([python.configure("set_lists", args), scanner.configure("set_lists", args)]);
  await keep(lists);
  return summary;
}

const refresh = live(byId("lists"), ask, draw, (message) => fill(byId("list-block-state"), message));

/**
 * @param {Name} name
 * @param {string | Py.NamedText} part
 */
function add(name, part) {
  const box = byId(`list-${name}`);
  const text = typeof part === "string" ? part : part.text;
  // After an update, the same lists come both from storage and from the page before.
  if (!text || text === box.value || apart[name].some((file) => file.text === text)) return;
  if (typeof part !== "string") apart[name].push(part);
  else if (text.length > SHOWN_LENGTH) apart[name].push({ name: "A long list", text });
  else box.value = box.value ? `${box.value}\n${text}` : text;
}

/** @param {Lists} lists */
function addAll(lists) {
  for (const name of NAMES) for (const part of [lists[name] ?? []].flat()) add(name, part);
}

/** @param {Lists} lists */
function replace(lists) {
  for (const name of NAMES) {
    byId(`list-${name}`).value = "";
    apart[name] = [];
  }
  addAll(lists);
}

/** @param {Lists} lists */
function load(lists) {
  addAll(lists);
  refresh();
}

/**
 * @param {Name} name
 * @param {File[]} files
 */
async function loadFiles(name, files) {
  const state = byId(`list-${name}-state`);
  const faults = [];
  fill(state, "Reading…");
  for (const file of files) {
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const opened = await scanner.call("open_list_file", { file_name: file.name, list_name: name }, bytes);
      add(name, opened.can_be_joined && opened.file.text.length <= SHOWN_LENGTH ? opened.file.text : opened.file);
      refresh();
    } catch (error) {
      faults.push(
        `${files.length > 1 ? `File ${files.indexOf(file) + 1}` : "The file"} was not added. ${messageOf(error)}`,
      );
    }
  }
  await refresh();
  if (faults.length) state.append(" ", el("strong", faults.join(" ")));
}

/**
 * A file that is dropped in the dialog never goes to Scan, which lies behind it.
 * @param {DragEvent} event
 */
function dragged(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.remove("dropping");
  for (const name of NAMES) {
    const column = byId(`list-${name}`).closest(".stack");
    const isHere = column.contains(event.target);
    column.classList.toggle("drop-target", isHere && event.type === "dragover");
    if (isHere && event.type === "drop") loadFiles(name, [...event.dataTransfer.files]);
  }
}

function clear() {
  if (Object.values(texts()).flat().some(Boolean)) cleared.push(texts());
  byId("lists-undo").hidden = !cleared.length;
  replace({});
  refresh();
}

/** What was entered since the clearing stays. */
function undoClear() {
  const since = texts();
  replace(cleared.pop() ?? {});
  load(since);
  byId("lists-undo").hidden = !cleared.length;
  byId("lists-clear").focus();
}

export function startLists() {
  for (const opener of document.querySelectorAll("[data-opens-lists]")) {
    opener.addEventListener("click", () => byId("lists").showModal());
  }
  for (const name of NAMES) {
    byId(`list-${name}`).addEventListener("input", refresh);
    const picker = byId(`list-${name}-file`);
    picker.addEventListener("change", async () => {
      await loadFiles(name, [...picker.files]);
      picker.value = "";
    });
  }
  for (const type of ["dragover", "dragleave", "drop"]) byId("lists").addEventListener(type, dragged);
  byId("lists-clear").addEventListener("click", clear);
  byId("lists-undo").addEventListener("click", undoClear);
  views.set("lists", { save: texts, load });
  startStorage(refresh);
}
