// The page's side of working offline and of updating.
import { button } from "./dom.js";
import { showBanner } from "./feedback.js";
import { openShared } from "./receiving.js";
import { showWorksOffline } from "./status.js";
import { currentView, showView, views } from "./tabs.js";

const CHECK_EVERY_MS = 3_600_000;

/**
 * @param {object} message
 * @returns {Promise<any>}
 */
function tellServiceWorker(message) {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = ({ data }) => resolve(data);
    navigator.serviceWorker.controller?.postMessage(message, [channel.port2]);
  });
}

/** What was typed crosses the reload in the service worker's memory, and so never touches storage. */
async function reloadWithInput() {
  const saved = Object.fromEntries([...views].map(([name, view]) => [name, view.save()]));
  const savedPrivately = Object.fromEntries([...views].map(([name, view]) => [name, view.savePrivate?.()]));
  await tellServiceWorker({ hold: { saved, savedPrivately, current: currentView() } });
  location.reload();
}

export async function restoreInput() {
  const held = navigator.serviceWorker?.controller && (await tellServiceWorker({}));
  if (!held) return;
  if (held.shared) return openShared(held.shared);
  for (const [name, fields] of Object.entries(held.saved)) views.get(name)?.load(fields);
  for (const [name, saved] of Object.entries(held.savedPrivately ?? {})) views.get(name)?.loadPrivate?.(saved);
  showView(held.current);
}

/** @param {string} folder The release that this page is. */
async function checkStored(folder) {
  // A release is stored whole or not at all, so one of its files stands for the rest.
  if (navigator.serviceWorker?.controller && (await caches.match(`${folder}/core.bin`))) showWorksOffline();
}

/** @param {string} folder */
export function watchForUpdates(folder) {
  checkStored(folder);
  navigator.serviceWorker?.addEventListener("controllerchange", async () => {
    checkStored(folder);
    if ((await tellServiceWorker({ version: true })) === folder) return;
    const message = "A new version is ready. It is used from the next load on.";
    showBanner("update", "note", message, button("Update now", reloadWithInput));
  });
}

/** Without the service worker a share would go to the server, so until it runs the page cannot be installed. */
export async function offerInstalling() {
  const manifest = document.querySelector("link[rel=manifest]");
  if (!manifest || navigator.serviceWorker?.controller) return;
  manifest.remove();
  if (await navigator.serviceWorker?.ready) document.head.append(manifest);
}

export async function storeForOffline() {
  if (!navigator.serviceWorker) return;
  const report = (/** @type {unknown} */ error) => console.info("No update or offline copy for now:", error);
  const registration = await navigator.serviceWorker.register("service-worker.js").catch(report);
  setInterval(() => registration?.update().catch(report), CHECK_EVERY_MS);
}
