// The card of the parsers' readings, and the choice of two of them as a filter.
import { banner, button, byId, card, el, marked, withAttributes } from "../dom.js";
import { lighting } from "./anatomy.js";
import { fold } from "./crack-fold.js";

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
 * @param {string} label
 * @param {"checked_by" | "fetched_by"} role
 * @param {Readings} readings
 * @param {Actions} actions
 */
function choice(label, role, { answer }, actions) {
  const options = answer.choices.map(([value, text]) => withAttributes(el("option", text), { value }));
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
export function filterCard(readings, actions) {
  const { severity, title, detail } = readings.answer;
  const pair = el(
    "div.parser-pair",
    choice("Checked by", "checked_by", readings, actions),
    choice("Fetched by", "fetched_by", readings, actions),
    button("Your lists…", () => byId("lists").showModal()),
  );
  const result = banner(severity, [el("strong", title), " ", detail]);
  const head = { title: "Try it on your filter", startsOpen: Boolean(readings.consequence) };
  return fold("card", head, () => [pair, result]);
}

/** @param {Readings} readings */
export function readingsCard({ rows, each, summary, spans, consequence }) {
  const title = "Host, as each parser reads it";
  const items = summary
    ? el(
        "li",
        rows[0].host && el("code.raw", rows[0].host),
        el("span.parsers", el("strong", summary[0], ": "), summary[1]),
      )
    : rows.map(hostRow);
  const list = lighting(el("ul.readings", items), spans);
  const parsers = () => el("ul.each-parser", each.map(parserRow));
  if (!consequence) return fold("card", { title, gist: summary?.[0] }, () => [list, parsers()]);
  list.tabIndex = 0;
  const details = fold("fold", { title: "Each parser's reading" }, () => [parsers()]);
  return card(title, list, el("p.hint", consequence), details);
}
