// The Findings card.
import { badge, button, byId, card, el, withAttributes } from "../dom.js";
import { lighting } from "./anatomy.js";

/** @typedef {import("./crack.js").Actions} Actions */

/** @param {Py.Severity} severity */
export function goToFinding(severity) {
  const row = byId("crack-details").querySelector(`.findings > [data-severity=${severity}]`);
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "center" });
}

/**
 * @param {Py.FindingGroup} finding
 * @param {number} shownHop
 * @param {Actions} actions
 */
function findingRow({ code, severity, title, detail, hop, spans, also, repeats }, shownHop, actions) {
  const isHere = hop === shownHop;
  const elsewhere = button(`Show hop ${hop + 1}`, () => actions.selectHop(hop), { look: "link" });
  const others = repeats.map((each) =>
    withAttributes(el("p", badge(each.severity), ` ${each.title} ${each.detail}`), { "data-code": each.code }),
  );
  const words = el(
    "div",
    el("p", el("strong", title), ` ${detail} `, !isHere && elsewhere),
    others.length > 0 && el("details.fold", el("summary", also), others),
  );
  const row = withAttributes(el("li", badge(severity), words), {
    "data-code": code,
    "data-severity": severity,
    tabindex: isHere ? 0 : -1,
  });
  return isHere ? lighting(row, spans) : row;
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
export function findingsCard(view, actions) {
  const rows = view.findings.map((finding) => findingRow(finding, view.hop, actions));
  return rows.length > 0 && card("Findings", el("ul.findings", rows));
}
