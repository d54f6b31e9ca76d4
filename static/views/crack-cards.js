// The cards below the Destination.
import { badge, banner, button, card, cardHead, el, table, withAttributes } from "../dom.js";
import { copyButton } from "../feedback.js";
import { drawAnatomy, lighting } from "./anatomy.js";
import { readingsCards } from "./crack-readings.js";
import { drawTree } from "./crack-tree.js";

/** @typedef {import("./crack.js").Actions} Actions */

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
function revealButton(view, actions) {
  const label = actions.isRevealed() ? "Hide password" : "Reveal password";
  return view.has_password && button(label, actions.toggleReveal, { look: "small" });
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
function valueCard(view, actions) {
  const [value] = view.loose;
  const place = { key: "value", name: "", value: null, holders: [] };
  const head = cardHead("Decoded value", [revealButton(view, actions)]);
  return value && el("section.card", head, drawTree(value.decoded, place, actions));
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
function anatomyCard(view, actions) {
  const error = view.failure;
  return el(
    "section.card.anatomy-card",
    cardHead("Anatomy", [revealButton(view, actions)]),
    drawAnatomy(view.anatomy, error ? [error.span] : []),
    error && banner("danger", [el("strong", error.message), ` At position ${error.span[0]} (${error.code}).`]),
  );
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
function findingsCard(view, actions) {
  const rows = view.findings.map((finding) => {
    const isHere = finding.hop === view.hop;
    const elsewhere = button(`Show hop ${finding.hop + 1}`, () => actions.selectHop(finding.hop), { look: "link" });
    const words = el("span", el("strong", finding.title), ` ${finding.detail} `, !isHere && elsewhere);
    const row = withAttributes(el("li", badge(finding.severity), words), { "data-code": finding.code });
    return isHere ? lighting(withAttributes(row, { tabindex: 0 }), finding.spans) : row;
  });
  const sent = actions
    .sent()
    .filter((theirs) => !view.findings.some((ours) => ours.code === theirs.code && ours.severity === theirs.severity));
  rows.unshift(
    ...sent.map(({ severity, title, detail }) =>
      el(
        "li",
        badge(severity),
        el("span", el("strong", title), ` ${detail} `, el("span.hint", "From the sender of the share link.")),
      ),
    ),
  );
  if (view.is_value && !rows.length) return null;
  const nothing = el("p.hint", "Nothing stands out in the text of this link. That says nothing of the page behind it.");
  return card("Findings", rows.length ? el("ul.findings", rows) : nothing);
}

/**
 * @param {number} shown
 * @param {number} total
 * @param {Actions} actions
 */
function moreRows(shown, total, actions) {
  return (
    total > shown && el("div.toolbar", el("span.hint", shown, " of ", total), button("Show more", actions.showMore))
  );
}

/**
 * @param {string} title
 * @param {Py.Parameters} parameters
 * @param {Actions} actions
 */
function parametersCard(title, { rows, total }, actions) {
  const drawn = rows.map((row) => {
    const crack = () => actions.openValue(row.revealed || row.key, row.key, []);
    const place = { key: String(row.span), name: row.key, value: row.revealed, holders: [] };
    const value = el(
      "td.value",
      row.value ? el("code", row.value) : el("span.hint", row.value === null ? "no value" : "empty"),
    );
    value.addEventListener("dblclick", crack);
    const cells = [
      el("td", el("code", row.key)),
      value,
      el("td", row.meaning && el("p.hint", row.meaning), row.decoded && drawTree(row.decoded, place, actions)),
      el(
        "td.buttons",
        button("Crack", crack, { name: `Crack ${row.key}`, look: "small" }),
        copyButton(row.revealed, row.key),
      ),
    ];
    return lighting(el("tr", cells), [row.span]);
  });
  return (
    total > 0 &&
    card(title, table("parameters", ["Key", "Value", "Reads as", ""], drawn), moreRows(rows.length, total, actions))
  );
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
function looseValuesCard(view, actions) {
  const rows = view.loose.map((value) => {
    const place = { key: String(value.span), name: value.part, value: value.revealed, holders: [] };
    const raw = el("td.value", el("code.raw", value.raw));
    raw.addEventListener("dblclick", () => actions.openValue(value.revealed, value.part, []));
    const cells = [el("td", value.part), raw, el("td", drawTree(value.decoded, place, actions))];
    return lighting(el("tr", cells), [value.span]);
  });
  return (
    rows.length > 0 &&
    card(
      "Values in the path and fragment",
      table("parameters", ["Part", "Text", "Reads as"], rows),
      moreRows(rows.length, view.loose_total, actions),
    )
  );
}

/** @param {Py.FactGroup} group */
function factsCard({ title, facts }) {
  const rows = facts.map(({ label, shown, copy }) =>
    el("div", el("dt", label), el("dd", el("bdi", shown), copy && copyButton(copy, label))),
  );
  return card(title, el("dl.facts", rows));
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
function componentsTable(view, actions) {
  const rows = view.components.map((row) => {
    const cells = [
      el(`td.name.${row.part}`, row.label),
      el("td", row.raw ? el("code.raw", row.raw) : el("span.hint", "empty")),
      el("td", el("code", row.value)),
      el("td.position", row.span.join("–")),
      el("td.hint", row.sent),
      el("td.buttons", copyButton(row.revealed, `the ${row.label}`)),
    ];
    return lighting(el("tr", cells), [row.span]);
  });
  const headings = ["Part", "Raw text", "Decoded value", "Position", "Sent to the server", ""];
  const json = el(
    "div.toolbar",
    button("Copy the report as JSON", () => actions.copy("json")),
  );
  return [table("components", headings, rows), json];
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
function componentsCard(view, actions) {
  const details = el("details.card", el("summary", "Components, with raw text, decoded value and position"));
  const drawIfOpen = () => {
    actions.folds.components = details.hasAttribute("open");
    if (actions.folds.components && details.children.length === 1) details.append(...componentsTable(view, actions));
  };
  details.toggleAttribute("open", actions.folds.components);
  details.addEventListener("toggle", drawIfOpen);
  drawIfOpen();
  return details;
}

/**
 * @param {Py.ReportView} view
 * @param {import("./crack-readings.js").Readings | null} readings
 * @param {Actions} actions
 */
export function drawCards(view, readings, actions) {
  if (view.is_value) return [findingsCard(view, actions), valueCard(view, actions)];
  if (!view.anatomy.length) return [];
  const [hosts, filter] = readings ? readingsCards(readings, actions) : [];
  return [
    anatomyCard(view, actions),
    el("div.columns", findingsCard(view, actions), hosts),
    filter,
    ...view.facts.map(factsCard),
    parametersCard("Query", view.query, actions),
    parametersCard("Parameters in the fragment", view.fragment, actions),
    looseValuesCard(view, actions),
    componentsCard(view, actions),
    el("div.columns.even", view.general.map(factsCard)),
  ];
}
