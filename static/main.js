import { asset, inflatedText, release } from "./assets.js";
import { byId, ignoreStraySecondClicks } from "./dom.js";
import { python } from "./engines.js";
import { messageOf, showText } from "./feedback.js";
import { showInputBanner } from "./input-banners.js";
import { offerInstalling, restoreInput, storeForOffline, watchForUpdates } from "./offline.js";
import { startPasteRouting } from "./paste.js";
import { startFileHandling } from "./receiving.js";
import { startSharing } from "./sharing.js";
import { showWorksOffline } from "./status.js";
import { startTabs } from "./tabs.js";
import { startBuild } from "./views/build.js";
import { startCoding } from "./views/coding.js";
import { startCompare } from "./views/compare.js";
import { startCrack } from "./views/crack.js";
import { startCrackScreenshot } from "./views/crack-screenshot.js";
import { startLists } from "./views/lists.js";
import { startScan } from "./views/scan.js";

// The offline copy waits its turn, so that it does not compete with the first answer.
const OFFLINE_DELAY_MS = 1500;

async function showLicenses() {
  if (!release.folder) return showText("Licences", await inflatedText(await asset("licenses.txt")));
  const response = await fetch("licenses.txt");
  if (!response.ok) throw new Error(`The server answered ${response.status} for licenses.txt.`);
  showText("Licences", await response.text());
}

function start() {
  const ready = python.start();
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    showInputBanner("error", "warning", messageOf(event.reason));
  });
  for (const closer of document.querySelectorAll("[data-closes]")) {
    closer.addEventListener("click", () => closer.closest("dialog")?.close());
  }
  byId("licenses").addEventListener("click", showLicenses);
  byId("download").hidden = !release.folder;
  for (const startPart of [
    ignoreStraySecondClicks,
    startTabs,
    startCrack,
    startCrackScreenshot,
    startCoding,
    startBuild,
    startCompare,
    startScan,
    startPasteRouting,
    startLists,
    startSharing,
    startFileHandling,
  ]) {
    startPart();
  }
  if (release.folder) {
    offerInstalling();
    restoreInput();
    watchForUpdates(release.folder);
    ready.then(() => setTimeout(storeForOffline, OFFLINE_DELAY_MS));
  } else {
    showWorksOffline();
  }
}

if (!document.documentElement.classList.contains("too-old")) start();
