// The card of the parsers' readings, and the choice of two of them as a filter.
import { banner, card, el, marked, withAttributes } from "../dom.js";
import { lighting } from "./anatomy.js";

/** @typedef {import("./crack.js").Actions} Actions */
/** @typedef {Py.ReadingsView & { answer: Py.FilterAnswer }} Readings */

/** @param {Py.ReadingRow} row */
function hostRow(row) {
  return el(
    "li",
    el(
      "span",
      row.host === null ? el("span.badge.note", row.instead) : el("code.raw", row.host),
      " ",
      row.difference && el("span.badge.warning", row.difference),
    ),
    el("span.parsers", row.parsers.join(", ")),
    row.why && el("p.why", marked(row.fault), el("span.block", row.why)),
  );
}

/** @param {Py.ParserRow} row */
function parserRow(row) {
  const fields = row.fields.map(([name, text, differs]) =>
    el("span", el("span.hint", name, " "), el("code.raw", text), differs && el("span.hint", " (differs)")),
  );
  return el(
    "li",
    el("span", row.parser, el("span.hint.block", row.version)),
    el("span.reading", fields, row.error && el("span.hint", row.error)),
  );
}

/**
 * @param {string} title
 * @param {"parsers" | "filter"} name
 * @param {boolean} startsOpen
 * @param {Actions} actions
 * @param {HTMLElement[]} content
 */
function fold(title, name, startsOpen, actions, ...content) {
  const summary = el("summary", title);
  const details = /** @type {HTMLDetailsElement} */ (el("details.fold", summary, content));
  details.open = actions.folds[name] ?? startsOpen;
  summary.addEventListener("click", () => {
    actions.folds[name] = !details.open;
  });
  return details;
}

/**
 * @param {string} label
 * @param {keyof Actions["pair"]} role
 * @param {Py.ParserRow[]} parsers
 * @param {Actions} actions
 */
function choice(label, role, parsers, actions) {
  const select = /** @type {HTMLSelectElement} */ (
    el(
      "select",
      parsers.map(({ parser }) => el("option", parser)),
    )
  );
  select.value = actions.pair[role];
  select.addEventListener("change", () => actions.choose(role, select.value));
  // The focus is kept across a redraw only on what has a tabindex.
  return el("label.field", label, withAttributes(select, { tabindex: 0 }));
}

/**
 * @param {Readings} readings
 * @param {Actions} actions
 */
function filterFold({ each, answer, consequence }, actions) {
  const pair = el(
    "div.parser-pair",
    choice("Checked by", "checked_by", each, actions),
    choice("Fetched by", "fetched_by", each, actions),
  );
  const result = banner(answer.severity, [el("strong", answer.title), " ", answer.detail]);
  return fold("Try it on your filter", "filter", Boolean(consequence), actions, pair, result);
}

/**
 * @param {Readings} readings
 * @param {Actions} actions
 */
export function readingsCard(readings, actions) {
  const { rows, each, summary, spans, consequence } = readings;
  const items = summary
    ? el(
        "li",
        rows[0].host && el("code.raw", rows[0].host),
        el("span.parsers", el("strong", summary[0], ": "), summary[1]),
      )
    : rows.map(hostRow);
  const list = el("ul.readings", items);
  if (consequence) list.tabIndex = 0;
  return card(
    "Host, as each parser reads it",
    lighting(list, spans),
    consequence && el("p.hint", consequence),
    fold("Each parser's reading", "parsers", false, actions, el("ul.each-parser", each.map(parserRow))),
    filterFold(readings, actions),
  );
}
