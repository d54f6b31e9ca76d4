// The cards below the Destination.
import { badge, banner, button, card, cardHead, el, table, withAttributes } from "../dom.js";
import { copyButton } from "../feedback.js";
import { drawAnatomy, lighting } from "./anatomy.js";

/** @typedef {import("../dom.js").Data} Data */
/** @typedef {import("./crack.js").Actions} Actions */

/**
 * @param {Data} view
 * @param {Actions} actions
 */
function anatomyCard(view, actions) {
  const { error } = view;
  const reveal =
    view.has_password &&
    button(view.reveal ? "Hide password" : "Reveal password", actions.toggleReveal, { look: "small" });
  return el(
    "section.card.anatomy-card",
    cardHead("Anatomy", [reveal]),
    drawAnatomy(view.anatomy, error ? [error.span] : []),
    error && banner("danger", [el("strong", error.message), ` At position ${error.span[0]} (${error.code}).`]),
  );
}

/**
 * @param {Data} view
 * @param {Actions} actions
 */
function findingsCard(view, actions) {
  const rows = view.findings.map((/** @type {Data} */ finding) => {
    const isHere = finding.hop === view.hop;
    const elsewhere = button(`Show hop ${finding.hop + 1}`, () => actions.selectHop(finding.hop), { look: "link" });
    const words = el("span", el("strong", finding.title), ` ${finding.detail} `, !isHere && elsewhere);
    const row = withAttributes(el("li", badge(finding.severity), words), { "data-code": finding.code });
    return isHere ? lighting(withAttributes(row, { tabindex: 0 }), finding.spans) : row;
  });
  const nothing = el("p.hint", "Nothing stands out in the text of this link. That says nothing of the page behind it.");
  return card("Findings", rows.length ? el("ul.findings", rows) : nothing);
}

/** @param {Data} readings */
function readingsCard({ rows, agree, spans, consequence }) {
  const items = rows.map((/** @type {Data} */ row) =>
    el(
      "li",
      el("span.parsers", agree && el("strong", "All agree: "), row.parsers.join(", ")),
      el(
        "span",
        row.host === null ? row.badge !== "refuses it" && el("span.hint", "no host ") : el("code.raw", row.host),
        " ",
        row.badge && el(row.badge === "refuses it" ? "span.badge.note" : "span.badge.warning", row.badge),
        row.extras && el("code.raw.quiet.block", row.extras),
      ),
    ),
  );
  const list = el("ul.readings", items);
  if (consequence) list.tabIndex = 0;
  return card("Host, as each parser reads it", lighting(list, spans), consequence && el("p.hint", consequence));
}

/**
 * @param {Data} node
 * @param {Actions} actions
 * @returns {HTMLElement}
 */
function drawTree(node, actions) {
  const name = node.name ?? node.kind;
  // Steps that only lead on to the next stand on one line with it.
  const leadsOn = !node.text && node.children.length === 1 && ![node.kind, node.children[0].kind].includes("field");
  if (leadsOn) {
    const next = drawTree(node.children[0], actions);
    next.firstElementChild?.prepend(el("span.badge.note", node.kind));
    return next;
  }
  return el(
    "div.tree",
    el(
      "div.node",
      node.kind === "field"
        ? el("code.name", node.name)
        : el(`span.badge.${node.kind === "limit" ? "warning" : "note"}`, node.kind),
      el(node.opens ? "code.raw" : "code", node.text),
      node.opens &&
        node.copy &&
        button("Crack", () => actions.open(node.copy, name), { name: `Crack this ${name}`, look: "tiny" }),
      node.copy && copyButton(node.copy, name),
    ),
    node.children.map(
      (/** @type {Data} */ child) =>
        (child.text || child.children.length > 0 || child.name) && drawTree(child, actions),
    ),
  );
}

/**
 * @param {string} title
 * @param {Data} parameters
 * @param {Actions} actions
 */
function parametersCard(title, { rows, total }, actions) {
  const drawn = rows.map((/** @type {Data} */ row) => {
    const crack = () => actions.open(row.opens, row.key);
    const value = el(
      "td.value",
      row.value ? el("code", row.value) : el("span.hint", row.value === null ? "no value" : "empty"),
    );
    value.addEventListener("dblclick", crack);
    const cells = [
      el("td", el("code", row.key)),
      value,
      el("td", row.meaning && el("p.hint", row.meaning), row.reading && drawTree(row.reading, actions)),
      el(
        "td.buttons",
        button("Crack", crack, { name: `Crack ${row.key}`, look: "small" }),
        copyButton(row.copy, row.key),
      ),
    ];
    return lighting(el("tr", cells), [row.span]);
  });
  const more =
    total > rows.length &&
    el("div.toolbar", el("span.hint", rows.length, " of ", total), button("Show more", actions.showMore));
  return total > 0 && card(title, table("parameters", ["Key", "Value", "Reads as", ""], drawn), more);
}

/**
 * @param {Data[]} values
 * @param {Actions} actions
 */
function looseValuesCard(values, actions) {
  const rows = values.map((value) => {
    const cells = [
      el("td", value.part),
      el("td", el("code.raw", value.raw)),
      el("td", drawTree(value.reading, actions)),
    ];
    return lighting(el("tr", cells), [value.span]);
  });
  return (
    rows.length > 0 && card("Values in the path and fragment", table("parameters", ["Part", "Text", "Reads as"], rows))
  );
}

/** @param {Data} group */
function factsCard([title, facts]) {
  const rows = facts.map((/** @type {Data} */ [label, shown, text]) =>
    el("div", el("dt", label), el("dd", el("bdi", shown), text && copyButton(text, label))),
  );
  return card(title, el("dl.facts", rows));
}

/**
 * @param {Data} view
 * @param {Actions} actions
 */
function componentsTable(view, actions) {
  const rows = view.components.map((/** @type {Data} */ row) => {
    const cells = [
      el(`td.name.${row.part}`, row.label),
      el("td", row.raw ? el("code.raw", row.raw) : el("span.hint", "empty")),
      el("td", el("code", row.value)),
      el("td.position", row.span.join("–")),
      el("td.hint", row.sent),
      el("td.buttons", copyButton(row.copy, `the ${row.label}`)),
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
 * @param {Data} view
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
 * @param {Data} view
 * @param {Actions} actions
 */
export function drawCards(view, actions) {
  if (!view.anatomy.length) return [];
  return [
    anatomyCard(view, actions),
    el("div.columns", findingsCard(view, actions), view.readings && readingsCard(view.readings)),
    ...view.facts.map(factsCard),
    parametersCard("Query", view.query, actions),
    parametersCard("Parameters in the fragment", view.fragment, actions),
    looseValuesCard(view.loose, actions),
    componentsCard(view, actions),
    el("div.columns.even", view.general.map(factsCard)),
  ];
}
