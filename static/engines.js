// The page's two Pythons. Scan has its own, so that the other views answer while it works.
import { button, byId } from "./dom.js";
import { Engine } from "./engine.js";
import { hideBanner, showBanner } from "./feedback.js";
import { setStatus, showReady } from "./status.js";

/**
 * @param {string} who
 * @param {string} cause
 * @param {() => void} retry
 */
function offerRetry(who, cause, retry) {
  const again = button("Retry", () => {
    hideBanner(who);
    retry();
  });
  showBanner(who, "danger", `${who} could not start: ${cause}. What you typed is kept.`, again);
}

export const python = new Engine({
  onProgress(fraction) {
    setStatus("starting", fraction < 1 ? "Loading Python. You can type already." : "Starting. You can type already.");
    byId("loading").value = fraction * 0.85;
  },
  onReady: showReady,
  onFailedStart(cause, retry) {
    setStatus("failed", "Python did not start.");
    offerRetry("Python", cause, retry);
  },
  onCrash: (cause) =>
    showBanner("crash", "warning", `Python stopped (${cause}) and was restarted. Your input is kept.`),
});

export const scanner = new Engine({
  scans: true,
  onFailedStart: (cause, retry) => offerRetry("The scanner", cause, retry),
  onCrash: (cause) =>
    showBanner("crash", "warning", `The scanner stopped (${cause}) and was restarted. Your input is kept.`),
});
