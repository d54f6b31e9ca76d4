// The table of links. Only the visible rows exist as elements; Python holds the rest.
import { button, counted, el, fill, withAttributes } from "../dom.js";
import { drawRow } from "./scan-row.js";

const COLUMNS = { finding: "Worst finding", link: "Link", domain: "Destination", found: "Found in", count: "Count" };
const SPARE_ROWS = 30;
// Browsers cap the height of an element, so a longer table scrolls in proportion.
const MOST_PIXELS = 8_000_000;

/** @param {Py.PageRow} row */
function keyOf(row) {
  return `${row.revealed_url}\n${row.where}`;
}

export class LinkTable {
  /**
   * @param {HTMLElement} parent
   * @param {() => unknown} changed Called when other rows are needed.
   * @param {(row: Py.PageRow) => Promise<HTMLElement | null>} detailOf
   * @param {(isOpen: boolean) => void} toggling Called before a first row opens, and before the open one closes.
   */
  constructor(parent, changed, detailOf, toggling) {
    this.detailOf = detailOf;
    this.toggling = toggling;
    /** @type {{ row: Py.PageRow, at: number, element: HTMLElement, height: number } | null} The row that is open. */
    this.opened = null;
    /** @type {Py.RowPage | null} */
    this.page = null;
    this.changed = changed;
    this.order = { sort: "finding", descending: false };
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
    this.opened = null;
    this.changed();
  }

  rowHeight() {
    return Number.parseFloat(getComputedStyle(this.table).getPropertyValue("--row-height"));
  }

  fullHeight() {
    return this.total * this.rowHeight() + (this.opened?.height ?? 0);
  }

  /** In pixels of the whole table. */
  top() {
    const { scrollTop, clientHeight } = this.scroller;
    const full = this.fullHeight();
    return full > MOST_PIXELS ? (scrollTop * (full - clientHeight)) / (MOST_PIXELS - clientHeight) : scrollTop;
  }

  /** The row at the top. */
  position() {
    const at = this.top() / this.rowHeight();
    const { opened } = this;
    return opened && at > opened.at ? Math.max(opened.at, at - opened.height / this.rowHeight()) : at;
  }

  wanted() {
    const count = Math.ceil(innerHeight / this.rowHeight()) + 2 * SPARE_ROWS;
    return { start: Math.max(0, Math.floor(this.position() / 10) * 10 - SPARE_ROWS), count };
  }

  scrolled() {
    const above = this.opened && this.opened.at < this.drawn.start ? this.opened.height : 0;
    const offset = this.scroller.scrollTop - this.top() + this.drawn.start * this.rowHeight() + above;
    this.window.style.transform = `translateY(${offset}px)`;
    if (this.wanted().start !== this.drawn.start) this.changed();
  }

  /**
   * @param {Py.PageRow} row
   * @param {number} at
   */
  async toggle(row, at) {
    const closes = this.opened?.at === at;
    if (closes || !this.opened) this.toggling(!closes);
    const element = closes ? null : await this.detailOf(row);
    this.opened = element && { row, at, element, height: 0 };
    if (this.page) this.draw(this.page);
    element?.scrollIntoView({ block: "nearest" });
  }

  place() {
    return { opened: this.opened, scrollTop: this.scroller.scrollTop };
  }

  /**
   * The open row's details are asked for again, since the lists or the files may have changed.
   * @param {ReturnType<LinkTable["place"]>} place
   */
  async returnTo({ opened, scrollTop }) {
    this.scroller.scrollTop = scrollTop;
    const element = opened && (await this.detailOf(opened.row));
    this.opened = element && { ...opened, element };
    this.drawn.key = "";
    await this.changed();
  }

  /**
   * While a scan runs, worse rows arrive above the open one.
   * @param {Py.RowPage} page
   */
  followOpened({ total, start, rows }) {
    const { opened } = this;
    const there = opened && rows[opened.at - start];
    if (!opened || (there ? keyOf(there) === keyOf(opened.row) : opened.at < total)) return;
    const index = rows.findIndex((row) => keyOf(row) === keyOf(opened.row));
    this.opened = index < 0 ? null : { ...opened, at: start + index };
  }

  /** @param {Py.RowPage} page */
  draw(page) {
    const { total, start, rows } = page;
    this.page = page;
    this.total = total;
    this.followOpened(page);
    const { opened } = this;
    this.table.setAttribute("aria-rowcount", String(total + 1));
    const none = page.loads ? "Every link here is only loaded." : "No link matches the filter.";
    fill(this.footer, total ? `${counted(total, "row")}.` : none);
    const key = JSON.stringify([start, rows, opened?.at]);
    if (key !== this.drawn.key) {
      const focused =
        this.window.contains(document.activeElement) && document.activeElement?.getAttribute("aria-label");
      this.drawn = { start, key };
      const lines = rows.flatMap((row, index) => {
        const at = start + index;
        return [drawRow(row, at, opened?.at === at, () => this.toggle(row, at)), opened?.at === at && opened.element];
      });
      fill(this.window, lines);
      const heir = focused && this.window.querySelector(`[aria-label="${focused}"]`);
      if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
    }
    if (opened?.element.isConnected) opened.height = opened.element.offsetHeight;
    this.sizer.style.height = `${Math.min(this.fullHeight(), MOST_PIXELS)}px`;
    this.scrolled();
  }
}
