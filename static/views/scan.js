// The Scan view: running a scan in steps, and showing what it has found so far.
import { banner, button, byId, fill, keepingFocus } from "../dom.js";
import { scanner } from "../engines.js";
import { announce, messageOf } from "../feedback.js";
import { live } from "../live.js";
import { formView, views } from "../tabs.js";
import { exportSheet, exportTable } from "./scan-exports.js";
import { Sources } from "./scan-sources.js";
import { drawSummary, emptySummary } from "./scan-summary.js";
import { LinkTable } from "./scan-table.js";

/** @typedef {import("./scan-sources.js").Source} Source */

const STEP_SECONDS = 0.05;
const REDRAW_MS = 400;
const box = byId("scan-text");
const summary = byId("scan-summary");
const sources = new Sources(scan);
const table = new LinkTable(byId("scan-table"), () => redraw());
// A scan goes on only while this is still its own number.
let run = 0;
let state = "";
let hasResults = false;
let summaryIsStale = false;

/** @returns {Py.WantedRows} */
function wantedRows() {
  const { value: text } = byId("scan-filter");
  return {
    ...table.order,
    text,
    severity: byId("scan-severity").value,
    fold: byId("scan-fold").checked,
    group: byId("scan-group").checked,
  };
}

const summaryActions = {
  filter(/** @type {string} */ text) {
    byId("scan-filter").value = text;
    table.restart();
  },
  exportSheet,
};

/** Drawn inside the question, since while rows stream in no answer is ever the last. */
async function fetchRows() {
  if (!hasResults) return;
  const wantsSummary = summaryIsStale;
  summaryIsStale = false;
  const page = await scanner.call("scan_rows", { wanted: wantedRows(), ...table.wanted(), summary: wantsSummary });
  if (!hasResults) return;
  const counts = page.summary;
  if (counts) {
    keepingFocus(summary, () => fill(summary, drawSummary(counts, state, summaryActions)));
    byId("scan-results").hidden = !counts.links && !counts.unread;
    announce(`${counts.links} links, ${counts.dangers} with a danger. ${state}`);
  }
  table.draw(page);
}

/** @param {string} message */
function fail(message) {
  hasResults = false;
  stop("");
  byId("scan-results").hidden = true;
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

/** @param {Source} source */
async function open({ key, name, content }) {
  if (typeof content === "string") return scanner.call("scan_open", { key, name, text: content });
  // Python reports a file that the browser cannot read.
  const bytes = await content.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  );
  return scanner.call("scan_open", { key, name }, bytes);
}

/**
 * @param {Source[]} all
 * @param {number} mine
 */
async function work(all, mine) {
  const planned = all.map(({ key, name, size }) => ({ key, name, size }));
  const keys = new Set(await scanner.call("scan_plan", { sources: planned, bare_domains: byId("scan-bare").checked }));
  const inputs = all.filter(({ key }) => keys.has(key));
  const total = inputs.reduce((sum, { size }) => sum + size, 1);
  let [done, drawnAt] = [0, 0];
  hasResults ||= run === mine;
  for (const input of inputs) {
    if (run === mine) await open(input);
    for (let more = true; more && run === mine; ) {
      const step = await scanner.call("scan_step", { seconds: STEP_SECONDS });
      more = step.more;
      byId("scan-progress").value = (done + step.fraction * input.size) / total;
      if (more && run === mine && performance.now() > drawnAt + REDRAW_MS) {
        const started = performance.now();
        await report("Scanning…");
        // Sorting a long table takes time, which must not crowd out the scan.
        drawnAt = performance.now() + 10 * (performance.now() - started);
      }
    }
    done += input.size;
  }
  if (run === mine) stop("");
}

/** @type {Promise<unknown>} */
let working = Promise.resolve();

function scan() {
  const inputs = sources.all(box.value);
  const mine = ++run;
  byId("scan-running").hidden = !inputs.length;
  byId("scan-progress").removeAttribute("value");
  if (!inputs.length) {
    hasResults = false;
    byId("scan-results").hidden = true;
    return fill(summary, emptySummary());
  }
  working = working
    .then(() => (run === mine ? work(inputs, mine) : undefined))
    .catch((error) => fail(messageOf(error)));
}

export function startScan() {
  const form = formView({ text: box, bare: byId("scan-bare") }, () => {});
  /** @param {Record<string, any>} fields */
  function load(fields) {
    form.load(fields);
    for (const id of ["scan-filter", "scan-severity"]) byId(id).value = "";
    sources.set(fields.files ?? []);
  }
  for (const control of [box, byId("scan-bare")]) control.addEventListener("input", scan);
  byId("scan-results").addEventListener("input", () => table.restart());
  byId("scan-clear").addEventListener("click", () => load({}));
  byId("scan-cancel").addEventListener("click", () => {
    stop("Cancelled. These are the links found until then.");
    summary.focus();
  });
  for (const control of byId("scan-exports").children) {
    control.addEventListener("click", () => exportTable(control.dataset.export, wantedRows()));
  }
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
