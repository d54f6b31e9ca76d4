// What a scan has found so far: its sources, the one that is open, the counts and the table.
import { banner, button, byId, counted, fill, keepingFocus } from "../dom.js";
import { scanner } from "../engines.js";
import { announce } from "../feedback.js";
import { pushEntry, rewindTo } from "../history.js";
import { live } from "../live.js";
import { previewAndCopy } from "../preview.js";
import { formView } from "../tabs.js";
import { drawSources } from "./scan-emails.js";
import { drawAnalystExports, exportSheet, exportTable, exportTimeline } from "./scan-exports.js";
import { offerToIgnore } from "./scan-ignored.js";
import { drawDetail } from "./scan-row.js";
import { drawSheets, drawSummary, emptySummary } from "./scan-summary.js";
import { LinkTable } from "./scan-table.js";
import { drawTimeline, fetchTimeline, resetTimeline, startTimeline, wantedRange } from "./scan-timeline.js";

/** @typedef {import("../history.js").Entry} Entry */
/** @typedef {ReturnType<typeof place>} Place */

const SOURCES = 10;
const filter = byId("scan-filter");
const sheets = byId("scan-sheets");
const summary = byId("scan-summary");
const sourceList = byId("scan-emails");
const table = new LinkTable(
  byId("scan-table"),
  () => redraw(),
  async (row) => {
    const detail = await scanner.call("scan_row", { url: row.revealed_url, source: shownSource });
    return detail && drawDetail(detail, openSource);
  },
  (isOpen) => {
    if (isOpen) beforeRow = pushEntry("scan", place());
    else rewindTo(beforeRow, place());
  },
);
/** @type {number | null} The source that the user has opened. */
let opened = null;
/** @type {number | null} That one, unless a new scan has yet to reach it. */
let shownSource = null;
/** @type {{ entry: Entry, left: Place } | undefined} */
let beforeSource;
/** @type {Entry | undefined} */
let beforeRow;
let sourceCount = SOURCES;
let drawnSources = "";
// In words, unless the scan is complete.
let state = "";
let hasResults = false;
let summaryIsStale = false;
/** @type {(message: string) => void} */
let fail;

export const filters = formView(
  {
    text: filter,
    ...Object.fromEntries(["severity", "fold", "group", "loads"].map((name) => [name, byId(`scan-${name}`)])),
  },
  () => table.restart(),
);

/** @returns {Py.WantedRows} */
function wantedRows() {
  return /** @type {Py.WantedRows} */ ({ ...table.order, ...filters.save(), source: shownSource, ...wantedRange() });
}

export function place() {
  return { opened, filter: String(filter.value), table: table.place() };
}

/** @param {Place} earlier */
export async function returnTo(earlier) {
  if (earlier.opened !== opened) await showSource(earlier.opened, earlier.filter);
  if (hasResults) await table.returnTo(earlier.table);
}

/**
 * @param {number | null} number Null shows them all.
 * @param {string} text For the filter.
 */
async function showSource(number, text) {
  const before = opened;
  opened = number;
  filter.value = text;
  table.restart();
  await report(state);
  (sourceList.querySelector(`[data-source="${before}"]`) ?? sourceList).focus();
}

/** @param {number | null} number */
function openSource(number) {
  const left = place();
  if (number === null) {
    rewindTo(beforeSource?.entry, left);
    return beforeSource ? returnTo(beforeSource.left) : showSource(null, "");
  }
  const entry = pushEntry("scan", left);
  if (opened === null) beforeSource = { entry, left };
  return showSource(number, "");
}

/** @param {boolean} full */
function copyReport(full) {
  const source = shownSource;
  return previewAndCopy(
    "The report as it will go",
    (keep) => scanner.call("scan_ticket", { source, keep, full }),
    ({ text }) => text,
  );
}

/** @type {import("./scan-emails.js").Actions} */
const sourceActions = {
  open: openSource,
  showMore() {
    sourceCount *= 3;
    report(state);
  },
  copyReport: () => copyReport(false),
  drawExports: (hasWarning) => drawAnalystExports(shownSource, hasWarning, () => copyReport(true)),
  exportSources: () => exportTable("sources", wantedRows()),
};

