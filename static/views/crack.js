// The Crack view: its input, its trail of opened values, and asking Python.
import { banner, button, byId, el, fill, keepingFocus } from "../dom.js";
import { python } from "../engines.js";
import { announce, copy } from "../feedback.js";
import { live, onTyping } from "../live.js";
import { previewAndCopy } from "../preview.js";
import { openIn, views } from "../tabs.js";
import { cleaningNames } from "./build-names.js";
import { drawCards } from "./crack-cards.js";
import { drawDestination, drawNotes, emptyDestination } from "./crack-destination.js";
import { EXAMPLES } from "./examples.js";

/** @typedef {typeof actions} Actions */

const ROWS = 100;
const box = byId("crack-url");
const base = byId("crack-base");
const fresh = {
  hop: /** @type {number | null} */ (null),
  reveal: false,
  rows: ROWS,
  link_text: "",
  /** @type {Py.SentFinding[]} What the sender of a share link saw. */
  sent: [],
};
let replacesAll = false;
// The other parsers take a moment to load, which the very first answer does not wait for.
let hasAnswered = false;
// A parser was just chosen, so its answer is the news.
let hasChosen = false;
let options = { ...fresh };
/** @type {{ text: string, options: typeof fresh, name: string }[]} Each earlier input as it was shown, with the name of what was opened from it. */
let trail = [];

/**
 * What this browser's own parser makes of a text, as data for Python to compare.
 * @param {string} text
 */
function browserReading(text) {
  if (!URL.canParse(text)) return false;
  const { hostname, port, username, pathname } = new URL(text);
  return { hostname, port, username, pathname };
}

function input() {
  return { text: box.value, base: base.value, link_text: options.link_text };
}

async function ask() {
  if (!box.value) return null;
  const [given, reveal] = [input(), options.reveal];
  const cracked = await python.call("crack", {
    given,
    reveal,
    hop: options.hop,
    rows: options.rows,
    names: cleaningNames(),
  });
  if (!cracked) return null;
  const { report, revealed_to_read: text } = cracked;
  if (!hasAnswered || !text) return { report, readings: null };
  /** @type {Py.Operations["readings"]["args"]} */
  const asked = { given, reveal, hop: report.hop, browser: browserReading(text) };
  const [readings, answer] = await Promise.all([
    python.call("readings", asked),
    python.call("try_filter", { ...asked, ...actions.pair }),
  ]);
  return { report, readings: { ...readings, answer } };
}

/** @param {{ report: Py.ReportView, readings: import("./crack-readings.js").Readings | null } | null} answer */
function draw(answer) {
  const view = answer?.report;
  keepingFocus(byId("crack-output"), () => {
    fill(byId("crack-notes"), view ? drawNotes(view, actions) : []);
    fill(byId("crack-destination"), view ? drawDestination(view, actions) : emptyDestination());
    fill(byId("crack-details"), view ? drawCards(view, answer.readings, actions) : []);
  });
  if (!view) return;
  const note = answer.readings?.browser_note;
  if (note) byId("crack-destination").querySelector(".headline").after(banner("warning", note));
  if (!hasAnswered) {
    hasAnswered = true;
    refresh();
  }
  const [worst] = view.findings;
  const { headline, sentence } = view.destination;
  const findings = worst ? `${view.findings.length} findings. ${worst.severity}: ${worst.title}` : "No findings.";
  const destination = `Destination: ${headline.map(([text]) => text).join("")}. ${sentence}`;
  const tried = hasChosen && answer.readings?.answer;
  hasChosen = false;
  announce(tried ? `${tried.title} ${tried.detail}` : [destination, note, findings].filter(Boolean).join(" "));
}

const refresh = live(byId("crack-output"), ask, draw, (message) => {
  draw(null);
  fill(byId("crack-destination"), el("h2", "Destination"), banner("danger", message));
});

/**
 * @param {typeof trail} steps
 * @param {string} [text]
 * @param {Partial<typeof fresh>} chosen
 */
