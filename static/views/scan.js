// The Scan view: running a scan in steps, and showing what it has found so far.
import { banner, button, byId, counted, fill, keepingFocus } from "../dom.js";
import { Stopped } from "../engine.js";
import { scanner } from "../engines.js";
import { announce, messageOf } from "../feedback.js";
import { live } from "../live.js";
import { previewAndCopy } from "../preview.js";
import { formView, views } from "../tabs.js";
import { EXAMPLE_EMAIL } from "./examples.js";
import { drawSources } from "./scan-emails.js";
import { exportSheet, exportTable } from "./scan-exports.js";
import { PasswordPrompts } from "./scan-passwords.js";
import { drawDetail } from "./scan-row.js";
import { Sources } from "./scan-sources.js";
import { drawSummary, emptySummary } from "./scan-summary.js";
import { LinkTable } from "./scan-table.js";
import { ScanWorkers } from "./scan-workers.js";

/** @typedef {import("./scan-sources.js").Source} Source */

const STEP_SECONDS = 0.05;
const REDRAW_MS = 400;
// Each frame takes time from the workers, on a machine with few cores.
const PROGRESS_MS = 250;
const SOURCES = 10;

const CANCELLED = "Cancelled. These are the links found until then.";
const box = byId("scan-text");
const summary = byId("scan-summary");
const sources = new Sources(scan);
const passwordPrompts = new PasswordPrompts((source, password) => sources.addPassword(source, password));
const sourceList = byId("scan-emails");
const table = new LinkTable(
  byId("scan-table"),
  () => redraw(),
  async (row) => {
    const detail = await scanner.call("scan_row", { url: row.revealed_url, source: opened });
    return detail && drawDetail(detail, sourceActions.open);
  },
);
/** @type {number | null} The source that is open. */
let opened = null;
let sourceCount = SOURCES;
let drawnSources = "";
// The number of the latest scan. Any other stops at its next step.
let run = 0;
let state = "";
let hasResults = false;
let summaryIsStale = false;
let drawnAt = 0;
let movedAt = 0;
/** @type {Py.Crash[]} */
let crashes = [];

/** @returns {Py.WantedRows} */
function wantedRows() {
  const { value: text } = byId("scan-filter");
  return {
    ...table.order,
    text,
    severity: byId("scan-severity").value,
    fold: byId("scan-fold").checked,
    group: byId("scan-group").checked,
    loads: byId("scan-loads").checked,
    source: opened,
  };
}

/** @type {import("./scan-emails.js").Actions} */
const sourceActions = {
  async open(number) {
    const before = opened;
    opened = number;
    byId("scan-filter").value = "";
    table.restart();
    await report(state);
    (sourceList.querySelector(`[data-source="${before}"]`) ?? sourceList).focus();
  },
  showMore() {
    sourceCount *= 3;
    report(state);
  },
  copyReport() {
    const source = opened;
    return previewAndCopy(
      "The report as it will go",
      (keep) => scanner.call("scan_ticket", { source, keep }),
      ({ text }) => text,
    );
  },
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
  byId("scan-report").hidden = hasSources;
}

function hideResults() {
  hasResults = false;
  opened = null;
  byId("scan-results").hidden = true;
  showSources({ total: 0, lines: [], opened: null });
}

const summaryActions = {
  filter(/** @type {string} */ text) {
    byId("scan-filter").value = text;
    table.restart();
    byId("scan-results").scrollIntoView({ block: "nearest" });
  },
  exportSheet,
};

/** Drawn inside the question, since while rows stream in no answer is ever the last. */
async function fetchRows() {
  if (!hasResults) return;
  const wantsSummary = summaryIsStale;
  summaryIsStale = false;
  const found = wantsSummary && (await scanner.call("scan_sources", { opened, count: sourceCount }));
  if (found && !found.opened) opened = null;
  const page = await scanner.call("scan_rows", { wanted: wantedRows(), ...table.wanted(), summary: wantsSummary });
  if (!hasResults) return;
  const counts = page.summary;
  if (counts && found) {
    showSources(found);
    keepingFocus(summary, () => fill(summary, drawSummary(counts, state, summaryActions)));
    byId("scan-results").hidden = found.opened
      ? !found.opened.line.links && !found.opened.line.unread.length
      : !counts.links && !counts.unread;
    announce(`${counted(counts.links, "link")}, ${counts.dangers} with a danger. ${state}`);
  }
  byId("scan-loads-switch").hidden = !page.loads;
  fill(byId("scan-loads-count"), "(", page.loads, ")");
  table.draw(page);
}

/** @param {string} message */
function fail(message) {
  hideResults();
  stop("");
  fill(summary, banner("danger", message, button("Scan again", scan)));
}

const redraw = live(byId("scan-table"), fetchRows, () => {}, fail);

/** @param {string} words */
function report(words) {
  state = words;
  summaryIsStale = true;
  return redraw();
}

/** @param {string} words */
function stop(words) {
  run += 1;
  byId("scan-running").hidden = true;
  report(words);
}

/** @param {number} fraction */
function showProgress(fraction) {
  if (byId("scan-progress").value && performance.now() < movedAt + PROGRESS_MS) return;
  movedAt = performance.now();
  byId("scan-progress").value = fraction;
}

/**
 * @param {Source} [source]
 * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>}
 */
async function bytesOf(source) {
  return source && typeof source.content !== "string" ? sources.bytesOf(source.content) : undefined;
}

/**
 * @param {Source} source
 * @param {Uint8Array<ArrayBuffer> | undefined} bytes
 * @param {Py.SourceSizes} sizes
 * @param {number} runNumber
 * @param {ScanWorkers} workers
 * @returns {Promise<boolean>} False if it was cut short to load a library.
 */