/** @param {Py.SourcePage} page */
function showSources(page) {
  const key = JSON.stringify([page, state]);
  if (key !== drawnSources) keepingFocus(sourceList, () => fill(sourceList, drawSources(page, state, sourceActions)));
  drawnSources = key;
  // Where sources are shown they are the answer, and the counts follow the links.
  const hasSources = sourceList.children.length > 0;
  if (hasSources !== (summary.previousElementSibling === byId("scan-results"))) {
    byId("scan-results")[hasSources ? "after" : "before"](summary);
  }
  summary.hidden = page.opened !== null && page.total > 1;
  sheets.hidden = summary.hidden;
  byId("scan-report").hidden = hasSources;
}

/** @param {HTMLElement} instead */
function hideResults(instead) {
  hasResults = false;
  closeSource();
  offerToIgnore([]);
  byId("scan-results").hidden = true;
  showSources({ total: 0, lines: [], opened: null });
  fill(sheets);
  fill(summary, instead);
}

/** @param {() => void} tryExample */
export function showEmpty(tryExample) {
  const tryAndFocus = () => {
    tryExample();
    sourceList.focus();
  };
  hideResults(emptySummary(tryAndFocus));
}

/**
 * @param {string} message
 * @param {() => void} scanAgain
 */
export function showFailure(message, scanAgain) {
  hideResults(banner("danger", message, button("Scan again", scanAgain)));
}

/** Python has a scan to show from now on. */
export function expectResults() {
  hasResults = true;
}

export function closeSource() {
  [opened, shownSource, sourceCount] = [null, null, SOURCES];
  resetTimeline();
}

/** @param {string} text */
function filterBy(text) {
  filter.value = text;
  table.restart();
  byId("scan-results").scrollIntoView({ block: "nearest" });
}

/** Drawn inside the question, since while rows stream in no answer is ever the last. */
async function fetchRows() {
  if (!hasResults) return;
  const wantsSummary = summaryIsStale;
  summaryIsStale = false;
  const found = wantsSummary && (await scanner.call("scan_sources", { opened, count: sourceCount }));
  if (found) shownSource = found.opened?.line.number === opened ? opened : null;
  const page = await scanner.call("scan_rows", { wanted: wantedRows(), ...table.wanted(), summary: wantsSummary });
  const timeline = await fetchTimeline(wantedRows());
  if (!hasResults) return;
  const counts = page.summary;
  if (counts && found) {
    showSources(found);
    keepingFocus(sheets, () => fill(sheets, drawSheets(counts, exportSheet)));
    // Where sources are shown, their card has these.
    const exports = !sourceList.children.length && sourceActions.drawExports(counts.dangers + counts.warnings > 0);
    keepingFocus(summary, () => fill(summary, drawSummary(counts, state, filterBy, exports)));
    const hasRows = found.opened
      ? found.opened.line.links || found.opened.line.unread.length
      : counts.links || counts.unread;
    byId("scan-results").hidden = !hasRows && !timeline.has_history;
    announce(`${counted(counts.links, "link")}, ${counts.dangers} with a danger. ${state}`);
  }
  const { loads } = drawTimeline(timeline) ? timeline : page;
  byId("scan-loads-switch").hidden = !loads;
  fill(byId("scan-loads-count"), "(", loads, ")");
  table.draw(page);
}

export const redraw = live(
  byId("scan-found"),
  fetchRows,
  () => {},
  (message) => fail(message),
);

/** @param {string} words The state of the scan, unless it is complete. */
export function report(words) {
  state = words;
  summaryIsStale = true;
  return redraw();
}

/** @param {string} words */
export async function reportEnd(words) {
  await report(words);
  if (hasResults) offerToIgnore(await scanner.call("scan_codes", {}));
  if (hasResults && table.opened) await table.returnTo(table.place());
}

/** @param {(message: string) => void} onFailure */
export function startResults(onFailure) {
  fail = onFailure;
  byId("scan-results").addEventListener("input", () => table.restart());
  for (const control of byId("scan-exports").querySelectorAll("[data-export]")) {
    control.addEventListener("click", () => exportTable(control.dataset.export, wantedRows()));
  }
  for (const control of byId("scan-exports").querySelectorAll("[data-timeline-export]")) {
    control.addEventListener("click", () => exportTimeline(control.dataset.timelineExport, wantedRows()));
  }
  startTimeline({ changed: () => table.restart(), filter: filterBy });
  byId("scan-report").addEventListener("click", sourceActions.copyReport);
}
