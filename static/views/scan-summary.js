// The counts and bar charts above the table.
import { banner, button, card, el, prompt, withAttributes } from "../dom.js";

const ADDED_COLUMNS = "Each row gets its destination, its clean link without trackers, and its findings.";

/** @param {() => void} tryExample */
export function emptySummary(tryExample) {
  const text = "Every link is listed with its real destination. Nothing in a file is opened, shown or sent anywhere.";
  return card(
    "Summary",
    prompt("Paste text or drop files to list their links.", [
      text,
      " ",
      button("Try an example email", tryExample, { look: "link" }),
    ]),
  );
}

/**
 * @param {string} title
 * @param {([string, number] | [string, number, string])[]} bars Each as its words, its count, and what to filter by.
 * @param {(text: string) => void} filter
 */
function chart(title, bars, filter) {
  const rows = bars.map(([name, count, code]) => {
    const bar = el("span.bar-fill");
    bar.style.width = `${(100 * count) / bars[0][1]}%`;
    return el(
      "li",
      button(name, () => filter(code ?? name), { name: `Show only ${name}`, look: code ? "link" : "link.raw" }),
      el("span.bar-track", bar),
      el("span.position", count),
    );
  });
  return el("div", el("h3", title), rows.length ? el("ul.bars", rows) : el("p.hint", "None."));
}

/**
 * These stand above the links, however long their table is.
 * @param {Py.ScanSummary} summary
 * @param {(index: number) => void} exportSheet
 */
export function drawSheets(summary, exportSheet) {
  const sheets = summary.sheets.map((name, index) =>
    button(["Download ", el("bdi", name), " with results"], () => exportSheet(index), { look: "primary" }),
  );
  return sheets.length > 0 && el("div.card", el("div.toolbar", sheets, el("span.hint", ADDED_COLUMNS)));
}

/**
 * @param {Py.ScanSummary} summary
 * @param {string} state In words, unless the scan is complete.
 * @param {(text: string) => void} filter
 * @param {HTMLElement | false} exports
 */
export function drawSummary(summary, state, filter, exports) {
  const figure = (/** @type {number} */ count, /** @type {string} */ label, tone = "plain") =>
    el(`p.figure.${count ? tone : "plain"}`, el("strong", count), ` ${label}`);
  const figures = el(
    "div.figures",
    figure(summary.links, summary.links === 1 ? "link" : "links"),
    figure(summary.distinct, "distinct"),
    figure(summary.domains, summary.domains === 1 ? "domain" : "domains"),
    figure(summary.dangers, "with a danger", "danger"),
    figure(summary.warnings, "with a warning", "warning"),
    summary.unread > 0 && figure(summary.unread, "not read", "warning"),
  );
  const charts = [
    chart("Domains", summary.top_domains, (name) => filter(`domain:${name}`)),
    chart("Findings", summary.top_findings, (code) => filter(`finding:${code}`)),
  ];
  const nothing =
    !state &&
    !summary.unread &&
    el("p.hint", "No links were found. To list names that are only mentioned, tick “Also bare domains”.");
  return [
    ...summary.notices.map(([where, message]) => banner("warning", [el("strong", el("bdi", where), ": "), message])),
    summary.more_notices > 0 && banner("warning", [summary.more_notices, " more parts were not read."]),
    withAttributes(
      card(
        "Summary",
        figures,
        state && el("p.hint", state),
        summary.passed_over && el("p.hint", summary.passed_over),
        summary.links ? [el("div.pair", charts), exports] : nothing,
      ),
      { "aria-label": "Summary" },
    ),
  ];
}
