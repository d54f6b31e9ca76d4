// The Scan view: running a scan in steps, and showing what it has found so far.
import { banner, button, byId, fill, keepingFocus } from "../dom.js";
import { scanner } from "../engines.js";
import { announce, copy, download, messageOf } from "../feedback.js";
import { live } from "../live.js";
import { formView, views } from "../tabs.js";
import { Sources } from "./scan-sources.js";
import { drawSummary, emptySummary } from "./scan-summary.js";
import { LinkTable } from "./scan-table.js";

/** @typedef {import("../dom.js").Data} Data */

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

function view() {
  const { value: text } = byId("scan-filter");
  return {
    ...table.order,
    text,
    severity: byId("scan-severity").value,
    fold: byId("scan-fold").checked,
    group: byId("scan-group").checked,
  };
}

/**
 * @param {string} kind
 * @param {number} sheet
 */
async function exportAs(kind, sheet = 0) {
  const text = scanner.call("scan_export", { kind, view: view(), sheet });
  const name = { csv: "links.csv", json: "links.json", sheet: "rows-with-links.csv" }[kind];
  if (name) download(name, await text);
  else await copy(text);
}

const summaryActions = {
  filter(/** @type {string} */ text) {
    byId("scan-filter").value = text;
    table.restart();
  },
  exportSheet: (/** @type {number} */ index) => exportAs("sheet", index),
};

/** Drawn inside the question, since while rows stream in no answer is ever the last. */
async function fetchRows() {
  if (!hasResults) return;
  const wantsSummary = summaryIsStale;
  summaryIsStale = false;
  const page = await scanner.call("scan_rows", { view: view(), ...table.wanted(), summary: wantsSummary });
  if (!hasResults) return;
  if (page.summary) {
    const { links, severities } = page.summary;
    keepingFocus(summary, () => fill(summary, drawSummary(page.summary, state, summaryActions)));
    byId("scan-results").hidden = !links;
    announce(`${links} links, ${severities.danger ?? 0} with a danger. ${state}`);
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

/**
 * @param {File | string} source
 * @returns {Promise<boolean>} Whether it is within the limit, and now open.
 */
async function open(source) {
  if (typeof source === "string") {
    await scanner.call("scan_open", { name: "", text: source });
    return true;
  }
  const { name, size } = source;
  if (!(await scanner.call("scan_admit", { name, size }))) return false;
  const bytes = await source.arrayBuffer().catch(() => null);
  await scanner.call("scan_open", { name, readable: bytes !== null }, new Uint8Array(bytes ?? new ArrayBuffer(0)));
  return true;
}

/**
 * @param {(File | string)[]} inputs
 * @param {number} mine
 */
async function work(inputs, mine) {
  const sizes = inputs.map((input) => 1 + (typeof input === "string" ? input.length : input.size));
  const total = sizes.reduce((sum, size) => sum + size);
  let [done, drawnAt] = [0, 0];
  await scanner.call("scan_start", { bare_domains: byId("scan-bare").checked });
  hasResults ||= run === mine;
  for (const [index, input] of inputs.entries()) {
    for (let more = run === mine && (await open(input)); more && run === mine; ) {
      const step = await scanner.call("scan_step", { seconds: STEP_SECONDS });
      more = step.more;
      byId("scan-progress").value = (done + step.fraction * sizes[index]) / total;
      if (more && run === mine && performance.now() > drawnAt + REDRAW_MS) {
        const started = performance.now();
        await report("Scanning…");
        // Sorting a long table takes time, which must not crowd out the scan.
        drawnAt = performance.now() + 10 * (performance.now() - started);
      }
    }
    done += sizes[index];
  }
  if (run === mine) stop("");
}

/** @type {Promise<unknown>} */
let working = Promise.resolve();

function scan() {
  const inputs = [...(box.value.trim() ? [box.value] : []), ...sources.files];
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
  /** @param {Data} fields */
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
    control.addEventListener("click", () => exportAs(control.dataset.export));
  }
  addEventListener("lists-changed", scan);
  views.set("scan", {
    save: () => ({ ...form.save(), files: sources.files }),
    load,
    shown() {
      // Its libraries load while the user is still choosing a file.
      if (!scanner.started) scanner.call("scan_prepare");
      redraw();
    },
  });
  scan();
}
