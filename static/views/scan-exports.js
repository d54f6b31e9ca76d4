// Handing over the table, and a sheet with its results.
import { scanner } from "../engines.js";
import { copy, download, showBanner } from "../feedback.js";

/** @param {Py.Export} exported */
function sayIfPartial({ is_partial }) {
  if (is_partial) showBanner("export", "warning", "This export is partial: the scan had not finished.");
}

/**
 * @param {Py.Operations["scan_export"]["args"]["kind"]} kind
 * @param {Py.WantedRows} wanted
 */
export async function exportTable(kind, wanted) {
  const exported = await scanner.call("scan_export", { kind, wanted });
  if (kind === "list" || kind === "defanged") await copy(exported.text);
  else download(`links${exported.is_partial ? "-partial" : ""}.${kind}`, exported.text);
  sayIfPartial(exported);
}

/** @param {number} number */
export async function exportSheet(number) {
  const exported = await scanner.call("sheet_export", { number });
  download("rows-with-links.csv", exported.text);
  sayIfPartial(exported);
}
