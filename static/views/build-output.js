// What the editor says about the link: what it has broken, the changed bytes, and what tidying it would do.
import { banner, button, card, cardHead, el, marked } from "../dom.js";

/** @param {Py.EditorView} view */
export function warningsOf({ broken_signatures, problem }) {
  return problem ? [...broken_signatures, `A browser would not open this link. ${problem}`] : broken_signatures;
}

/**
 * @param {Py.Refusal} refusal
 * @param {(url: string) => void} useLink
 * @param {(fields: Record<string, string>) => void} useParts
 */
export function drawRefusal(
  { message, waits, revealed_link_typed: link, revealed_parts_typed: parts },
  useLink,
  useParts,
) {
  const names = Object.keys(parts);
  if (link === null && !names.length)
    return waits ? banner("note", message) : banner("danger", `Not applied. ${message}`);
  const split = `Splitting it sets the ${new Intl.ListFormat("en-GB").format(names)}, and keeps the rest.`;
  return banner(
    "note",
    [
      `Not applied. ${link === null ? message : "This is a whole link, not one part of it."} `,
      names.length > 0 && `${split} `,
      link !== null && "Using it as the link replaces every part and parameter.",
    ],
    names.length > 0 && button("Split it into parts", () => useParts(parts)),
    link !== null && button("Use it as the link", () => useLink(link)),
  );
}

/**
 * @param {Py.EditorView} view
 * @param {(url: string) => void} use
 */
export function drawOutput({ changes, normal, is_signed }, use) {
  const title = is_signed ? "Another spelling" : "Steps that keep the meaning";
  return [
    changes && card("Changed bytes", el("p", marked(changes))),
    normal.steps.length > 0 &&
      el(
        "section.card",
        cardHead(title, [button("Normalize", () => use(normal.url))]),
        normal.notes.map((note) => banner("warning", ["If you normalize: ", note])),
        is_signed &&
          !normal.notes.length &&
          el("p.hint", "The link looks signed. These steps change nothing that its signature is known to cover."),
        el(
          "ul.steps",
          normal.steps.map(([words, result]) => el("li", words, el("code.raw.muted.block", result))),
        ),
      ),
  ];
}

/** @param {Py.CleanLink} link */
function removedNames({ removed }) {
  const items = removed.map(([name, why]) => el("li", el("code", name), `: ${why}`));
  return items.length > 0 && el("ul.steps", items);
}

/**
 * @param {Py.EditorView | null} view
 * @param {{ cleanNested: () => void, unwrap: () => void }} actions
 */
export function drawCleaning(view, actions) {
  if (!view?.url) return [el("p.hint", "A link's trackers are listed here.")];
  const { nested, unwrapped, notes } = view.clean;
  const offer = (/** @type {HTMLElement} */ action, /** @type {(HTMLElement | false)[]} */ ...about) =>
    el("div.cleaning-offer", el("div", about), action);
  const found = [
    removedNames(view.clean),
    nested &&
      offer(button("Clean nested links too", actions.cleanNested), el("h3", "In nested links"), removedNames(nested)),
    unwrapped &&
      offer(
        button("Unwrap and clean", actions.unwrap),
        el("h3", "This link wraps another"),
        el("code.raw", unwrapped.shown),
        removedNames(unwrapped),
      ),
    ...notes.map((note) => banner("note", note)),
  ];
  return found.some(Boolean) ? found : [el("p", "No tracking parameters found.")];
}
