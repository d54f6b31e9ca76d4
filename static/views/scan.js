// The Scan view: running a scan in steps.
import { byId } from "../dom.js";
import { Stopped } from "../engine.js";
import { scanner } from "../engines.js";
import { messageOf } from "../feedback.js";
import { formView, views } from "../tabs.js";
import { EXAMPLE_EMAIL } from "./examples.js";
import { ignoredCodes, startIgnoring } from "./scan-ignored.js";
import { PasswordPrompts } from "./scan-passwords.js";
import { ReadAhead } from "./scan-read-ahead.js";
import * as results from "./scan-results.js";
import { Sources } from "./scan-sources.js";
import { ScanWorkers } from "./scan-workers.js";

/** @typedef {import("./scan-sources.js").Source} Source */
/** @typedef {{ bytes?: Uint8Array<ArrayBuffer>, log_size?: number, is_log_unreadable?: boolean }} Data */

const STEP_SECONDS = 0.05;
const REDRAW_MS = 400;
// Each frame takes time from the workers, on a machine with few cores.
const PROGRESS_MS = 250;

const box = byId("scan-text");
const form = formView({ text: box, bare: byId("scan-bare") }, () => {});
const sources = new Sources(scan, results.closeSource);
const passwordPrompts = new PasswordPrompts((source, password) => sources.addPassword(source, password));
// The number of the latest scan. Any other stops at its next step.
let run = 0;
/** @type {Set<number>} The keys of the sources at a cancel. What is left of them is scanned only on request. */
let cancelled = new Set();
let cancelWords = "";
let drawnAt = 0;
let movedAt = 0;
/** @type {Py.Crash[]} */
let crashes = [];

/** @param {boolean} isPartial */
function stop(isPartial) {
  run += 1;
  byId("scan-running").hidden = true;
  byId("scan-cancelled").hidden = !isPartial;
  results.reportEnd(isPartial ? cancelWords : "");
}

/** @param {string} message */
function fail(message) {
  results.showFailure(message, scanAll);
  stop(false);
}

/** @param {number} fraction */
function showProgress(fraction) {
  if (byId("scan-progress").value && performance.now() < movedAt + PROGRESS_MS) return;
  movedAt = performance.now();
  byId("scan-progress").value = fraction;
}

/**
 * @param {Source} [source]
 * @returns {Promise<Data>}
 */
async function dataOf(source) {
  const bytes = source && typeof source.content !== "string" ? await sources.bytesOf(source.content) : undefined;
  if (!bytes || !source?.log) return { bytes };
  const log = await sources.bytesOf(source.log);
  if (!log) return { bytes, is_log_unreadable: true };
  return { bytes: new Uint8Array(await new Blob([bytes, log]).arrayBuffer()), log_size: log.length };
}

/**
 * @param {Source} source
 * @param {Data} data
 */
function open({ key, name, content, passwords }, { bytes, ...about }) {
  const text = typeof content === "string" ? content : null;
  return scanner.call("scan_open", { key, name, passwords, text, ...about }, bytes);
}

/**
 * @param {Source} source
 * @param {Promise<unknown>} opening
 * @param {Py.SourceSizes} sizes
 * @param {number} runNumber
 * @param {ScanWorkers} workers
 * @returns {Promise<boolean>} False if it was cut short to load a library.
 */
async function read(source, opening, sizes, runNumber, workers) {
  await opening;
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
      await results.report("Scanning…");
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
  if (!cancelled.has(source.key)) return;
  // The cancel ended this Python, and with it the results of the sources that were finished.
  for (const { key } of all.slice(0, all.indexOf(source))) cancelled.delete(key);
  cancelWords = "Cancelled. These are the links of the files that were finished.";
  scan();
}

/**
 * @param {Source[]} all
 * @param {number} runNumber
 * @returns {Promise<void>}
 */
