// The bars of events over time, on which a range is picked. Python decides what the bars are.
import { el, fill, withAttributes } from "../dom.js";

/** @typedef {[number, number]} Range Its start and its end, in seconds since 1970. */

const PIXELS_PER_BAR = 11;

/**
 * @param {Py.Bar} bar
 * @param {number} most The count of the highest bar.
 */
function drawBar({ count, warnings, dangers, tick }, most) {
  const parts = Object.entries({ danger: dangers, warning: warnings, plain: count - warnings - dangers })
    .filter(([, share]) => share > 0)
    .map(([tone, share]) => {
      const part = el(`span.${tone}`);
      part.style.flexGrow = String(share);
      return part;
    });
  const stack = el("span.segments", parts);
  stack.style.height = `${100 * Math.sqrt(count / most)}%`;
  stack.style.minHeight = `${5 * parts.length}px`;
  return el("span.slot", stack, tick && el("span.tick", tick));
}

export class Chart {
  /**
   * @param {HTMLElement} plot
   * @param {HTMLElement} readout
   * @param {{ pick: (range: Range) => void, zoom: () => void, reset: () => void }} actions
   */
  constructor(plot, readout, actions) {
    this.plot = plot;
    this.readout = readout;
    this.actions = actions;
    /** @type {Py.ChartView} */
    this.view = { bars: [], caption: "" };
    // The bar at which picking began, and the one that it has reached.
    this.anchor = 0;
    this.cursor = -1;
    /** @type {Range | null} */
    this.range = null;
    this.isDragging = false;
    plot.addEventListener("pointerdown", (event) => this.pressed(event));
    plot.addEventListener("pointermove", (event) => this.moved(event));
    plot.addEventListener("pointerup", () => this.released(true));
    // A finger that moves up or down scrolls the page instead.
    plot.addEventListener("pointercancel", () => this.released(false));
    plot.addEventListener("pointerleave", () => this.describe(-1));
    plot.addEventListener("blur", () => this.describe(-1));
    plot.addEventListener("keydown", (event) => this.keyPressed(event));
  }

  /** @param {number} width In pixels. */
  static barsFor(width) {
    return Math.max(24, Math.floor(width / PIXELS_PER_BAR));
  }

  /**
   * @param {Py.ChartView} view
   * @param {Range | null} range
   */
  draw(view, range) {
    this.range = range;
    if (this.isDragging) return;
    if (JSON.stringify(view) !== JSON.stringify(this.view)) {
      const most = Math.max(1, ...view.bars.map(({ count }) => count));
      fill(
        this.plot,
        view.bars.map((bar) => drawBar(bar, most)),
      );
      [this.view, this.anchor, this.cursor] = [view, 0, -1];
      withAttributes(this.plot, { "aria-valuemax": view.bars.length - 1, "aria-valuenow": 0 });
      this.plot.setAttribute("aria-valuetext", view.caption);
      this.describe(-1);
    }
    this.highlight(range);
  }

  /** @param {Range | null} range */
  highlight(range) {
    this.plot.classList.toggle("has-range", range !== null);
    this.view.bars.forEach(({ since, until }, at) => {
      this.plot.children[at].classList.toggle("picked", range !== null && since < range[1] && range[0] < until);
    });
  }

  /** @param {number} at Without a bar there, the whole chart. */
  describe(at) {
    fill(this.readout, this.view.bars[at]?.words ?? this.view.caption);
  }

  /** @returns {Range} */
  reached() {
    const { bars } = this.view;
    return [bars[Math.min(this.anchor, this.cursor)].since, bars[Math.max(this.anchor, this.cursor)].until];
  }

  /**
   * @param {number} at
   * @param {boolean} isExtending Otherwise the range starts anew there.
   */
  moveTo(at, isExtending) {
    const wasNowhere = this.cursor < 0;
    this.cursor = Math.max(0, Math.min(at, this.view.bars.length - 1));
    if (wasNowhere || !isExtending) this.anchor = this.cursor;
    withAttributes(this.plot, { "aria-valuenow": this.cursor, "aria-valuetext": this.view.bars[this.cursor].words });
    this.describe(this.cursor);
    this.highlight(this.reached());
  }

  /** @param {PointerEvent} event */
  barAt({ clientX }) {
    const { left, width } = this.plot.getBoundingClientRect();
    return Math.floor(((clientX - left) / width) * this.view.bars.length);
  }

  /** @param {PointerEvent} event */
  pressed(event) {
    if (event.button !== 0) return;
    this.isDragging = true;
    this.plot.setPointerCapture(event.pointerId);
    this.moveTo(this.barAt(event), event.shiftKey);
  }

  /** @param {PointerEvent} event */
  moved(event) {
    if (this.isDragging) this.moveTo(this.barAt(event), true);
    else this.describe(this.barAt(event));
  }

  /** @param {boolean} isMeant */
  released(isMeant) {
    if (!this.isDragging) return;
    this.isDragging = false;
    if (isMeant) this.actions.pick(this.reached());
    else this.highlight(this.range);
  }

  /** @param {KeyboardEvent} event */
  keyPressed(event) {
    const { cursor } = this;
    const { length } = this.view.bars;
    const moves = { ArrowLeft: (cursor < 0 ? length : cursor) - 1, ArrowRight: cursor + 1, Home: 0, End: length };
    const target = { ...moves, ArrowDown: moves.ArrowLeft, ArrowUp: moves.ArrowRight }[event.key];
    const action = { Enter: this.actions.zoom, Escape: this.actions.reset }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (target === undefined && !action)) return;
    event.preventDefault();
    if (target === undefined) return action?.();
    this.moveTo(target, event.shiftKey);
    this.actions.pick(this.reached());
  }
}
