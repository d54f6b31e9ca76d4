// What the system hands to the installed page: a share from another app, or files to open.
import { showInputBanner } from "./input-banners.js";
import { addToScan, openText } from "./paste.js";
import { crackScreenshot, isScreenshot } from "./views/crack-screenshot.js";

/** @param {[string, string | File][]} fields The form that the manifest's `share_target` describes. */
export function openShared(fields) {
  const files = fields.flatMap(([, value]) => (value instanceof File && (value.name || value.size) ? [value] : []));
  const {
    title = "",
    text = "",
    url = "",
  } = Object.fromEntries(fields.filter(([, value]) => !(value instanceof File)));
  const [message, link] = [String(text), String(url)];
  // Many apps put the link into the text as well. A title is a page's or a file's name, so it is the last resort.
  const words = [message, message.includes(link) ? "" : link].filter(Boolean).join("\n");
  if (!words && isScreenshot(files)) return crackScreenshot(files[0]);
  if (files.length) return addToScan(files, words);
  if (words || title) return openText(words || String(title));
  showInputBanner("shared", "warning", "Nothing readable was shared. Copy the text and paste it here.");
}

export function startFileHandling() {
  /** @type {any} */ (window).launchQueue?.setConsumer(
    async (/** @type {{ files: FileSystemFileHandle[] }} */ launch) => {
      if (launch.files.length) addToScan(await Promise.all(launch.files.map((handle) => handle.getFile())));
    },
  );
}
