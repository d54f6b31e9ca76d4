// Making elements. Text only ever becomes text nodes.

/** @typedef {Node | string | number | null | undefined | false} Child */

const MARK = /(⟦[^⟦⟧]{1,48}⟧)/;

/**
 * @param {string} id
 * @returns {any}
 */
export function byId(id) {
  return document.getElementById(id);
}

/**
 * Python writes hidden characters as ⟦marks⟧; here they get their look.
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (child instanceof Node) return [child];
  if (typeof child === "number") return [child.toLocaleString("en")];
  if (!child) return [];
  if (!child.includes("⟦")) return [child];
  return child.split(MARK).map((piece, index) => {
    return index % 2 ? Object.assign(el("span.mark"), { textContent: piece.slice(1, -1) }) : piece;
  });
}

/**
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().flatMap(nodes));
}

/**
 * @param {string} selector A tag with its classes, as in "p.hint".
 * @param {(Child | Child[])[]} children
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children.length) fill(element, ...children);
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number | boolean>} attributes
 */
export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {{ name?: string, look?: string }} options `name` is for screen readers, where the label says too little.
 */
export function button(label, action, { name, look } = {}) {
  const element = withAttributes(el(look ? `button.${look}` : "button", label), { type: "button" });
  if (name) element.setAttribute("aria-label", name);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function card(title, ...children) {
  return el("section.card", el("h2", title), ...children);
}

/**
 * @param {string} title
 * @param {Child[]} actions
 */
export function cardHead(title, actions) {
  return el("div.card-head", el("h2", title), el("div.actions", actions));
}

/**
 * @param {"note" | "warning" | "danger"} tone
 * @param {Child | Child[]} message
 * @param {Child[]} actions
 */
export function banner(tone, message, ...actions) {
  return el(`div.banner.${tone}`, el("p", message), actions.some(Boolean) && el("div.actions", actions));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Py.Severity} severity */
export function badge(severity) {
  return el(`span.badge.${severity}`, severity[0].toUpperCase() + severity.slice(1));
}

/**
 * @param {string} look
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(look, headings, rows) {
  const cells = headings.map((heading) => el("th", heading || el("span.unseen", "Actions")));
  return el(`table.${look}`, el("thead", el("tr", cells)), el("tbody", rows));
}

/** @param {[string, boolean][]} pieces Text, and whether it changed. */
export function marked(pieces) {
  return el(
    "code.raw",
    pieces.map(([text, changed]) => (changed ? el(text ? "mark" : "mark.gap", text) : text)),
  );
}

/**
 * @param {string} title
 * @param {Child | Child[]} text
 */
export function prompt(title, text) {
  return el("div.prompt", el("p.prompt-title", title), el("p", text));
}

/**
 * Draw a part of the page anew, leaving the keyboard on the same control.
 * @param {Element} parent
 * @param {() => void} draw
 */
export function keepingFocus(parent, draw) {
  const controls = () => [...parent.querySelectorAll("button, summary, [tabindex]")];
  const active = document.activeElement;
  const index = active && parent.contains(active) ? controls().indexOf(active) : -1;
  draw();
  const heir = index < 0 || active?.isConnected ? null : (controls()[index] ?? controls().at(-1));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** The first click of a double click may move things, and the second must not act on what has slid under the pointer. */
export function ignoreStraySecondClicks() {
  /** @type {Element | null} */
  let first = null;
  const check = (/** @type {MouseEvent} */ event) => {
    const control = event.target instanceof Element ? event.target.closest("button, summary, [type=checkbox]") : null;
    if (event.detail === 1) first = control;
    else if (event.detail > 1 && control && control !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", check, true);
}

/**
 * Setting the same text again would move the caret.
 * @param {HTMLInputElement} control
 * @param {string} text
 */
export function setText(control, text) {
  if (control.value !== text) control.value = text;
}
