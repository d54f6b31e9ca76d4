// The timeline of a scan: the chart, the range that is picked on it, and the switch between links and events.
import { banner, byId, counted, fill, keepingFocus } from "../dom.js";
import { scanner } from "../engines.js";
import { announce } from "../feedback.js";
import { Chart } from "./scan-chart.js";
import { drawEvents } from "./scan-events.js";

/** @typedef {import("./scan-chart.js").Range} Range */

const EVENTS_A_PAGE = 50;
const list = byId("scan-event-list");
/** @type {Range | null} */
let range = null;
/** @type {Range | null} What the chart spans, if not everything. */
let zoom = null;
let showsEvents = false;
let start = 0;
let asked = "";
let drawn = "";
/** @type {{ changed: () => void, filter: (text: string) => void }} */
let results;

/**
 * @param {Range | null} picked
 * @param {Range | null} spanned
 */
function setRange(picked, spanned) {
  [range, zoom] = [picked, spanned];
  results.changed();
}

const chart = new Chart(byId("scan-plot"), byId("scan-plot-readout"), {
  pick: (picked) => setRange(picked, zoom),
  zoom: () => setRange(range, range),
  reset: () => setRange(null, null),
});

export const wantedRange = () => ({ since: range?.[0] ?? null, until: range?.[1] ?? null });

export function resetTimeline() {
  [range, zoom, showsEvents] = [null, null, false];
}

/**
 * Another filter or range starts at the first event.
 * @param {Py.WantedRows} wanted
 */
export function fetchTimeline(wanted) {
  if (asked !== JSON.stringify(wanted)) start = 0;
  asked = JSON.stringify(wanted);
  const bars = Chart.barsFor(byId("scan").clientWidth - 42);
  return scanner.call("scan_timeline", { wanted, zoom, bars, start, count: showsEvents ? EVENTS_A_PAGE : 0 });
}

/** @param {Py.TimelinePage} page */
function showEvents(page) {
  const { total, events } = page;
  if (drawn !== JSON.stringify([page.start, events])) {
    keepingFocus(list, () => fill(list, drawEvents(page, results.filter)));
    list.scrollTop = 0;
  }
  drawn = JSON.stringify([page.start, events]);
  const end = page.start + events.length;
  const part = events.length < total && [page.start + 1, " to ", end, " of "];
  fill(byId("scan-event-count"), total ? [...(part || []), counted(total, "event"), ", in UTC."] : "No event matches.");
  byId("scan-event-pages").hidden = !part;
  byId("scan-earlier").setAttribute("aria-disabled", page.start === 0);
  byId("scan-later").setAttribute("aria-disabled", end === total);
}

/**
 * @param {Py.TimelinePage} page
 * @returns {boolean} Whether the events stand in the place of the links.
 */
export function drawTimeline(page) {
  const hasChart = page.chart !== null && (page.has_history || showsEvents || range !== null);
  byId("scan-chart").hidden = !hasChart;
  if (page.chart) chart.draw(page.chart, range && range !== zoom ? range : null);
  byId("scan-switch").hidden = !(page.chart || showsEvents || range);
  byId("scan-show-links").setAttribute("aria-pressed", !showsEvents);
  byId("scan-show-events").setAttribute("aria-pressed", showsEvents);
  if (page.picked && page.picked !== byId("scan-range-words").textContent) {
    announce(`${page.picked}: ${counted(page.total, "event")}.`);
  }
  byId("scan-range").hidden = !range;
  byId("scan-range-hint").hidden = !hasChart || range !== null;
  byId("scan-zoom").hidden = !hasChart || range === zoom;
  fill(byId("scan-range-words"), page.picked);
  fill(byId("scan-timeline-notes"), showsEvents || range ? page.notes.map((note) => banner("note", note)) : []);
  for (const element of byId("scan-results").querySelectorAll("[data-only]")) {
    element.hidden = (element.dataset.only === "events") !== showsEvents;
  }
  if (showsEvents) showEvents(page);
  return showsEvents;
}

/** @param {typeof results} actions */
export function startTimeline(actions) {
  results = actions;
  const on = (/** @type {string} */ id, /** @type {() => void} */ change) =>
    byId(id).addEventListener("click", () => {
      if (byId(id).getAttribute("aria-disabled") === "true") return;
      change();
      results.changed();
    });
  on("scan-show-links", () => (showsEvents = false));
  on("scan-show-events", () => (showsEvents = true));
  on("scan-earlier", () => (start = Math.max(0, start - EVENTS_A_PAGE)));
  on("scan-later", () => (start += EVENTS_A_PAGE));
  // These two buttons hide themselves, so the keyboard needs somewhere to go.
  on("scan-zoom", () => {
    zoom = range;
    byId("scan-plot").focus();
  });
  on("scan-all-times", () => {
    [range, zoom] = [null, null];
    byId(showsEvents ? "scan-show-events" : "scan-show-links").focus();
  });
}
