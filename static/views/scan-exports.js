// Handing over the table, and a sheet with its results.
import { button, el } from "../dom.js";
import { scanner } from "../engines.js";
import { copy, download, hideBanner, messageOf, toast } from "../feedback.js";
import { showInputBanner } from "../input-banners.js";
import { cleaningNames } from "./build-names.js";

const PARTIAL = "This export is partial: the scan had not finished.";

/**
 * @param {"note" | "warning"} tone
 * @param {string} message
 */
function say(tone, message) {
  showInputBanner("export", tone, message);
  // The banner is at the top of the page, and the buttons may be far below it.
  if (scrollY > 0) toast(message);
}

/** @param {Py.Export} exported */
export function save({ name, text, is_base64 }) {
  download(name, is_base64 ? Uint8Array.fromBase64(text) : text);
}

/**
 * @param {Promise<Py.Export>} answer
 * @param {(exported: Py.Export) => unknown} handOver
 */
export async function deliver(answer, handOver) {
  hideBanner("export");
  try {
    const exported = await answer;
    await handOver(exported);
    const said = exported.is_partial ? [PARTIAL, ...exported.notes] : exported.notes;
    if (said.length > 0) say(exported.is_partial ? "warning" : "note", said.join(" "));
  } catch (error) {
    say("warning", `Nothing was exported. ${messageOf(error)}`);
  }
}

/**
 * @param {Py.Operations["scan_export"]["args"]["kind"]} kind
 * @param {Py.WantedRows} wanted
 */
export function exportTable(kind, wanted) {
  const isCopied = kind === "list" || kind === "defanged";
  return deliver(
    scanner.call("scan_export", { kind, wanted, names: cleaningNames() }),
    isCopied ? ({ text }) => copy(text) : save,
  );
}

/**
 * @param {Py.Operations["timeline_export"]["args"]["kind"]} kind
 * @param {Py.WantedRows} wanted
 */
export function exportTimeline(kind, wanted) {
  return deliver(scanner.call("timeline_export", { kind, wanted }), save);
}

/** @param {number} number */
export function exportSheet(number) {
  return deliver(scanner.call("sheet_export", { number, names: cleaningNames() }), save);
}

/**
 * @param {number | null} source One source, or null for all.
 * @param {boolean} hasWarning Without one there are no indicators.
 * @param {() => unknown} copyFullReport
 */
export function drawAnalystExports(source, hasWarning, copyFullReport) {
  const formats = /** @type {const} */ ([
    ["indicators", "CSV"],
    ["stix", "STIX 2.1"],
    ["misp", "MISP"],
  ]);
  const buttons = formats.map(([format, label]) =>
    button(label, () => deliver(scanner.call("scan_indicators", { source, format }), save), {
      name: `Export indicators as ${label}`,
    }),
  );
  return el(
    "div.toolbar.analyst-exports",
    hasWarning && el("div.toolbar", el("span.hint", "Indicators, whole and unmasked:"), el("div.actions", buttons)),
    button("Copy full report", copyFullReport, { look: "link" }),
  );
}
