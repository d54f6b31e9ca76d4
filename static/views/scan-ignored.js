// The findings that the user has dropped from the results.
import { byId, el, fill, withAttributes } from "../dom.js";

const list = byId("scan-ignore-codes");
/** @type {Set<string>} */
const ignored = new Set();
let drawn = "";

export const ignoredCodes = () => [...ignored];

function showCount() {
  byId("scan-ignored-count").textContent = ignored.size ? `(${ignored.size} ignored)` : "";
}

/** @param {[string, string][]} findings Each as its label and its code. */
export function offerToIgnore(findings) {
  const key = JSON.stringify(findings);
  if (key === drawn) return;
  drawn = key;
  const focused = list.querySelector("input:focus")?.getAttribute("value");
  const boxes = findings.map(([label, code]) => {
    const box = withAttributes(el("input"), { type: "checkbox", value: code });
    box.toggleAttribute("checked", ignored.has(code));
    return el("label.check", box, ` ${label}`);
  });
  fill(list, boxes);
  byId("scan-ignore").hidden = !findings.length;
  if (focused) list.querySelector(`[value="${focused}"]`)?.focus();
}

/** @param {() => void} rescan */
export function startIgnoring(rescan) {
  list.addEventListener("input", (/** @type {Event} */ { target }) => {
    const { value, checked } = /** @type {HTMLInputElement} */ (target);
    ignored[checked ? "add" : "delete"](value);
    showCount();
    rescan();
  });
}
