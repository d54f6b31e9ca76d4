// The tree of what a value decodes to.
import { button, el, withAttributes } from "../dom.js";
import { copyButton } from "../feedback.js";

/** @typedef {import("./crack.js").Actions} Actions */

/**
 * Where a node stands.
 * @typedef {object} Place
 * @property {string} key Names it among all trees, so that it stays unfolded when the page is drawn anew.
 * @property {string} name
 * @property {string | null} value The nearest text above it, which a node without one is a reading of.
 * @property {string[]} holders The links around it, the outermost first.
 */

const LINKS = ["URL", "relative URL"];

/**
 * @param {Py.Tree[]} nodes
 * @param {Place} place
 * @param {Actions} actions
 * @returns {HTMLElement[]}
 */
function drawAll(nodes, place, actions) {
  return nodes.flatMap((node, index) => {
    const here = { ...place, key: `${place.key}.${index}` };
    if (node.folded.length) return drawFolded(node, here, actions);
    return node.text || node.children.length || node.kind === "field" ? drawTree(node, here, actions) : [];
  });
}

/**
 * @param {Py.Tree} node
 * @param {Place} place
 * @param {Actions} actions
 */
function drawFolded(node, place, actions) {
  if (actions.unfolded().includes(place.key)) return drawAll(node.folded, place, actions);
  const unfold = () => {
    actions.unfolded().push(place.key);
    const rest = drawAll(node.folded, place, actions);
    more.replaceWith(...rest);
    if (rest.length) withAttributes(rest[0], { tabindex: -1 }).focus({ preventScroll: true });
  };
  const more = el("div.tree", el("div.node", button(node.text, unfold, { look: "link" })));
  return [more];
}

/**
 * @param {Py.Tree} node
 * @param {Place} place
 * @param {Actions} actions
 * @returns {HTMLElement}
 */
export function drawTree(node, place, actions) {
  const { revealed, children } = node;
  const name = node.name ?? node.label;
  const value = revealed ?? (node.kind === "field" ? null : place.value);
  const holders = value && LINKS.includes(node.kind) ? [...place.holders, value] : place.holders;
  const inside = { key: place.key, name: node.name ?? place.name, value, holders };
  // Steps that only lead on to the next stand on one line with it.
  if (!node.text && children.length === 1 && ![node.kind, children[0].kind].includes("field")) {
    const next = drawTree(children[0], inside, actions);
    next.firstElementChild?.prepend(el("span.badge.note", node.label));
    return next;
  }
  const crack = () => value && actions.openValue(value, inside.name || name, place.holders);
  const line = el(
    "div.node",
    node.kind === "field"
      ? el("code.name", node.name)
      : el(`span.badge.${node.kind === "limit" ? "warning" : "note"}`, node.label),
    node.is_empty ? el("span.hint", "empty") : el(node.opens ? "code.raw" : "code", node.text),
    node.opens && revealed && button("Crack", crack, { name: `Crack this ${name}`, look: "tiny" }),
    revealed && copyButton(revealed, name),
  );
  line.addEventListener("dblclick", ({ target }) => {
    if (node.kind !== "limit" && target instanceof Element && !target.closest("button")) crack();
  });
  return el("div.tree", line, drawAll(children, inside, actions));
}
