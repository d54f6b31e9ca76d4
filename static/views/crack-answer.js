// The parts of the Destination card that say what is wrong and what to do, and that copy the link.
import { button, el } from "../dom.js";
import { goToFinding } from "./crack-findings.js";

/** @typedef {import("./crack.js").Actions} Actions */

/** @param {Py.ReportView} view */
export function drawCounts(view) {
  const counts = view.counts.map(([severity, words]) =>
    button(words, () => goToFinding(severity), { look: `badge.${severity}` }),
  );
  return el("div.actions", counts);
}

/** @param {Py.Advice} advice */
export function drawAdvice({ severity, title, detail, action }) {
  return el(
    `div.advice.${severity ?? "note"}`,
    el("p.advice-title", severity && severity !== "note" && el("span.severity", severity, ": "), title),
    el("p.advice-detail", detail),
    el("p.advice-action", el("strong", "What to do: "), action),
  );
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
export function drawCopying({ clean_link: link, is_value }, actions) {
  const other = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
    button(label, action, { look: "link" });
  const report = other("Copy report", actions.copyReport);
  const label = link?.has_lost_trackers ? "Copy clean link" : "Copy";
  const main = button(label, () => actions.copy(link ? "clean" : "link"), { look: "primary" });
  if (!link) return is_value && el("div.other-actions", main, report);
  return el(
    "div.copying",
    el("h3", link.label),
    el("div.clean-link", el("code.raw", link.shown), main),
    el(
      "div.below-link",
      link.notes.length > 0 && el("p.hint", link.notes.join(" ")),
      el(
        "div.other-actions",
        link.has_lost_trackers && other("Copy with trackers", () => actions.copy("link")),
        other("Copy defanged", () => actions.copy("defanged")),
        report,
        other("Edit", actions.edit),
      ),
    ),
  );
}
