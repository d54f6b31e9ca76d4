// The editor's rows of parameters.
import { button, byId, el, fill, withAttributes } from "../dom.js";
import { onTyping } from "../live.js";

/** @typedef {Py.EditorRow} Row */
/**
 * @typedef {object} RowActions
 * @property {(what: string) => void} remember Called before a change, for undo.
 * @property {() => void} changed
 * @property {(row: Row) => void} open
 */

const PAGE = 100;
const container = byId("build-rows");
let limit = PAGE;
/** @type {Map<Row, { spelled: HTMLElement, opener: HTMLElement }>} */
let drawn = new Map();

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
 * @param {Row[]} rows
 * @param {Row} row
 * @param {number} number
 * @param {RowActions} actions
 */
function drawRow(rows, row, number, actions) {
  const set = (/** @type {Partial<Row>} */ change) => {
    actions.remember("on" in change ? "" : `${number} ${Object.keys(change)}`);
    Object.assign(row, change);
    element.classList.toggle("off", !row.on);
    actions.changed();
  };
  /** Moves the row by so many places, or without a number removes it. */
  const move = (/** @type {number | null} */ places, /** @type {number} */ control) => {
    const from = rows.indexOf(row);
    actions.remember("");
    rows.splice(from, 1);
    if (places) rows.splice(Math.max(from + places, 0), 0, row);
    drawRows(rows, actions);
    const heir = drawn.get(row)?.opener.parentElement?.children[control] ?? byId("build-add");
    heir.focus();
    actions.changed();
  };
  const toggle = /** @type {HTMLInputElement} */ (
    withAttributes(el("input"), { type: "checkbox", "aria-label": `Use parameter ${number}` })
  );
  toggle.checked = row.on;
  toggle.addEventListener("change", () => set({ on: toggle.checked }));
  const spelled = el("code.raw.quiet");
  const opener = button("Open", () => actions.open(row), {
    name: `Open the value of parameter ${number}`,
    look: "small.opener",
  });
  drawn.set(row, { spelled, opener });
  const value = textBox("textarea", `Value ${number}`, row.value ?? "", (typed) => set({ value: typed }));
  const element = el(
    row.on ? "div.row" : "div.row.off",
    el("label.check", toggle),
    textBox("input", `Key ${number}`, row.key, (key) => set({ key })),
    withAttributes(value, { placeholder: row.value === null ? "no value" : "" }),
    spelled,
    el(
      "div.actions",
      opener,
      button("↑", () => move(-1, 1), { name: `Move parameter ${number} up`, look: "small" }),
      button("↓", () => move(1, 2), { name: `Move parameter ${number} down`, look: "small" }),
      button("✕", () => move(null, 3), { name: `Remove parameter ${number}`, look: "small" }),
    ),
  );
  return element;
}

/**
 * @param {Row[]} rows
 * @param {RowActions} actions
 */
export function drawRows(rows, actions) {
  drawn = new Map();
  // A new row at the end of a long query must be in sight too.
  const shown = rows.flatMap((row, index) =>
    index < limit || row.raw === null ? drawRow(rows, row, index + 1, actions) : [],
  );
  const showMore = () => {
    limit += 4 * PAGE;
    drawRows(rows, actions);
    actions.changed();
  };
  const headings = ["On", "Key", "Value", "Raw", ""].map((heading) => el("span", heading));
  fill(
    container,
    rows.length
      ? withAttributes(el("div.row.headings", headings), { "aria-hidden": true })
      : el("p.hint", "No parameters."),
    shown,
    shown.length < rows.length &&
      el("div.toolbar", el("span.hint", shown.length, " of ", rows.length), button("Show more", showMore)),
  );
}

/**
 * @param {Row[]} rows
 * @param {Py.RowFacts[]} facts One for each row.
 */
export function showRowFacts(rows, facts) {
  rows.forEach((row, index) => {
    const cells = drawn.get(row);
    if (!cells) return;
    fill(cells.spelled, facts[index].spelled);
    cells.opener.classList.toggle("offered", facts[index].opens && row.on);
  });
}

export function focusLastRow() {
  [...container.querySelectorAll("input:not([type])")].at(-1).focus();
}
