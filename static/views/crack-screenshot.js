// A screenshot that is pasted or dropped into Crack. One QR code is cracked at once; anything more goes to Scan.

import { scanner } from "../engines.js";
import { hideBanner, messageOf, showBanner } from "../feedback.js";
import { addToScan } from "../paste.js";
import { currentView, openIn, views } from "../tabs.js";

const TOPIC = "image";
let latest = 0;

/** @param {File} file */
async function crackScreenshot(file) {
  const mine = ++latest;
  const typed = views.get("crack")?.save().url;
  showBanner(TOPIC, "note", "Looking for a QR code…");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (mine === latest) await scanner.call("screenshot_open", {}, bytes);
  while (mine === latest) {
    const { more, revealed_url: url, is_empty } = await scanner.call("screenshot_step", {});
    if (more || mine !== latest) continue;
    hideBanner(TOPIC);
    if (is_empty) return showBanner(TOPIC, "note", "No QR code was found in this image.");
    // What was typed in the meantime is not replaced.
    return url && typed === views.get("crack")?.save().url ? openIn("crack", { url }) : addToScan([file]);
  }
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function take(event, data) {
  const [file, ...others] = data?.files ?? [];
  if (currentView() !== "crack" || document.querySelector("dialog[open]")) return;
  // An SVG file is a page, whose links are no codes.
  if (!file || others.length || !/^image\/(?!svg)/.test(file.type)) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.remove("dropping");
  crackScreenshot(file).catch((error) => showBanner(TOPIC, "warning", `The image was not read. ${messageOf(error)}`));
}

export function startCrackScreenshot() {
  // Word and Excel put an image of copied text beside the text itself.
  addEventListener(
    "paste",
    (event) => event.clipboardData?.getData("text/plain") || take(event, event.clipboardData),
    true,
  );
  addEventListener("drop", (event) => take(event, event.dataTransfer), true);
  addEventListener("input", () => hideBanner(TOPIC));
}
