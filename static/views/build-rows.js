// The editor's rows of parameters.
import { button, byId, el, fill, withAttributes } from "../dom.js";
import { python } from "../engines.js";
import { onTyping } from "../live.js";

/** @typedef {Py.EditorRow} Row */
/**
 * @typedef {object} RowActions
 * @property {(what?: string) => void} remember Called before a change, for undo.
 * @property {() => void} changed
 * @property {(row: Row, position: () => number | null) => void} open
 * @property {(row: Row, charset: string) => void} reread
 */

const PAGE = 100;
/** @type {Promise<string[]> | undefined} */
let charsets;

/**
 * @param {"input" | "textarea"} tag
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} typed
 */
function textBox(tag, label, value, typed) {
  const attributes = { "aria-label": label, autocomplete: "off", spellcheck: false, rows: 1, "data-gramm": false };
  const box = /** @type {HTMLInputElement} */ (withAttributes(el(tag), attributes));
  box.value = value;
  onTyping(box, (event) => event.type === "input" && typed(box.value));
  return box;
}

/**
 * @param {string} label
 * @param {string} current
 * @param {(charset: string) => void} chosen
 */
function charsetChoice(label, current, chosen) {
  const options = (/** @type {string[]} */ names) => names.map((name) => el("option", name));
  const select = /** @type {HTMLSelectElement} */ (
    withAttributes(el("select", options([current])), { "aria-label": label })
  );
  charsets ??= python.call("charsets", {});
  charsets.then((names) => {
    fill(select, options(names));
    select.value = current;
  });
  select.addEventListener("change", () => chosen(select.value));
  return el("label", "Charset", select);
}

/** The rows of the query, or those of the fragment. */
export class RowList {
  limit = PAGE;
  /** @type {Row[]} */
  rows = [];
  /** @type {Map<Row, (facts: Py.RowFacts) => void>} */
  drawn = new Map();
  /** @type {WeakMap<Row, Py.RowFacts>} Rows that are drawn again keep their height, and so the page its place. */
  facts = new WeakMap();
  /** @type {string | null} */
  focusedWhenDisabled = null;

  /**
   * @param {string} containerId
   * @param {string} adderId
   * @param {{ row: string, key: string, value: string }} words For the names of its controls.
   * @param {RowActions} actions
   */
  constructor(containerId, adderId, words, actions) {
    /** @type {HTMLFieldSetElement} */
    this.container = byId(containerId);
    this.adder = byId(adderId);
    this.words = words;
    this.actions = actions;
  }

  /** @param {string | null} name */
  control(name) {
    const found = name && this.container.querySelector(`[aria-label="${name}"]`);
    return found instanceof HTMLElement ? found : null;
  }

  /**
   * The name of the focused control once `rows` are drawn, in which its row may have another number.
   * @param {Row[]} rows
   */
  focusedName(rows = []) {
    const active = document.activeElement;
    const name = active && this.container.contains(active) ? active.getAttribute("aria-label") : null;
    return name?.replace(/\d+/, (number) => String(rows.indexOf(this.rows[Number(number) - 1]) + 1 || number)) ?? null;
  }

  /**
   * While the rows are loaded anew, what was typed in the old ones would be lost.
   * @param {Row[]} rows Takes the rows that are added meanwhile.
   */
  disable(rows) {
    this.rows = rows;
    this.focusedWhenDisabled ??= this.focusedName();
    this.container.disabled = true;
  }

  add() {
    this.actions.remember();
    this.rows.push({ key: "", value: null, raw: null, charset: "utf-8", on: true, inside: null });
    this.draw(this.rows);
    this.control(`${this.words.key} ${this.rows.length}`)?.focus();
    this.actions.changed();
  }

  /**
   * @param {Row} row
   * @param {"up" | "down"} direction
   */
  move(row, direction) {
    const from = this.rows.indexOf(row);
    const to = from + (direction === "up" ? -1 : 1);
    if (to < 0 || to >= this.rows.length) return;
    this.actions.remember();
    this.rows.splice(to, 0, ...this.rows.splice(from, 1));
    if (to === this.limit) this.limit += PAGE;
    this.draw(this.rows);
    this.control(`Move ${this.words.row} ${to + 1} ${direction}`)?.focus();
    this.actions.changed();
  }

