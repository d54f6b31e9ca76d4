// Answering as the user types.
import { messageOf } from "./feedback.js";

const STALE_MS = 250;

/**
 * Gives a function to call on every change. One question is under way at a time, and an answer
 * is drawn only if nothing has changed since it was asked.
 * @template T
 * @param {HTMLElement} output
 * @param {() => Promise<T>} ask
 * @param {(answer: T) => void} draw
 * @param {(message: string) => void} fail
 */
export function live(output, ask, draw, fail) {
  let version = 0;
  /** @type {Promise<void> | null} */
  let running = null;

  async function run() {
    output.setAttribute("aria-busy", "true");
    const dimmer = setTimeout(() => output.classList.add("stale"), STALE_MS);
    for (let asked = -1; asked !== version; ) {
      asked = version;
      try {
        const answer = await ask();
        if (asked === version) draw(answer);
      } catch (error) {
        if (asked === version) fail(messageOf(error));
      }
    }
    clearTimeout(dimmer);
    output.classList.remove("stale");
    output.removeAttribute("aria-busy");
    running = null;
    dispatchEvent(new Event("view-changed"));
  }

  return () => {
    version += 1;
    running ??= Promise.resolve().then(run);
    return running;
  };
}

/**
 * In a box for one link, Enter asks again instead of breaking the line.
 * @param {HTMLElement} box
 * @param {(event: Event) => unknown} changed
 */
export function onTyping(box, changed) {
  box.addEventListener("input", changed);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    changed(event);
  });
}

/**
 * Gives a test for the box's input events: whether the text is another one now, and not the old one edited.
 * @param {HTMLTextAreaElement} box
 * @returns {(event: Event) => boolean}
 */
export function watchForNewText(box) {
  let replacesAll = false;
  box.addEventListener("beforeinput", () => {
    replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
  });
  return (event) => {
    const isPasted = event instanceof InputEvent && ["insertFromPaste", "insertFromDrop"].includes(event.inputType);
    return !box.value || replacesAll || isPasted;
  };
}
