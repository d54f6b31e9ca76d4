// The line at the top that says whether Python is ready, and whether the page works offline.
import { byId, fill } from "./dom.js";

let worksOffline = false;

/**
 * @param {"starting" | "ready" | "failed"} state
 * @param {string} text
 */
export function setStatus(state, text) {
  byId("status").dataset.state = state;
  fill(byId("status-text"), text);
}

export function showReady() {
  setStatus("ready", `${worksOffline ? "Works offline. " : ""}Nothing you paste leaves this page.`);
}

export function showWorksOffline() {
  worksOffline = true;
  if (byId("status").dataset.state === "ready") showReady();
}
