// The block list and the allow list, which Crack and Scan share.
import { byId, el, fill } from "../dom.js";
import { python, scanner } from "../engines.js";
import { messageOf } from "../feedback.js";
import { live } from "../live.js";
import { views } from "../tabs.js";

/** @typedef {"block" | "allow"} Name */

/** @type {Name[]} */
const NAMES = ["block", "allow"];
// A text box with more than this is slow to draw, so such a list stays out of it.
const SHOWN_LENGTH = 100_000;
const unshown = { block: "", allow: "" };

function texts() {
  return Object.fromEntries(NAMES.map((name) => [name, `${byId(`list-${name}`).value}\n${unshown[name]}`.trimEnd()]));
}

/** @param {Record<string, Py.ListSummary> | null} summary */
function draw(summary) {
  if (!summary) return;
  for (const name of NAMES) {
    const { entries, problems, unread } = summary[name];
    const source = unshown[name] ? " Those from large files are not shown." : "";
    const faults = unread > 0 && el("strong", ` ${unread} not read. `, problems.slice(0, 3).join(" "));
    fill(byId(`list-${name}-state`), entries, entries === 1 ? " entry." : " entries.", source, faults);
  }
  const total = summary.block.entries + summary.allow.entries;
  for (const opener of document.querySelectorAll("[data-opens-lists]")) {
    fill(opener, "Host lists", total ? [" (", total, ")"] : "…");
  }
  dispatchEvent(new Event("lists-changed"));
}

async function ask() {
  const lists = { texts: texts() };
  const [summary] = await Promise.all([python.configure("set_lists", lists), scanner.configure("set_lists", lists)]);
  return summary;
}

const refresh = live(byId("lists"), ask, draw, (message) => fill(byId("list-block-state"), message));

/**
 * @param {Name} name
 * @param {string} text
 */
function add(name, text) {
  const box = byId(`list-${name}`);
  if (text.length > SHOWN_LENGTH) unshown[name] += `\n${text}`;
  else box.value = box.value ? `${box.value}\n${text}` : text;
  refresh();
}

/** @param {Name} name */
async function loadFile(name) {
  const picker = byId(`list-${name}-file`);
  try {
    for (const file of picker.files) {
      add(name, await scanner.call("file_text", {}, new Uint8Array(await file.arrayBuffer())));
    }
  } catch (error) {
    fill(byId(`list-${name}-state`), el("strong", messageOf(error)));
  }
  picker.value = "";
}

function clear() {
  for (const name of NAMES) {
    byId(`list-${name}`).value = "";
    unshown[name] = "";
  }
  refresh();
}

export function startLists() {
  for (const opener of document.querySelectorAll("[data-opens-lists]")) {
    opener.addEventListener("click", () => byId("lists").showModal());
  }
  for (const name of NAMES) {
    byId(`list-${name}`).addEventListener("input", refresh);
    byId(`list-${name}-file`).addEventListener("change", () => loadFile(name));
  }
  byId("lists-clear").addEventListener("click", clear);
  views.set("lists", {
    save: texts,
    load(fields) {
      for (const name of NAMES) add(name, String(fields[name] ?? ""));
    },
  });
}
