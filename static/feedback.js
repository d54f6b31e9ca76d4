// Banners and announcements, copying and downloading.
import { banner, button, byId, el, fill } from "./dom.js";

/** @type {Map<string, HTMLElement>} */
const banners = new Map();
let toastTimer = 0;
let announceTimer = 0;

/**
 * @param {string} topic A new banner replaces the one on the same topic.
 * @param {"note" | "warning" | "danger"} tone
 * @param {import("./dom.js").Child | import("./dom.js").Child[]} message
 * @param {HTMLElement} [action]
 */
export function showBanner(topic, tone, message, action) {
  hideBanner(topic);
  const element = banner(tone, message, action, tone !== "danger" && button("Dismiss", () => hideBanner(topic)));
  banners.set(topic, element);
  byId("banners").append(element);
  return element;
}

/** @param {string} topic */
export function hideBanner(topic) {
  banners.get(topic)?.remove();
}

/** @param {string} message */
export function toast(message) {
  fill(byId("toast"), el("p", message));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => fill(byId("toast")), 4000);
}

/**
 * For screen readers, once the typing pauses.
 * @param {string} message
 */
export function announce(message) {
  clearTimeout(announceTimer);
  announceTimer = window.setTimeout(() => fill(byId("announcer"), message), 500);
}

/**
 * @param {string} title
 * @param {string} text
 */
export function showText(title, text) {
  fill(byId("viewer-title"), title);
  byId("viewer-text").value = text;
  byId("viewer").showModal();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string | Promise<string>} source */
export async function copy(source) {
  fill(byId("toast"));
  const text = await source;
  if (!text) return toast("There is nothing to copy.");
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    showText("The browser did not allow copying. Copy this by hand.", text);
    byId("viewer-text").select();
  }
}

/**
 * @param {string} text
 * @param {string} what
 */
export function copyButton(text, what) {
  return button("Copy", () => copy(text), { name: `Copy ${what}`, look: "small" });
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(el("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
