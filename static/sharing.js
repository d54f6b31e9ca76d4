// Share links. The state goes into a fragment only on request, and leaves the address bar at once.
import { button, byId } from "./dom.js";
import { python } from "./engines.js";
import { copy, hideBanner, showBanner } from "./feedback.js";
import { currentView, openIn, views } from "./tabs.js";

/** @param {boolean} keepSecrets */
async function copyShareLink(keepSecrets) {
  hideBanner("share");
  const view = currentView();
  const { files, ...fields } = views.get(view)?.save() ?? {};
  const { fragment, left_out } = await python.call("share_link", { view, fields, keep_secrets: keepSecrets });
  await copy(`${location.href.split("#")[0]}#${fragment}`);
  if (left_out) {
    const withSecrets = button("Copy with secrets", () => copyShareLink(true));
    showBanner("share", "note", "Passwords and tokens were left out of the share link.", withSecrets);
    byId("banners").scrollIntoView({ block: "nearest" });
  } else if (files?.length) {
    showBanner("share", "note", "Files are not part of a share link.");
  }
}

async function openShareLink() {
  const fragment = location.hash;
  if (!fragment) return;
  history.replaceState(null, "", location.pathname + location.search);
  const { view, fields } = await python.call("open_share", { fragment });
  openIn(view, { ...fields, files: [] });
}

export function startSharing() {
  byId("share").addEventListener("click", () => copyShareLink(false));
  // The offer is about the link that was copied, and ends with it.
  for (const type of ["input", "click"]) {
    for (const part of document.querySelectorAll("[role=tabpanel], [role=tablist]")) {
      part.addEventListener(type, () => hideBanner("share"));
    }
  }
  addEventListener("hashchange", openShareLink);
  openShareLink();
}
