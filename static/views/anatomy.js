// The coloured link, and lighting up the stretch that a row is about.
import { el, withAttributes } from "../dom.js";

/** @typedef {[number, number]} Span */

const MARGIN = 6;

/** @type {{ node: HTMLElement, start: number, end: number }[]} */
let pieces = [];

/**
 * @param {Span[]} spans
 * @param {string} className
 */
function mark(spans, className) {
  for (const { node, start, end } of pieces) {
    node.classList.toggle(
      className,
      spans.some(([from, to]) => from < end && start < to),
    );
  }
}

/** Only the anatomy scrolls, so that the page stays still under the pointer. */
function scrollToLit() {
  const lit = pieces.find(({ node }) => node.classList.contains("lit"))?.node;
  const box = lit?.closest(".anatomy");
  if (!lit || !box) return;
  const [inner, outer] = [lit.getBoundingClientRect(), box.getBoundingClientRect()];
  const [above, below] = [inner.top - outer.top - MARGIN, inner.bottom - outer.bottom + MARGIN];
  // Of a stretch that is taller than the box, the start is shown.
  box.scrollTop += Math.min(above, Math.max(below, 0));
}

/**
 * @param {HTMLElement} row
 * @param {Span[]} spans
 */
export function lighting(row, spans) {
  for (const type of ["pointerenter", "focusin"]) {
    row.addEventListener(type, () => {
      mark(spans, "lit");
      scrollToLit();
    });
  }
  for (const type of ["pointerleave", "focusout"]) row.addEventListener(type, () => mark([], "lit"));
  return row;
}

/**
 * @param {Py.Block[]} blocks
 * @param {Span[]} faults
 */
export function drawAnatomy(blocks, faults) {
  pieces = [];
  const drawn = blocks.map((block) => {
    const nodes = block.pieces.map(([text, start, end]) => {
      const node = el("span", text);
      pieces.push({ node, start, end });
      return node;
    });
    if (!block.part) return el("span.delimiter", el("code.raw", nodes));
    return el(`span.part.${block.part}`, el("code.raw", nodes), el("span.label", block.label));
  });
  mark(faults, "fault");
  return withAttributes(el("div.anatomy", drawn), {
    tabindex: 0,
    role: "group",
    "aria-label": "The link, part by part",
  });
}
