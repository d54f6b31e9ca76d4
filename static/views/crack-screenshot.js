// A screenshot that is pasted or dropped into Crack. One QR code is cracked at once; anything more goes to Scan.

import { scanner } from "../engines.js";
import { hideBanner, messageOf } from "../feedback.js";
import { showInputBanner } from "../input-banners.js";
import { addToScan } from "../paste.js";
import { currentView, openIn, views } from "../tabs.js";

const TOPIC = "image";
let latest = 0;

/** @param {File} file */
async function readScreenshot(file) {
  const mine = ++latest;
  const typed = views.get("crack")?.save().url;
  showInputBanner(TOPIC, "note", "Looking for a QR code…");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (mine === latest) await scanner.call("screenshot_open", {}, bytes);
  while (mine === latest) {
    const { more, revealed_url: url, is_empty } = await scanner.call("screenshot_step", {});
    if (more || mine !== latest) continue;
    hideBanner(TOPIC);
    if (is_empty) return showInputBanner(TOPIC, "note", "No QR code was found in this image.");
    // What was typed in the meantime is not replaced.
    return url && typed === views.get("crack")?.save().url ? openIn("crack", { url }) : addToScan([file]);
  }
}

/** @param {File} file */
export function crackScreenshot(file) {
  readScreenshot(file).catch((error) =>
    showInputBanner(TOPIC, "warning", `The image was not read. ${messageOf(error)}`),
  );
}

/** @param {File[]} files An SVG file is a page, whose links are no codes. */
export function isScreenshot(files) {
  return files.length === 1 && /^image\/(?!svg)/.test(files[0].type);
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function take(event, data) {
  const files = [...(data?.files ?? [])];
  if (currentView() !== "crack" || document.querySelector("dialog[open]") || !isScreenshot(files)) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.remove("dropping");
  crackScreenshot(files[0]);
}

export function startCrackScreenshot() {
  // Word and Excel put an image of copied text beside the text itself.
  addEventListener(
    "paste",
    (event) => event.clipboardData?.getData("text/plain") || take(event, event.clipboardData),
    true,
  );
  addEventListener("drop", (event) => take(event, event.dataTransfer), true);
}
