// The card of the parsers' readings.
import { card, el } from "../dom.js";
import { lighting } from "./anatomy.js";

/** @param {Py.ReadingsView} readings */
export function readingsCard({ rows, spans, consequence }) {
  const agree = rows.length === 1;
  const items = rows.map((row) =>
    el(
      "li",
      el("span.parsers", agree && el("strong", "All agree: "), row.parsers.join(", ")),
      el(
        "span",
        row.host === null ? !row.refuses && el("span.hint", "no host ") : el("code.raw", row.host),
        " ",
        row.refuses ? el("span.badge.note", "refuses it") : row.difference && el("span.badge.warning", row.difference),
        row.extras && el("code.raw.quiet.block", row.extras),
      ),
    ),
  );
  const list = el("ul.readings", items);
  if (consequence) list.tabIndex = 0;
  return card("Host, as each parser reads it", lighting(list, spans), consequence && el("p.hint", consequence));
}
