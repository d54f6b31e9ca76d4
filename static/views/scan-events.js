// One page of the timeline's events, under their days.
import { badge, button, el } from "../dom.js";
import { openIn } from "../tabs.js";

/**
 * @param {Py.EventView} event
 * @param {number} index
 * @param {(text: string) => void} filter
 */
function drawEvent(event, index, filter) {
  const { revealed_url: url, revealed_text: link_text, client } = event;
  const showClient = () => filter(`client:${client}`);
  return el(
    `li.event.${event.severity ?? "plain"}`,
    el("span.when", event.time, !event.has_zone && el("span.hint", "no time zone")),
    el(
      "span.who",
      el("strong", event.kind),
      client && button(el("bdi", client), showClient, { name: `Show only ${client}`, look: "link" }),
    ),
    el(
      "span.what",
      event.about && el("bdi.subject-line", event.about),
      event.link && el("code.raw", event.link),
      event.destination && el("span.muted", "→ ", el("code.raw", event.destination)),
      event.moment && el("bdi", event.moment),
      event.severity && el("span", badge(event.severity), " ", event.finding),
      el(
        "span.hint",
        [...event.notes, event.where].flatMap((note, at) => [at > 0 && " · ", el("bdi", note)]),
      ),
    ),
    url &&
      button("Crack", () => openIn("crack", { url, link_text }), { name: `Crack event ${index + 1}`, look: "small" }),
  );
}

/**
 * @param {Py.TimelinePage} page
 * @param {(text: string) => void} filter
 */
export function drawEvents({ events, start }, filter) {
  /** @type {{ day: string, items: HTMLElement[] }[]} */
  const days = [];
  events.forEach((event, at) => {
    if (event.day !== days.at(-1)?.day) days.push({ day: event.day, items: [] });
    days.at(-1)?.items.push(drawEvent(event, start + at, filter));
  });
  return days.map(({ day, items }) => el("div", el("h3", day), el("ol", items)));
}
