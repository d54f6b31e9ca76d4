// The block list, the allow list and the user's own domains, which Crack and Scan share.
import { byId, el, fill, withAttributes } from "../dom.js";
import { python, scanner } from "../engines.js";
import { messageOf } from "../feedback.js";
import { live } from "../live.js";
import { views } from "../tabs.js";
import { follow, keep, startStorage } from "./lists-storage.js";

/** @typedef {"block" | "allow" | "protect"} Name */

/** @type {Name[]} */
const NAMES = ["block", "allow", "protect"];
// A text box with more than this is slow to draw, so such a list stays out of it.
const SHOWN_LENGTH = 100_000;
/** @type {Record<Name, string[]>} */
const unshown = { block: [], allow: [], protect: [] };
/** @type {Record<string, string[]>[]} What "Clear all" took away, the latest last. */
const cleared = [];
// The lists by which Crack and Scan last answered.
let inUse = JSON.stringify(texts());

function texts() {
  return Object.fromEntries(NAMES.map((name) => [name, [byId(`list-${name}`).value, ...unshown[name]]]));
}

/**
 * @param {Name} name
 * @param {[number, string][]} lines
 */
function drawLines(name, lines) {
  const items = lines.map(([number, became]) => el("li", el("span.position", number), el("bdi", became)));
  return withAttributes(el("ol.list-lines", items), {
    tabindex: 0,
    "aria-label": `What each line of the ${name} list became`,
  });
}

/** @param {Record<string, Py.ListSummary> | null} summary */
function draw(summary) {
  if (!summary) return;
  for (const name of NAMES) {
    const { entries, problems, unread, ineffective, lines } = summary[name];
    const source = unshown[name].length ? " Those from large files are not shown." : "";
    const faults = unread > 0 && el("strong", ` ${unread} not read. `, problems.slice(0, 3).join(" "));
    const warnings = ineffective.length > 0 && el("strong", " ", ineffective.slice(0, 3).join(" "));
    fill(byId(`list-${name}-state`), entries, entries === 1 ? " entry." : " entries.", source, faults, warnings);
    fill(byId(`list-${name}-lines`), lines.length > 0 && drawLines(name, lines));
  }
  const total = NAMES.reduce((sum, name) => sum + summary[name].entries, 0);
  for (const opener of document.querySelectorAll("[data-opens-lists]")) {
    fill(opener, "Host lists", total ? [" (", total, ")"] : "…");
  }
  const now = JSON.stringify(texts());
  if (now !== inUse) dispatchEvent(new Event("lists-changed"));
  inUse = now;
}

async function ask() {
  await follow(texts, replace);
  const lists = { texts: texts() };
  const [summary] = await Promise.all([python.configure("set_lists", lists), scanner.configure("set_lists", lists)]);
  await keep(lists.texts);
  return summary;
}

const refresh = live(byId("lists"), ask, draw, (message) => fill(byId("list-block-state"), message));

/**
 * @param {Name} name
 * @param {string} text
 */
function add(name, text) {
  const box = byId(`list-${name}`);
  // After an update, the same lists come both from storage and from the page before.
  if (!text || text === box.value || unshown[name].includes(text)) return;
  if (text.length > SHOWN_LENGTH) unshown[name].push(text);
  else box.value = box.value ? `${box.value}\n${text}` : text;
}

/** @param {Record<string, string | string[]>} lists */
function addAll(lists) {
  for (const name of NAMES) for (const text of [lists[name] ?? []].flat()) add(name, String(text));
}

/** @param {Record<string, string[]>} lists */
function replace(lists) {
  for (const name of NAMES) {
    byId(`list-${name}`).value = "";
    unshown[name] = [];
  }
  addAll(lists);
}

/** @param {Record<string, string | string[]>} lists */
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
      add(name, await scanner.call("file_text", {}, new Uint8Array(await file.arrayBuffer())));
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
