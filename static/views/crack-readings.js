// The card of the parsers' readings, and the choice of two of them as a filter.
import { banner, button, byId, card, el, marked, withAttributes } from "../dom.js";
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
    el("span.parsers", row.names),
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
 * @param {"checked_by" | "fetched_by"} role
 * @param {Readings} readings
 * @param {Actions} actions
 */
function choice(label, role, { each, answer }, actions) {
  const options = each.map(({ parser }) => el("option", parser));
  const select = /** @type {HTMLSelectElement} */ (el("select", options));
  select.name = role;
  select.value = answer[role];
  select.addEventListener("change", () => {
    const both = select.closest(".parser-pair")?.querySelectorAll("select") ?? [];
    actions.choose(Object.fromEntries([...both].map(({ name, value }) => [name, value])));
  });
  // The focus is kept across a redraw only on what has a tabindex.
  return el("label.field", label, withAttributes(select, { tabindex: 0 }));
}

/**
 * @param {Readings} readings
 * @param {Actions} actions
 */
function filterFold(readings, actions) {
  const { severity, title, detail } = readings.answer;
  const pair = el(
    "div.parser-pair",
    choice("Checked by", "checked_by", readings, actions),
    choice("Fetched by", "fetched_by", readings, actions),
    button("Your lists…", () => byId("lists").showModal()),
  );
  const result = banner(severity, [el("strong", title), " ", detail]);
  return fold("Try it on your filter", "filter", Boolean(readings.consequence), actions, pair, result);
}

/**
 * The card of the readings and, where they disagree, one for the filter, which would make the first too tall.
 * @param {Readings} readings
 * @param {Actions} actions
 */
export function readingsCards(readings, actions) {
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
  const filter = filterFold(readings, actions);
  const hosts = card(
    "Host, as each parser reads it",
    lighting(list, spans),
    consequence && el("p.hint", consequence),
    fold("Each parser's reading", "parsers", false, actions, el("ul.each-parser", each.map(parserRow))),
    !consequence && filter,
  );
  return consequence ? [hosts, el("div.card", filter)] : [hosts];
}
