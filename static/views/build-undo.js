// The ways to ask for undo. The browser's own would change one box behind the back of the others.
import { byId } from "../dom.js";
import { currentView } from "../tabs.js";
import { nameBoxes } from "./build-names.js";

/** @param {() => void} redraw */
export function keepingCaret(redraw) {
  const boxes = () => [...byId("build").querySelectorAll("input, textarea")];
  const active = /** @type {HTMLInputElement} */ (document.activeElement);
  const index = boxes().indexOf(active);
  const fromEnd = index < 0 ? 0 : active.value.length - (active.selectionEnd ?? 0);
  redraw();
  if (index < 0) return;
  const heir = boxes().includes(document.activeElement)
    ? /** @type {any} */ (document.activeElement)
    : byId("build-url");
  heir.focus({ preventScroll: true });
  if (heir.type === "checkbox") return;
  const caret = Math.max(heir.value.length - fromEnd, 0);
  heir.setSelectionRange(caret, caret);
}

/** @param {Event} event */
function isForTheLink(event) {
  const hasOwnUndo = Object.values(nameBoxes).includes(event.target) || byId("build-table").contains(event.target);
  const isElsewhere = document.querySelector("dialog[open]") || hasOwnUndo;
  return currentView() === "build" && !isElsewhere;
}

/** @param {(direction: "undo" | "redo") => void} travel */
export function listenForUndo(travel) {
  byId("build-undo").addEventListener("click", () => travel("undo"));
  byId("build-redo").addEventListener("click", () => travel("redo"));
  document.addEventListener("keydown", (event) => {
    // On a keyboard without Latin letters, the shortcut goes by the key's place.
    const key = (event.key <= "~" ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || !isForTheLink(event)) return;
    event.preventDefault();
    travel(event.shiftKey || key === "y" ? "redo" : "undo");
  });
  // From the browser's menus.
  byId("build").addEventListener("beforeinput", (/** @type {InputEvent} */ event) => {
    if (!event.inputType.startsWith("history") || !isForTheLink(event)) return;
    event.preventDefault();
    travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });
}
