// A part of the result that is folded unless it has something to say.
import { el } from "../dom.js";

/** @type {Map<string, boolean>} What the user has opened or closed, by title. It outlasts the link. */
const chosen = new Map();

/**
 * @param {string} look
 * @param {{ title: string, gist?: string, startsOpen?: boolean }} head
 * @param {() => import("../dom.js").Child[]} draw It is called when the part is first open.
 */
export function fold(look, { title, gist, startsOpen = false }, draw) {
  const summary = el("summary", title, gist && el("span.gist", " ", gist));
  const details = /** @type {HTMLDetailsElement} */ (el(`details.${look}`, summary));
  const drawOnce = () => details.children.length === 1 && details.append(el("div.stack", draw()));
  details.open = chosen.get(title) ?? startsOpen;
  if (details.open) drawOnce();
  summary.addEventListener("click", () => chosen.set(title, !details.open));
  details.addEventListener("toggle", drawOnce);
  return details;
}
