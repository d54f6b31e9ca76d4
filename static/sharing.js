// Share links. The state goes into a fragment only on request, and leaves the address bar at once.
import { release } from "./assets.js";
import { badge, byId, el } from "./dom.js";
import { python } from "./engines.js";
import { hideBanner } from "./feedback.js";
import { showInputBanner } from "./input-banners.js";
import { previewAndCopy } from "./preview.js";
import { currentView, loadView, views } from "./tabs.js";

// The address of the single file is a path on this computer, which is nobody else's business.
const SINGLE_FILE = "urlcrack.html";
const PASTED_SHARE = /^\s*urlcrack\.html(#v\d+\.[\w-]+)\s*$/;

function copyShareLink() {
  const view = currentView();
  const { files, ...fields } = views.get(view)?.save() ?? {};
  const isHosted = release.folder && location.protocol !== "file:";
  const notes = [
    isHosted ? "" : "Its reader pastes it into the Crack view of any urlcrack.",
    files?.length ? "Files are not part of it." : "",
  ];
  const address = isHosted ? location.origin + location.pathname : SINGLE_FILE;
  const make = async (/** @type {number[]} */ keep) => {
    const made = await python.call("share_link", { view, fields, keep });
    return { ...made, text: [made.text, ...notes.filter(Boolean)].join("\n\n") };
  };
  return previewAndCopy("What the share link holds", make, ({ fragment }) => `${address}#${fragment}`);
}

/** @param {string} fragment */
async function openShare(fragment) {
  const { view, fields, masked, findings } = await python.call("open_share", { fragment });
  hideBanner("share");
  await loadView(view, { ...fields, files: [], sent: findings });
  // Crack lists the sender's findings among its own.
  const seen =
    view === "crack"
      ? []
      : findings.map((each) => el("span.block", badge(each.severity), ` ${each.title} ${each.detail}`));
  const words = [
    masked.length > 0 && `The sender masked ${masked.join("; ")}. `,
    seen.length > 0 && "The sender also saw:",
  ].filter(Boolean);
  if (words.length) showInputBanner("share", "note", [...words, ...seen]);
}

function openAddressBar() {
  const fragment = location.hash;
  if (!fragment) return;
  history.replaceState(null, "", location.pathname + location.search);
  return openShare(fragment);
}

export function startSharing() {
  byId("share").addEventListener("click", copyShareLink);
  byId("crack-url").addEventListener("input", () => {
    const pasted = PASTED_SHARE.exec(byId("crack-url").value);
    if (pasted) openShare(pasted[1]);
  });
  addEventListener("hashchange", openAddressBar);
  openAddressBar();
}
