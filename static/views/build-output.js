// What the editor says about the link: the changed bytes, and what tidying it would do.
import { banner, button, card, cardHead, el, marked } from "../dom.js";

/**
 * @param {Py.EditorView} view
 * @param {(url: string) => void} use
 */
export function drawOutput({ changes, normal, clean }, use) {
  const list = (/** @type {string[][]} */ items, /** @type {(item: string[]) => (string | HTMLElement)[]} */ draw) =>
    el(
      "ul.steps",
      items.map((item) => el("li", draw(item))),
    );
  return [
    changes && card("Changed bytes", el("p", marked(changes))),
    normal.steps.length > 0 &&
      el(
        "section.card",
        cardHead("Steps that keep the meaning", [button("Normalize", () => use(normal.url))]),
        list(normal.steps, ([words, result]) => [words, el("code.raw.quiet.block", result)]),
      ),
    clean.steps.length > 0 &&
      el(
        "section.card",
        cardHead("Tracking parameters", [button("Clean", () => use(clean.url))]),
        list(clean.steps, ([name, why]) => [el("code", name), `: ${why}`]),
      ),
    clean.note && banner("note", `The link has tracking parameters. ${clean.note}`),
  ];
}
