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

/** @param {Record<string, string[]>} texts */
export async function keep(texts) {
  const wanted = byId("lists-remember");
  if (!wanted.checked) return;
  try {
    const record = await python.call("lists_to_store", { texts, stored: known });
    if (!wanted.checked) return;
    if (stored() !== known) {
      return show(false, "Another tab has changed or forgotten the remembered lists, so these were not stored.");
    }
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

/**
 * @param {(lists: Record<string, string[]>) => void} load
 * @param {() => void} changed Leads to `keep`.
 */
export async function startStorage(load, changed) {
  const wanted = byId("lists-remember");
  wanted.addEventListener("change", () => {
    known = stored();
    if (wanted.checked) changed();
    else forget();
  });
  byId("lists-forget").addEventListener("click", () => {
    forget();
    wanted.focus();
  });
  show(false);
  known = stored();
  if (!known) return;
  // Until they are read, a tick would store the empty boxes in their place.
  wanted.disabled = true;
  try {
    load(await python.call("open_stored_lists", { stored: known }));
    show(known !== "");
  } catch (error) {
    show(false, messageOf(error));
    showBanner(KEY, "warning", messageOf(error));
  }
  wanted.disabled = false;
}
