// The table of links. Only the rows in sight exist as elements; Python holds the rest.
import { badge, button, el, fill, withAttributes } from "../dom.js";
import { openIn } from "../tabs.js";

const COLUMNS = { finding: "Worst finding", link: "Link", domain: "Destination", found: "Found in", count: "Count" };
const SPARE_ROWS = 30;
// Browsers cap the height of an element, so a longer table scrolls in proportion.
const MOST_PIXELS = 8_000_000;

/**
 * @param {Py.PageRow} row
 * @param {number} index
 */
function drawRow(row, index) {
  const cell = (/** @type {string} */ look, /** @type {import("../dom.js").Child[]} */ ...children) =>
    withAttributes(el(`div.${look}`, ...children), { role: "cell" });
  const open = button("Crack", () => openIn("crack", { url: row.revealed_url, link_text: row.revealed_text }), {
    name: `Crack link ${index + 1}`,
    look: "small",
  });
  const notes = row.link ? row.notes.join(" · ") : row.detail;
  const element = el(
    row.group_size ? "div.line.starts-group" : "div.line",
    cell("finding", row.severity ? el("span.two-lines", badge(row.severity), " ", row.title) : el("span.hint", "none")),
    cell("link", el("code.raw", row.link), el("span.hint", notes)),
    cell(
      "domain",
      el(
        "span",
        el("strong.raw", row.domain),
        row.group_size ? el("span.hint", " · ", row.group_size, " distinct") : null,
      ),
      el("code.raw.quiet", row.destination),
    ),
    cell("found", el("bdi.two-lines.quiet", row.where)),
    cell("count", row.count),
    cell("buttons", row.link && open),
  );
  element.title = `${row.link}\n${row.where}\n${notes}`.trim();
  element.addEventListener("dblclick", () => row.link && open.click());
  return withAttributes(element, { role: "row", "aria-rowindex": index + 2 });
}

export class LinkTable {
  /**
   * @param {HTMLElement} parent
   * @param {() => unknown} changed Called when other rows are needed.
   */
  constructor(parent, changed) {
    this.changed = changed;
    this.order = { sort: "found", descending: false };
    this.total = 0;
    this.drawn = { start: 0, key: "" };
    this.head = withAttributes(el("div.line.headings"), { role: "row", "aria-rowindex": 1 });
    this.window = el("div.window");
    this.sizer = el("div.sizer", this.window);
    this.scroller = withAttributes(el("div.scroller", this.sizer), { role: "rowgroup" });
    this.table = withAttributes(el("div.links", this.head, this.scroller), {
      role: "table",
      "aria-label": "Links found",
    });
    this.footer = el("p.hint");
    fill(parent, this.table, this.footer);
    this.drawHead();
    this.scroller.addEventListener("scroll", () => this.scrolled(), { passive: true });
    addEventListener("resize", () => this.total && changed());
  }

  drawHead() {
    const cells = Object.entries(COLUMNS).map(([sort, title], index) => {
      const isSorted = sort === this.order.sort;
      const reorder = () => {
        this.order = { sort, descending: isSorted && !this.order.descending };
        this.drawHead();
        this.head.querySelectorAll("button")[index].focus();
        this.restart();
      };
      const control = button([title, isSorted && (this.order.descending ? " ↑" : " ↓")], reorder, { look: "sorter" });
      const direction = this.order.descending ? "descending" : "ascending";
      return withAttributes(el(`div.${sort}`, control), {
        role: "columnheader",
        "aria-sort": isSorted ? direction : "none",
      });
    });
    fill(this.head, cells, withAttributes(el("div.buttons", el("span.unseen", "Actions")), { role: "columnheader" }));
  }

  restart() {
    this.scroller.scrollTop = 0;
    this.changed();
  }

  rowHeight() {
    return Number.parseFloat(getComputedStyle(this.table).getPropertyValue("--row-height"));
  }

  /** The row at the top, with its fraction. */
  position() {
    const { scrollTop, clientHeight } = this.scroller;
    const full = this.total * this.rowHeight();
    const stretch = full > MOST_PIXELS ? (full - clientHeight) / (MOST_PIXELS - clientHeight) : 1;
    return (scrollTop * stretch) / this.rowHeight();
  }

  wanted() {
    const count = Math.ceil(innerHeight / this.rowHeight()) + 2 * SPARE_ROWS;
    return { start: Math.max(0, Math.floor(this.position() / 10) * 10 - SPARE_ROWS), count };
  }

  scrolled() {
    const offset = this.scroller.scrollTop - (this.position() - this.drawn.start) * this.rowHeight();
    this.window.style.transform = `translateY(${offset}px)`;
    if (this.wanted().start !== this.drawn.start) this.changed();
  }

  /** @param {Py.RowPage} page */
  draw({ total, start, rows }) {
    this.total = total;
    this.table.setAttribute("aria-rowcount", String(total + 1));
    this.sizer.style.height = `${Math.min(total * this.rowHeight(), MOST_PIXELS)}px`;
    fill(this.footer, total ? [total, total === 1 ? " row." : " rows."] : "No link matches the filter.");
    const key = JSON.stringify([start, rows]);
    if (key !== this.drawn.key) {
      const focused = this.window.contains(document.activeElement) && document.activeElement?.closest("[role=row]");
      this.drawn = { start, key };
      fill(
        this.window,
        rows.map((row, index) => drawRow(row, start + index)),
      );
      const heir =
        focused && this.window.querySelector(`[aria-rowindex="${focused.getAttribute("aria-rowindex")}"] button`);
      if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
    }
    this.scrolled();
  }
}