async function read(source, bytes, sizes, runNumber, workers) {
  const { key, name, content, passwords } = source;
  const text = typeof content === "string" ? content : null;
  await scanner.call("scan_open", { key, name, passwords, text }, bytes);
  while (run === runNumber) {
    const tasks = { free: workers.free.length, finished: workers.finished.splice(0) };
    const step = await scanner.call("scan_step", { seconds: STEP_SECONDS, sizes, ...tasks });
    if (run !== runNumber) break;
    if (step.must_restart) return false;
    workers.run(step.tasks);
    if (step.must_wait) await workers.waitForOne();
    if (step.is_long) workers.start();
    if (step.needs_password) passwordPrompts.ask(source);
    showProgress(step.fraction);
    if (performance.now() > drawnAt + REDRAW_MS) {
      const started = performance.now();
      await report("Scanning…");
      // Sorting a long table takes time, which must not crowd out the scan.
      drawnAt = performance.now() + 20 * (performance.now() - started);
    }
    if (!step.more) break;
  }
  return true;
}

/**
 * A new Python knows nothing, so the other sources are scanned again, without what stopped the old one.
 * @param {Stopped} error
 * @param {Source} source
 * @param {Source[]} all
 * @param {number} runNumber
 */
function recover({ fingerprint, reason }, source, all, runNumber) {
  if (run === runNumber) {
    const isKnown = crashes.some((each) => each.fingerprint === fingerprint);
    crashes.push({ key: source.key, fingerprint: isKnown ? "" : fingerprint, cause: reason });
    return work(all, runNumber);
  }
  if (state !== CANCELLED || run !== runNumber + 1) return;
  byId("scan-running").hidden = false;
  return work(all, run, new Set(all.slice(0, all.indexOf(source)).map(({ key }) => key)));
}

/**
 * @param {Source[]} all
 * @param {number} runNumber
 * @param {Set<number>} [only] After a cancel, the keys of the sources that had been finished.
 * @returns {Promise<void>}
 */
async function work(all, runNumber, only) {
  const planned = all.map(({ key, name, size }) => ({ key, name, size }));
  const bare_domains = byId("scan-bare").checked;
  const keys = new Set(await scanner.call("scan_plan", { sources: planned, bare_domains, crashes }));
  const inputs = all.filter(({ key }) => keys.has(key) && (only?.has(key) ?? true));
  // An empty file counts too.
  const total = inputs.reduce((sum, { size }) => sum + size + 1, 0);
  let before = 0;
  let coming = bytesOf(inputs[0]);
  hasResults ||= run === runNumber;
  const workers = new ScanWorkers();
  try {
    for (const [at, input] of inputs.entries()) {
      const [bytes, own] = [await coming, input.size + 1];
      if (run !== runNumber) break;
      // The browser reads the next file while Python works on this one.
      coming = bytesOf(inputs[at + 1]);
      const sizes = { before, own, after: total - before - own };
      const isRead = await read(input, bytes, sizes, runNumber, workers).catch((error) => {
        if (error instanceof Stopped) return error;
        throw error;
      });
      if (isRead instanceof Stopped) return recover(isRead, input, all, runNumber);
      if (!isRead) return work(all, runNumber, only);
      before += own;
    }
  } finally {
    workers.stop();
  }
  if (run === runNumber) stop(only ? "Cancelled. These are the links of the files that were finished." : "");
}

/** @type {Promise<unknown>} */
let working = Promise.resolve();

function scan() {
  const inputs = sources.all(box.value);
  const runNumber = ++run;
  if (!byId("scan-running").hidden) scanner.cancelSlowRequest();
  passwordPrompts.keepOnly(inputs);
  crashes = crashes.filter((each) => inputs.some(({ key }) => key === each.key));
  drawnAt = 0;
  sourceCount = SOURCES;
  byId("scan-running").hidden = !inputs.length;
  byId("scan-progress").removeAttribute("value");
  if (!inputs.length) {
    hideResults();
    const tryExample = () => {
      views.get("scan")?.load({ text: EXAMPLE_EMAIL });
      sourceList.focus();
    };
    return fill(summary, emptySummary(tryExample));
  }
  working = working
    .then(() => (run === runNumber ? work(inputs, runNumber) : undefined))
    .catch((error) => fail(messageOf(error)));
}

export function startScan() {
  const form = formView({ text: box, bare: byId("scan-bare") }, () => {});
  /** @param {Record<string, any>} fields */
  function load(fields) {
    form.load(fields);
    opened = null;
    for (const id of ["scan-filter", "scan-severity"]) byId(id).value = "";
    sources.set(fields.files ?? []);
  }
  for (const control of [box, byId("scan-bare")]) control.addEventListener("input", scan);
  byId("scan-results").addEventListener("input", () => table.restart());
  byId("scan-clear").addEventListener("click", () => load({}));
  byId("scan-cancel").addEventListener("click", () => {
    scanner.cancelSlowRequest();
    stop(CANCELLED);
    summary.focus();
  });
  for (const control of byId("scan-exports").querySelectorAll("[data-export]")) {
    control.addEventListener("click", () => exportTable(control.dataset.export, wantedRows()));
  }
  byId("scan-report").addEventListener("click", sourceActions.copyReport);
  addEventListener("lists-changed", scan);
  views.set("scan", {
    save: () => ({ ...form.save(), files: sources.files }),
    load,
    shown() {
      // Its libraries load while the user is still choosing a file.
      if (!scanner.started) scanner.call("scan_prepare", {});
      redraw();
    },
  });
  scan();
}
