// Keeping the host lists on this device, while the user asks for it. Python writes and reads what is stored.
import { byId, el, fill } from "../dom.js";
import { python } from "../engines.js";
import { hideBanner, messageOf, showBanner } from "../feedback.js";
import { deleteAllRecords, deleteRecord, readRecord, writeRecord } from "./lists-database.js";

/** @typedef {Record<string, (string | Py.NamedText)[]>} Lists */

// localStorage is small, but tells other tabs of each change. So it holds the id of the record that is in the database.
const KEY = "urlcrack.lists";
// What this tab last read or wrote under that key. Anything else is another tab's doing.
let known = "";
let knownRecord = "";

/** A browser that forbids storage throws on any use of it, and then holds nothing. */
function stored() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch (error) {
    console.info("No storage:", error);
    return "";
  }
}

/**
 * Version 1 has no id, because it is the record itself. Python tells what any other text is.
 * @param {string} pointer
 */
const idIn = (pointer) => /^\{"version":2,"id":"([\w-]+)"\}$/.exec(pointer)?.[1];

/**
 * @param {boolean} isOn
 * @param {string} [trouble]
 */
function show(isOn, trouble) {
  byId("lists-remember").checked = isOn;
  byId("lists-forget").hidden = !stored();
  const state = isOn ? "This browser keeps the lists, and each change to them." : "They last until you close the page.";
  fill(byId("lists-stored"), trouble ? el("strong", trouble) : state);
}

async function forget() {
  const wasStored = stored() !== "";
  if (wasStored) localStorage.removeItem(KEY);
  known = knownRecord = "";
  hideBanner(KEY);
  show(false);
  if (wasStored)
    await deleteAllRecords().catch((error) => show(false, `The lists were not deleted. ${messageOf(error)}`));
}

/**
 * Takes over what was stored before this visit or by another tab. This tab's own changes stay.
 * @param {() => Lists} texts
 * @param {(texts: Lists) => void} replace
 */
export async function follow(texts, replace) {
  const pointer = stored();
  if (pointer === known) return;
  if (!pointer) {
    known = knownRecord = "";
    return show(false, "Another tab has forgotten the remembered lists. Here they last until you close the page.");
  }
  const id = idIn(pointer);
  // A record that cannot be had is reported as damaged, and the lists in this tab still work.
  const record = (id && (await readRecord(id).catch((error) => console.info("No database:", error)))) || pointer;
  const own = texts();
  const merged = await python.call("merge_stored_lists", { texts: own, known: knownRecord, stored: record });
  // Each change in the meantime leads here again.
  if (pointer !== stored() || JSON.stringify(own) !== JSON.stringify(texts())) return;
  known = pointer;
  knownRecord = record;
  if (merged.problem) {
    showBanner(KEY, "warning", merged.problem);
    return show(false, merged.problem);
  }
  hideBanner(KEY);
  replace(merged.texts);
  if (merged.is_stored || byId("lists-remember").checked) show(true);
  else show(false, "The lists that another tab remembers were added. What you entered here is not remembered.");
}

/** @param {Lists} texts */
export async function keep(texts) {
  const wanted = byId("lists-remember");
  if (!wanted.checked) return;
  try {
    const record = await python.call("lists_to_store", { texts, stored: knownRecord });
    // Another tab's change must be taken over first, which its event sets off.
    const mayStore = () => wanted.checked && stored() === known;
    if (!mayStore()) return;
    if (record !== knownRecord) {
      // The old record stays whole until the new one is written.
      const [before, id] = [idIn(known), crypto.getRandomValues(new Uint32Array(2)).join("-")];
      await writeRecord(id, record);
      if (!mayStore()) return await (stored() ? deleteRecord(id) : deleteAllRecords());
      const pointer = JSON.stringify({ version: 2, id });
      localStorage.setItem(KEY, pointer);
      known = pointer;
      knownRecord = record;
      if (before) await deleteRecord(before);
      if (!mayStore()) return;
    }
    hideBanner(KEY);
    show(true);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "They are larger than this browser has room for." : messageOf(error);
    show(false, `These lists were not stored. ${cause}`);
  }
}

/** @param {() => void} changed Leads to `follow` and `keep`. */
export function startStorage(changed) {
  const wanted = byId("lists-remember");
  wanted.addEventListener("change", () => (wanted.checked ? changed() : forget()));
  byId("lists-forget").addEventListener("click", () => {
    forget();
    wanted.focus();
  });
  const check = () => stored() !== known && changed();
  // A page that the browser had put to sleep has missed the storage events.
  for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, check);
  show(stored() !== "");
  check();
}
