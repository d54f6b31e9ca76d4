// Whatever is pasted or dropped goes to the view that it is for. A box of another view keeps what is put into it.
import { byId } from "./dom.js";
import { droppedFiles } from "./dropped.js";
import { python, scanner } from "./engines.js";
import { hideBanner, showBanner, toast } from "./feedback.js";
import { pushEntry } from "./history.js";
import { openIn, showView, views } from "./tabs.js";
import { addSources } from "./views/scan.js";

// A text box with more than this is slow to draw, so such a paste is kept as a file.
const BOX_LENGTH = 300_000;
const ANCHOR = /<(?:a|area)\s[^>]*href/i;
// Chinese, Japanese and markup need no spaces between their links.
const MAY_HOLD_SEVERAL = /\S\s+\S|[、。，；：！？\u0e01-\u0e7f\u3040-\u9fff\uac00-\ud7af]|<[/h]|\[\/|\(["']/;
let latest = 0;
// The last change to Crack's box was a key, and no paste.
let wasTyping = false;

/**
 * @param {File[]} files
 * @param {string} [text]
 */
export function addToScan(files, text = "") {
  const typed = byId("scan-text").value;
  // What the box already holds stays.
  if (text.length > BOX_LENGTH || (text && typed.trim() && typed !== text))
    addSources([textFile(text, "Pasted text")], typed);
  else addSources(files, text || typed);
  showView("scan");
}

/**
 * The byte order mark says that the bytes are UTF-8, whatever the markup declares.
 * @param {string} text
 * @param {string} name
 */
function textFile(text, name) {
  return new File(["\ufeff", text], name);
}

/**
 * @param {string} text
 * @param {string} html Where there is markup, it is scanned in place of the text.
 */
function scanPaste(text, html) {
  return html ? addToScan([textFile(html, "Pasted rich text.html")]) : addToScan([], text);
}

/**
 * @param {string} text
 * @param {string} html
 * @param {boolean} isInCrack The browser is putting the text into Crack's box.
 */
async function route(text, html, isInCrack) {
  const mine = ++latest;
  if (!html && !MAY_HOLD_SEVERAL.test(text)) return isInCrack || openIn("crack", { url: text });
  if ((html || text).length > BOX_LENGTH) return scanPaste(text, html);
  if (!isInCrack) showBanner("paste", "note", "Looking for links in what was pasted…");
  const route = await scanner.call("route_paste", { text, html }).finally(() => hideBanner("paste"));
  // The user has gone on with the text in Crack.
  const hasMovedOn = byId("crack").hidden || byId("crack-url").value !== text.replace(/\r\n?/g, "\n");
  if (isInCrack && (mine !== latest || hasMovedOn)) return;
  if (route.is_for_scan) {
    toast("This is more than one link, so Scan has it.");
    byId("tab-scan").focus();
    return scanPaste(text, route.is_rich ? html : "");
  }
  if (!isInCrack) openIn("crack", { url: route.revealed_url || text, link_text: route.revealed_text });
}

/** @param {string} text As if it were pasted into Crack, which answers without waiting for the scanner to start. */
export function openText(text) {
  const fits = text.length <= BOX_LENGTH;
  if (fits) openIn("crack", { url: text });
  return route(text, "", fits);
}

/**
 * The browser is putting a paste into the text in Crack's box. If it is another link, it takes that text's place,
 * and the browser's Back returns to the text.
 * @param {string} text
 * @param {string} html
 */
async function replaceIfAnother(text, html) {
  const [{ value, selectionStart: start, selectionEnd: end }, crack] = [byId("crack-url"), views.get("crack")];
  const [before, after, earlier] = [value.slice(0, start), value.slice(end), crack?.place?.()];
  if (start !== end || !value || !crack) return;
  const isAnother = await python.call("replaces_input", { pasted: text, before, after, was_typing: wasTyping });
  if (!isAnother || byId("crack-url").value !== before + text.replace(/\r\n?/g, "\n") + after) return;
  pushEntry("crack", earlier);
  crack.load({ url: html ? "" : text });
  return route(text, html, !html);
}

/**
 * @param {ClipboardEvent | DragEvent} event
 * @param {DataTransfer | null} data
 */
function arrived(event, data) {
  if (!data || event.defaultPrevented) return;
  const box = event.target instanceof Element && event.target.closest("textarea, input:not([type=checkbox])");
  const [markup, text] = ["text/html", "text/plain"].map((type) => data.getData(type));
  const html = ANCHOR.test(markup) ? markup : "";
  const isDropped = event.type === "drop";
  if (box instanceof HTMLInputElement && box.type === "file") return;
  // Left to itself, the browser would open what is dropped, which may be the very page under suspicion.
  if (isDropped && (!box || data.files.length)) event.preventDefault();
  if (document.querySelector("dialog[open]")) return;
  // Word and Excel put an image of copied text beside the text itself.
  if (data.files.length && !html && (isDropped || !text)) {
    event.preventDefault();
    return droppedFiles(data).then((files) => (files.length ? addToScan(files) : toast("The folder is empty.")));
  }
  if (!text.trim() && !html) return;
  if (box === byId("scan-text") && (html || text.length > BOX_LENGTH)) {
    event.preventDefault();
    return scanPaste(text, html);
  }
  const crack = byId("crack-url");
  const isWhole = box === crack && (isDropped || crack.selectionEnd - crack.selectionStart === crack.value.length);
  if (box && !isWhole) return box === crack && replaceIfAnother(text, html);
  // The text of a rich paste may lie about its target, so Crack must not answer for it.
  const isInCrack = isWhole && !isDropped && !html && text.length <= BOX_LENGTH;
  if (!isInCrack) event.preventDefault();
  return route(text, html, isInCrack);
}

export function startPasteRouting() {
  // What is dragged within the page is not new input.
  let isOwnDrag = false;
  for (const type of ["dragstart", "dragend"]) addEventListener(type, () => (isOwnDrag = type === "dragstart"));
  addEventListener("paste", (event) => arrived(event, event.clipboardData));
  byId("crack-url").addEventListener("beforeinput", (/** @type {InputEvent} */ { inputType, data }) => {
    // A phone's keyboard inserts what was copied without a paste event.
    const isInserted = inputType === "insertText" && data !== null && data.length > 1;
    if (isInserted) replaceIfAnother(data, "");
    wasTyping = inputType !== "insertFromPaste" && !isInserted;
  });
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!isOwnDrag) arrived(event, event.dataTransfer);
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  const over = (/** @type {DragEvent} */ event) => {
    const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
    const isOnBox = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (isOwnDrag || (isOnBox && (!hasFiles || event.target.type === "file"))) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", hasFiles && !document.querySelector("dialog[open]"));
  };
  addEventListener("dragenter", over);
  addEventListener("dragover", over);
}