async function work(all, runNumber) {
  const planned = all.map(({ key, name, size }) => ({ key, name, size }));
  const bare_domains = byId("scan-bare").checked;
  const unfinished = new Set(
    await scanner.call("scan_plan", {
      sources: planned,
      bare_domains,
      crashes,
      cancelled: [...cancelled],
      ignored: ignoredCodes(),
    }),
  );
  const inputs = all.filter(({ key }) => unfinished.has(key) && !cancelled.has(key));
  // An empty file counts too.
  const total = inputs.reduce((sum, { size }) => sum + size + 1, 0);
  let before = 0;
  let coming = dataOf(inputs[0]);
  if (run === runNumber) results.expectResults();
  const workers = new ScanWorkers();
  const ahead = new ReadAhead(inputs, bare_domains, (file) => sources.bytesOf(file));
  if (ahead.isWorthwhile) workers.start((engine) => ahead.keepBusy(engine));
  try {
    for (const [at, input] of inputs.entries()) {
      const [packed, data, own] = [await ahead.take(at), await coming, input.size + 1];
      if (run !== runNumber) break;
      // The browser reads the next file while Python works on this one.
      coming = dataOf(inputs[at + 1]);
      const sizes = { before, own, after: total - before - own };
      const opening = packed ? scanner.call("scan_open_read", { key: input.key, packed }) : open(input, data);
      const isRead = await read(input, opening, sizes, runNumber, workers).catch((error) => {
        if (error instanceof Stopped) return error;
        throw error;
      });
      if (isRead instanceof Stopped) return recover(isRead, input, all, runNumber);
      if (!isRead) return work(all, runNumber);
      before += own;
    }
  } finally {
    ahead.stop();
    workers.stop();
  }
  if (run === runNumber) stop(inputs.length < unfinished.size);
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
  byId("scan-cancelled").hidden = true;
  byId("scan-running").hidden = !inputs.length;
  byId("scan-progress").removeAttribute("value");
  dispatchEvent(new Event("view-changed"));
  if (!inputs.length) return results.showEmpty(() => load({ text: EXAMPLE_EMAIL }));
  working = working
    .then(() => (run === runNumber ? work(inputs, runNumber) : undefined))
    .catch((error) => fail(messageOf(error)));
}

/** Also what was cancelled. */
function scanAll() {
  cancelled.clear();
  scan();
}

function cancel() {
  cancelled = new Set(sources.all(box.value).map(({ key }) => key));
  cancelWords = "Cancelled. These are the links found until then.";
  scanner.cancelSlowRequest();
  stop(true);
  byId("scan-resume").focus();
}

/** @param {Record<string, any>} fields */
function load(fields) {
  form.load(fields);
  for (const id of ["scan-filter", "scan-severity"]) byId(id).value = "";
  results.closeSource();
  sources.set(fields.files ?? []);
}

/**
 * More to scan. The filter and the results so far stay.
 * @param {File[]} files
 * @param {string} text For the box.
 */
export function addSources(files, text) {
  box.value = text;
  sources.add(files);
}

export function startScan() {
  results.startResults(fail);
  box.addEventListener("input", scan);
  // With other settings nothing of the results so far holds.
  byId("scan-bare").addEventListener("input", scanAll);
  startIgnoring(scanAll);
  addEventListener("lists-changed", scanAll);
  byId("scan-clear").addEventListener("click", () => load({}));
  byId("scan-cancel").addEventListener("click", cancel);
  byId("scan-resume").addEventListener("click", () => {
    scanAll();
    byId("scan-cancel").focus();
  });
  views.set("scan", {
    save: () => ({ ...form.save(), files: sources.files }),
    load,
    savePrivate: results.filters.save,
    loadPrivate: results.filters.load,
    place: results.place,
    returnTo: results.returnTo,
    shown() {
      // Its libraries load while the user is still choosing a file.
      if (!scanner.started) scanner.call("scan_prepare", {});
      results.redraw();
    },
  });
  scan();
}
