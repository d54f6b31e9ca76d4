// The cards below the Destination.
import { banner, button, card, cardHead, el, table } from "../dom.js";
import { copyButton } from "../feedback.js";
import { drawAnatomy, lighting } from "./anatomy.js";
import { findingsCard } from "./crack-findings.js";
import { fold } from "./crack-fold.js";
import { filterCard, readingsCard } from "./crack-readings.js";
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

/** @param {Py.Fact[]} facts */
function factsList(facts) {
  const rows = facts.map(({ label, shown, copy }) =>
    el("div", el("dt", label), el("dd", el("bdi", shown), copy && copyButton(copy, label))),
  );
  return el("dl.facts", rows);
}

/** @param {Py.FactGroup} group */
function factsCard({ title, facts }) {
  return card(title, factsList(facts));
}

/** @param {Py.HopFacts} facts */
function standardsCard({ standards, is_standard }) {
  const head = { title: "What the standards say", gist: is_standard ? "Valid" : "", startsOpen: !is_standard };
  return fold("card", head, () => [factsList(standards)]);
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
 * @param {import("./crack-readings.js").Readings | null} readings
 * @param {Actions} actions
 */
export function drawCards(view, readings, actions) {
  if (view.is_value) return [findingsCard(view, actions), valueCard(view, actions)];
  if (!view.facts) return [];
  const [hosts, filter] = readings ? [readingsCard(readings), filterCard(readings, actions)] : [];
  // Where the parsers disagree, that stands beside the findings, and otherwise at the end.
  const isDisputed = Boolean(readings?.consequence);
  const findings = findingsCard(view, actions);
  return [
    anatomyCard(view, actions),
    isDisputed ? el("div.columns", findings, hosts) : findings,
    isDisputed && filter,
    ...view.facts.particular.map(factsCard),
    parametersCard("Query", view.query, actions),
    parametersCard("Parameters in the fragment", view.fragment, actions),
    looseValuesCard(view, actions),
    view.facts.general.length > 0 &&
      el("section.card.general", el("h2", "Scheme, host and path"), factsList(view.facts.general)),
    el(
      "div.folds",
      fold("card", { title: "Components, with raw text, decoded value and position" }, () =>
        componentsTable(view, actions),
      ),
      isDisputed ? [] : [hosts, filter],
      standardsCard(view.facts),
    ),
  ];
}