  /** @param {Row} row */
  remove(row) {
    const index = this.rows.indexOf(row);
    this.actions.remember();
    this.rows.splice(index, 1);
    this.draw(this.rows);
    const [next, before] = [index + 1, index].map((number) => this.control(`Remove ${this.words.row} ${number}`));
    (next ?? before ?? this.adder).focus({ preventScroll: true });
    this.actions.changed();
  }

  /**
   * @param {Row} row
   * @param {number} number
   */
  drawRow(row, number) {
    const { actions, words } = this;
    const name = `${words.row} ${number}`;
    const set = (/** @type {Partial<Row>} */ change) => {
      actions.remember("on" in change ? "" : `${name} ${Object.keys(change)}`);
      Object.assign(row, change);
      element.classList.toggle("off", !row.on);
      actions.changed();
    };
    const toggle = /** @type {HTMLInputElement} */ (
      withAttributes(el("input"), { type: "checkbox", "aria-label": `Use ${name}` })
    );
    toggle.checked = row.on;
    toggle.addEventListener("change", () => set({ on: toggle.checked }));
    const opener = button("Open", () => actions.open(row, () => this.facts.get(row)?.opens ?? null), {
      name: `Open the value of ${name}`,
      look: "small.opener",
    });
    const value = textBox("textarea", `${words.value} ${number}`, row.value ?? "", (typed) => set({ value: typed }));
    const [raw, refusal] = [el("code.raw.muted"), el("p")];
    const spelled = el("div.spelled", raw);
    /** @type {HTMLElement | undefined} */
    let choice;
    this.drawn.set(row, (facts) => {
      fill(raw, facts.spelled);
      fill(refusal, facts.refusal);
      if (facts.refusal) raw.after(refusal);
      else refusal.remove();
      value.setAttribute("aria-invalid", String(facts.refusal !== null));
      opener.classList.toggle("offered", facts.opens !== null);
      if (facts.offers_charsets) {
        choice ??= spelled.appendChild(
          charsetChoice(`Charset of ${name}`, row.charset, (to) => actions.reread(row, to)),
        );
      }
      if (choice) choice.hidden = !facts.offers_charsets;
    });
    const element = el(
      row.on ? "div.row" : "div.row.off",
      el("label.check", toggle),
      textBox("input", `${words.key} ${number}`, row.key, (key) => set({ key })),
      withAttributes(value, { placeholder: row.value === null ? "no value" : "" }),
      spelled,
      el(
        "div.actions",
        opener,
        button("↑", () => this.move(row, "up"), { name: `Move ${name} up`, look: "small" }),
        button("↓", () => this.move(row, "down"), { name: `Move ${name} down`, look: "small" }),
        button("✕", () => this.remove(row), { name: `Remove ${name}`, look: "small" }),
      ),
    );
    return element;
  }

  /**
   * @param {Row[]} rows
   * @param {Py.RowFacts[]} facts
   */
  draw(rows, facts = []) {
    const focused =
      this.focusedName(rows) ?? (document.activeElement === document.body ? this.focusedWhenDisabled : null);
    Object.assign(this, { rows, drawn: new Map(), focusedWhenDisabled: null });
    // A new row at the end of a long query must be visible too.
    const shown = rows.flatMap((row, index) =>
      index < this.limit || (row.raw === null && index >= rows.length - PAGE) ? this.drawRow(row, index + 1) : [],
    );
    const showMore = () => {
      const first = `${this.words.key} ${this.limit + 1}`;
      this.limit += 4 * PAGE;
      this.draw(rows);
      this.control(first)?.focus({ preventScroll: true });
    };
    this.showFacts(facts);
    const headings = ["On", "Key", "Value", "Raw", ""].map((heading) => el("span", heading));
    fill(
      this.container,
      rows.length
        ? withAttributes(el("div.row.headings", headings), { "aria-hidden": true })
        : el("p.hint", "No parameters."),
      shown,
      shown.length < rows.length &&
        el("div.toolbar", el("span.hint", shown.length, " of ", rows.length), button("Show more", showMore)),
    );
    this.container.disabled = false;
    this.control(focused)?.focus({ preventScroll: true });
  }

  /** @param {Py.RowFacts[]} facts For the rows from the first on. The others keep what was known of them. */
  showFacts(facts) {
    for (const [index, each] of facts.entries()) this.facts.set(this.rows[index], each);
    for (const [row, show] of this.drawn) {
      const known = this.facts.get(row);
      if (known) show(known);
    }
  }
}