function show(steps, text, chosen = {}) {
  trail = steps;
  if (text !== undefined) box.value = text;
  options = { ...fresh, ...chosen };
  const crumbs = trail.map((step, index) => {
    const back = () => {
      show(trail.slice(0, index), step.text, step.options);
      box.focus();
    };
    return button(index ? trail[index - 1].name : "← Original link", back, { look: "link" });
  });
  byId("crack-trail").hidden = !trail.length;
  fill(byId("crack-trail"), crumbs, el("strong", trail.at(-1)?.name));
  refresh();
}

/** @param {Partial<typeof fresh>} change */
function adjust(change) {
  Object.assign(options, change);
  refresh();
}

const actions = {
  /** @type {{ components: boolean, parsers?: boolean, filter?: boolean }} Absent until the user has chosen. */
  folds: { components: false },
  pair: { checked_by: "urllib.parse", fetched_by: "URL Standard" },
  choose(/** @type {"checked_by" | "fetched_by"} */ role, /** @type {string} */ parser) {
    actions.pair[role] = parser;
    hasChosen = true;
    refresh();
  },
  open(/** @type {string} */ text, /** @type {string} */ name) {
    show([...trail, { text: box.value, options, name }], text);
    byId("crack-trail").querySelector("button:last-of-type").focus();
    scrollTo(0, 0);
  },
  selectHop: (/** @type {number} */ hop) => adjust({ hop, rows: ROWS }),
  isRevealed: () => options.reveal,
  sent: () => options.sent,
  scanAll: () => openIn("scan", { text: box.value }),
  copyReport() {
    const given = input();
    return previewAndCopy(
      "The report as it will go",
      (keep) => python.call("ticket", { given, keep }),
      ({ text }) => text,
    );
  },
  toggleReveal: () => adjust({ reveal: !options.reveal }),
  showMore: () => adjust({ rows: options.rows + 4 * ROWS }),
  copy: (/** @type {Py.Operations["copy_text"]["args"]["what"]} */ what) =>
    copy(python.call("copy_text", { what, given: input(), names: cleaningNames() })),
  async edit() {
    openIn("build", { url: await python.call("copy_text", { what: "link", given: input(), hop: options.hop ?? -1 }) });
  },
};

/** @param {boolean} isOpen */
function showBase(isOpen) {
  byId("crack-base-field").hidden = !isOpen;
  byId("crack-base-toggle").setAttribute("aria-expanded", String(isOpen));
  fill(byId("crack-base-toggle"), isOpen ? "Remove the base" : "Resolve against a base…");
  if (!isOpen) base.value = "";
}

export function startCrack() {
  box.addEventListener("beforeinput", () => {
    replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
  });
  onTyping(box, (event) => {
    // Enter asks again about the same link. A change within it keeps the trail; a new link starts afresh.
    if (event.type !== "input") return refresh();
    const isPasted = event instanceof InputEvent && ["insertFromPaste", "insertFromDrop"].includes(event.inputType);
    show(box.value && !replacesAll && !isPasted ? trail : []);
  });
  onTyping(base, refresh);
  byId("crack-base-toggle").addEventListener("click", () => {
    showBase(byId("crack-base-field").hidden);
    base.focus();
    refresh();
  });
  const examples = Object.entries(EXAMPLES).map(([name, url]) => button(name, () => show([], url), { look: "link" }));
  byId("crack-examples").append(...examples);
  for (const event of ["lists-changed", "cleaning-names-changed"]) addEventListener(event, refresh);
  views.set("crack", {
    save: () => ({ url: box.value, base: base.value, link_text: options.link_text }),
    load(fields) {
      base.value = String(fields.base ?? "");
      showBase(Boolean(fields.base));
      show([], String(fields.url ?? ""), { link_text: String(fields.link_text ?? ""), sent: fields.sent ?? [] });
    },
  });
  draw(null);
  refresh();
}
