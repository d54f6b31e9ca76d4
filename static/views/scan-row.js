// One row of the table of links, and what it opens to.
import { badge, button, el, withAttributes } from "../dom.js";
import { openIn } from "../tabs.js";

/**
 * @param {string} look
 * @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} children
 */
function cell(look, ...children) {
  return withAttributes(el(`div.${look}`, ...children), { role: "cell" });
}

/**
 * @param {Py.PageRow} row
 * @param {number} index
 * @param {boolean} isOpen
 * @param {() => void} toggle
 */
export function drawRow(row, index, isOpen, toggle) {
  const crack = button("Crack", () => openIn("crack", { url: row.revealed_url, link_text: row.revealed_text }), {
    name: `Crack link ${index + 1}`,
    look: "small",
  });
  const opener = button("", toggle, { name: `Details of link ${index + 1}`, look: "tiny.chevron" });
  const [who, when] = row.visits ?? [];
  // Who and when together fill the cell of the place.
  const allNotes = [...row.notes, row.about, who && when && row.where];
  const notes = row.link ? allNotes.filter(Boolean).join(" · ") : row.detail;
  const visits = (who || when) && [el("bdi", who || row.where), el("span.muted", when || row.where)];
  const element = el(
    row.group_size ? "div.line.starts-group" : "div.line",
    cell("finding", row.severity ? el("span.two-lines", badge(row.severity), " ", row.title) : el("span.hint", "none")),
    cell("link", el("code.raw", row.link), el("span.hint", row.role && el("span.role", row.role), notes)),
    cell(
      "domain",
      el(
        "span",
        el("strong.raw", row.domain),
        row.group_size ? el("span.hint", " · ", row.group_size, " distinct") : null,
      ),
      el("code.raw.muted", row.destination),
    ),
    cell("found", visits || el("bdi.two-lines.muted", row.where)),
    cell("count", row.count),
    cell("buttons", row.link && [crack, withAttributes(opener, { "aria-expanded": isOpen })]),
  );
  element.title = [row.link, row.where, row.seen, row.clients, notes].filter(Boolean).join("\n");
  element.addEventListener("click", ({ target, detail }) => {
    const isOnButton = target instanceof Element && target.closest("button");
    if (row.link && !isOnButton && detail === 1 && !getSelection()?.toString()) toggle();
  });
  element.addEventListener("dblclick", ({ target }) => row.link && target !== opener && crack.click());
  return withAttributes(element, { role: "row", "aria-rowindex": index + 2 });
}

/**
 * @param {Py.RowDetail} detail
 * @param {(number: number) => void} openSource
 */
export function drawDetail(detail, openSource) {
  const { link, destination: end, findings, texts, where, sources, more_sources } = detail;
  const text = (/** @type {string} */ words) => (words ? [el("bdi", words)] : []);
  const fact = (/** @type {string} */ name, /** @type {HTMLElement[]} */ ...values) =>
    values.length > 0 && el("div", el("dt", name), el("dd", values));
  const hops = end.chain.map((hop) =>
    el("li", el("div.hop", el("span.hop-title", hop.title), el("span.hint", hop.detail))),
  );
  const facts = el(
    "dl.facts",
    fact("Link", el("code.raw", link)),
    fact("What it is", ...text(detail.about)),
    fact("Shown as", ...texts.flatMap(text)),
    fact("Chain", ...(hops.length > 1 ? [el("ol.chain", hops)] : [])),
    fact(
      "Destination",
      ...(end.url && end.url !== link ? [el("code.raw", end.url)] : []),
      el("span", end.sentence, " ", end.place, " ", end.known_site),
    ),
    fact(
      "May lead to",
      ...end.guesses.map((guess) => el("span", el("code.raw", guess.shown), el("span.hint", " from ", guess.about))),
      ...(end.more_guesses ? [el("span.hint", "And ", end.more_guesses, " more.")] : []),
    ),
    fact(
      "Findings",
      ...findings.map(({ severity, title, detail }) =>
        el("span", badge(severity), " ", el("strong", title), ` ${detail}`),
      ),
    ),
    fact("Seen", ...text(detail.seen)),
    fact("Clients", ...text(detail.clients)),
    fact("Place", el("bdi", where)),
    fact(
      "Held by",
      ...sources.map(([name, number]) => button(el("bdi", name), () => openSource(number), { look: "link" })),
      ...(more_sources ? [el("span.hint", "And ", more_sources, " more, which the exports list.")] : []),
    ),
  );
  return withAttributes(el("div.detail", cell("whole", facts)), { role: "row" });
}
