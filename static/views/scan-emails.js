// The files and emails of a scan: all of them, the worst first, or one that is open.
import { badge, button, cardHead, counted, el, withAttributes } from "../dom.js";
import { copyButton } from "../feedback.js";
import { drawEmails } from "./scan-email-headers.js";

/**
 * @typedef {object} Actions
 * @property {(number: number | null) => void} open
 * @property {() => void} showMore
 * @property {() => unknown} copyReport
 * @property {() => unknown} exportSources
 * @property {(hasWarning: boolean) => HTMLElement} drawExports
 */

/**
 * @param {string[]} items
 * @param {number} more
 */
function some(items, more) {
  return items.join(", ") + (more ? ` and ${more.toLocaleString("en")} more` : "");
}

/** @param {Py.SourceLine} line */
function hasWarning({ severity }) {
  return severity === "warning" || severity === "danger";
}

/** @param {Py.SourceLine} line */
function linksInWords({ links, sites, more_sites, unknown_ends, is_finished }) {
  const count = links ? counted(links, "link") : is_finished ? "No links" : "No links so far";
  const unknown = unknown_ends ? ["; ", unknown_ends, " with an unknown destination"] : [];
  return sites.length ? [count, " to ", el("span.raw.sites", some(sites, more_sites)), ...unknown] : count;
}

/** @param {Py.SourceLine} line */
function unreadInWords({ unread, more_unread, is_finished }) {
  if (!is_finished) return el("p.unread", "Not finished yet.");
  return unread.length > 0 && el("p.unread", "Not read: ", el("bdi", some(unread, more_unread)));
}

/**
 * @param {Py.SourceLine} line
 * @param {Actions} actions
 */
function drawLine(line, actions) {
  const title = line.is_email ? line.subject || "(no subject)" : line.name;
  const opener = button(el("bdi", title), () => actions.open(line.number), { look: "subject" });
  const calm = el("span.hint", line.is_finished ? "Nothing stands out" : "Not known yet");
  const item = el(
    "li",
    el("div", line.severity ? [badge(line.severity), " ", line.title] : calm),
    el(
      "div",
      withAttributes(opener, { "data-source": line.number }),
      line.is_email &&
        el("p.hint", el("bdi", line.sender || "(no sender)"), line.date && [" · ", el("bdi.date", line.date)]),
      line.reported && el("p.hint", el("bdi", line.reported)),
    ),
    el("div", el("p", linksInWords(line)), unreadInWords(line), line.is_email && el("p.hint", el("bdi", line.name))),
  );
  item.addEventListener(
    "click",
    (event) => opener.contains(/** @type {Node} */ (event.target)) || getSelection()?.toString() || opener.click(),
  );
  return item;
}

/**
 * @param {Py.SourcePage} page
 * @param {string} state
 * @param {Actions} actions
 */
function listCard({ total, lines }, state, actions) {
  const more = total - lines.length;
  const section = el(
    "section.card",
    cardHead(`${total.toLocaleString("en")} sources, the worst first`, [
      button("Copy report", actions.copyReport),
      button("Export sources", actions.exportSources),
    ]),
    state && el("p.hint", state),
    el(
      "ol.sources",
      lines.map((line) => drawLine(line, actions)),
    ),
    more > 0 && el("div.toolbar", button("Show more", actions.showMore), el("span.hint", more, " more")),
    actions.drawExports(hasWarning(lines[0])),
  );
  return withAttributes(section, { "aria-label": "Sources" });
}

/** @param {Py.SourceView} view */
function drawParts({ parts, more_parts }) {
  const items = parts.map(({ depth, name, about, sha256 }) => {
    const hash =
      sha256 && el("p.hash", el("code.muted", "SHA-256 ", sha256), copyButton(sha256, `the hash of ${name}`));
    const item = el("li", el("p", el(sha256 ? "bdi" : "bdi.muted", name), " ", el("span.hint", about)), hash);
    item.style.marginLeft = `${Math.min(depth, 8) * 16}px`;
    return withAttributes(item, { "aria-level": depth + 1 });
  });
  const files = parts.filter((part) => part.sha256).length;
  const words = files ? `Parts, with ${counted(files, "attachment")}` : "Parts";
  const details = el(
    "details",
    el("summary", words),
    el("ul.email-parts", items),
    more_parts > 0 && el("p.hint", "And ", more_parts, " more. The export of sources has every hash."),
  );
  // Open where it is short, so that the links below stay near.
  details.toggleAttribute("open", files > 0 && parts.length <= 8);
  return details;
}

/**
 * @param {Py.SourceView} view
 * @param {string} state
 * @param {Actions} actions
 */
function openedCard(view, state, actions) {
  const { line, emails } = view;
  const findings = view.findings.map(({ severity, title, detail, more }) =>
    el(
      "li",
      badge(severity),
      el("span", el("strong", title), ` ${detail} `, more > 0 && el("span.hint", `And ${counted(more, "more link")}.`)),
    ),
  );
  const calm = "Nothing stands out in its sender or links. That says nothing of the pages behind them.";
  const section = el(
    "section.card",
    cardHead(line.is_email ? "Email" : "File", [button("Copy report", actions.copyReport)]),
    el("p.headline.words", el("bdi", line.is_email ? line.subject || "(no subject)" : line.name)),
    el("p", linksInWords(line), line.is_email && el("span.hint", " · in ", el("bdi", line.name))),
    line.reported && el("p.hint", el("bdi", line.reported)),
    state && el("p.hint", state),
    findings.length ? el("ul.findings", findings) : line.is_email && line.is_finished && el("p.hint", calm),
    drawEmails(emails),
    view.parts.length > 0 && drawParts(view),
    actions.drawExports(hasWarning(line)),
  );
  return withAttributes(section, { "aria-label": line.is_email ? "Email" : "File" });
}

/**
 * @param {Py.SourcePage} page
 * @param {string} state In words, unless the scan is complete.
 * @param {Actions} actions
 */
export function drawSources(page, state, actions) {
  if (!page.opened) return page.lines.length ? [listCard(page, state, actions)] : [];
  const back = button(["← All ", page.total, " sources"], () => actions.open(null), { look: "link" });
  return [page.total > 1 && el("div.trail", back), openedCard(page.opened, state, actions)];
}
