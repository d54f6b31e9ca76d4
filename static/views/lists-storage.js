// Keeping the host lists on this device, while the user asks for it. Python writes and reads what is stored.
import { byId, el, fill } from "../dom.js";
import { python } from "../engines.js";
import { hideBanner, messageOf, showBanner } from "../feedback.js";

const KEY = "urlcrack.lists";
// What this tab last read or wrote. Anything else is another tab's doing.
let known = "";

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
 * @param {boolean} isOn
 * @param {string} [trouble]
 */
function show(isOn, trouble) {
  byId("lists-remember").checked = isOn;
  byId("lists-forget").hidden = !stored();
  const state = isOn ? "This browser keeps the lists, and each change to them." : "They last until you close the page.";
  fill(byId("lists-stored"), trouble ? el("strong", trouble) : state);
}

function forget() {
  if (stored()) localStorage.removeItem(KEY);
  known = "";
  hideBanner(KEY);
  show(false);
}

/**
 * Takes over what was stored before this visit or by another tab. This tab's own changes stay.
 * @param {() => Record<string, string[]>} texts
 * @param {(texts: Record<string, string[]>) => void} replace
 */
export async function follow(texts, replace) {
  const record = stored();
  if (record === known) return;
  if (!record) {
    known = "";
    return show(false, "Another tab has forgotten the remembered lists. Here they last until you close the page.");
  }
  const own = texts();
  const merged = await python.call("merge_stored_lists", { texts: own, known, stored: record });
  // Each change in the meantime leads here again.
  if (record !== stored() || JSON.stringify(own) !== JSON.stringify(texts())) return;
  known = record;
  if (merged.problem) {
    showBanner(KEY, "warning", merged.problem);
    return show(false, merged.problem);
  }
  hideBanner(KEY);
  replace(merged.texts);
  if (merged.is_stored || byId("lists-remember").checked) show(true);
  else show(false, "The lists that another tab remembers were added. What you entered here is not remembered.");
}

/** @param {Record<string, string[]>} texts */
export async function keep(texts) {
  const wanted = byId("lists-remember");
  if (!wanted.checked) return;
  try {
    const record = await python.call("lists_to_store", { texts, stored: known });
    // Another tab's change must be taken over first, which its event sets off.
    if (!wanted.checked || stored() !== known) return;
    localStorage.setItem(KEY, record);
    known = record;
    hideBanner(KEY);
    show(true);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "They are larger than this browser stores, which is about 5 MB." : messageOf(error);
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
