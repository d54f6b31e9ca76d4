// The Crack view: its input, its trail of opened values, and asking Python.
import { banner, button, byId, counted, el, fill, keepingFocus } from "../dom.js";
import { python } from "../engines.js";
import { announce, copy } from "../feedback.js";
import { pushEntry, rewindTo } from "../history.js";
import { live, onTyping, watchForNewText } from "../live.js";
import { previewAndCopy } from "../preview.js";
import { openIn, views } from "../tabs.js";
import { cleaningNames } from "./build-names.js";
import { drawCards } from "./crack-cards.js";
import { drawDestination, drawOffers, emptyDestination } from "./crack-destination.js";
import { EXAMPLES } from "./examples.js";

/** @typedef {typeof actions} Actions */
/** @typedef {{ trail: typeof trail, options: typeof fresh, unfolded: string[], text: string, base: string }} Place */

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
  // The base is the link that held this value, not one that the user gave, and so ends with the value.
  isBaseLent: false,
  // The base was given for an earlier text, and stays only if this one needs a base too.
  isBaseLeftOver: false,
};
// The other parsers take a moment to load, which the very first answer does not wait for.
let hasAnswered = false;
// A parser was just chosen, so its answer is the news.
let hasChosen = false;
/** @type {{ checked_by?: string, fetched_by?: string }} The user's filter, which outlasts the link. */
let pair = {};
let options = { ...fresh };
/** @type {{ entry: import("../history.js").Entry, left: Place, name: string }[]} Each earlier input's place in the history, with the name of what was opened from it. */
let trail = [];
/** @type {string[]} The lists in the trees that the user has unfolded. */
let unfolded = [];
// The base has been used for a text. One that was typed first is meant for whatever comes.
let hasBaseServed = false;
// The hop that the cards show.
let shownHop = 0;

/** @returns {Place} */
function place() {
  return { trail, options, unfolded, text: box.value, base: base.value };
}

/** @param {Place} earlier */
function returnTo(earlier) {
  setBase(earlier.base);
  show(earlier.trail, earlier.text, earlier.options);
  unfolded = earlier.unfolded;
}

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

async function dropLeftOverBase() {
  const asked = options;
  if (!asked.isBaseLeftOver) return;
  const isNeeded = await python.call("needs_base", { text: box.value });
  if (asked !== options || !asked.isBaseLeftOver) return;
  asked.isBaseLeftOver = false;
  if (!isNeeded) setBase("");
}

async function ask() {
  if (!box.value) return null;
  await dropLeftOverBase();
  hasBaseServed = true;
  const [given, reveal] = [input(), options.reveal];
  const cracked = await python.call("crack", {
    given,
    reveal,
    hop: options.hop,
    rows: options.rows,
    sent: options.sent,
    names: cleaningNames(),
  });
  if (!cracked) return null;
  const { report, revealed_to_read: text } = cracked;
  if (!hasAnswered || !text) return { report, readings: null };
  /** @type {Py.Operations["readings"]["args"]} */
  const asked = { given, reveal, hop: report.hop, browser: browserReading(text) };
  const [readings, answer] = await Promise.all([
    python.call("readings", asked),
    python.call("try_filter", { given, reveal, browser: browserReading(cracked.revealed_to_filter), ...pair }),
  ]);
  return { report, readings: { ...readings, answer } };
}

/** @param {{ report: Py.ReportView, readings: import("./crack-readings.js").Readings | null } | null} answer */
function draw(answer) {
  const view = answer?.report;
  box.classList.toggle("has-words", /\S \S/.test(box.value));
  keepingFocus(byId("crack-output"), () => {
    fill(byId("crack-offers"), view ? drawOffers(view, actions) : []);
    fill(byId("crack-destination"), view ? drawDestination(view, actions) : emptyDestination());
    fill(byId("crack-details"), view ? drawCards(view, answer.readings, actions) : []);
  });
  if (!view) return;
  shownHop = view.hop;
  const note = answer.readings?.browser_note;
  if (note) byId("crack-destination").querySelector(".headline").after(banner("warning", note));
  if (!hasAnswered) {
    hasAnswered = true;
    refresh();
  }
  const { headline, sentence } = view.destination;
  const advice = view.advice.map(
    ({ severity, title, action }) => `${severity ? `${severity}: ` : ""}${title} ${action}`,
  );
  const findings = [...advice, `${counted(view.findings.length, "finding")}.`].join(" ");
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
  unfolded = [];
  const crumbs = trail.map((step, index) => {
    const back = () => {
      rewindTo(step.entry, place());
      returnTo(step.left);
      box.focus();
    };
    return button(index ? trail[index - 1].name : "← Original link", back, { look: "link" });
  });
  byId("crack-trail").hidden = !trail.length;
  fill(byId("crack-trail"), crumbs, el("strong", trail.at(-1)?.name));
  refresh();
}

/** @param {string} [text] Another input altogether; by default what is in the box. */
function startAfresh(text) {
  if (options.isBaseLent || text !== undefined) setBase("");
  show([], text, { isBaseLeftOver: Boolean(base.value) && hasBaseServed });
}

/** @param {Partial<typeof fresh>} change */
function adjust(change) {
  Object.assign(options, change);
  refresh();
}

const actions = {
  choose(/** @type {typeof pair} */ chosen) {
    pair = chosen;
    hasChosen = true;
    refresh();
  },
  open(/** @type {string} */ text, /** @type {string} */ name, lentBase = "") {
    const left = place();
    const steps = [...trail, { entry: pushEntry("crack", left), left, name }];
    if (lentBase || options.isBaseLent) setBase(lentBase);
    show(steps, text, { isBaseLent: Boolean(lentBase) });
    byId("crack-trail").querySelector("button:last-of-type").focus();
    scrollTo(0, 0);
  },
  async openValue(/** @type {string} */ text, /** @type {string} */ name, /** @type {string[]} */ holders) {
    const given = input();
    const opened = await python.call("open_value", { given, hop: shownHop, text, holders });
    // The second click of a double click asks again, and a token's own line is what is open already.
    if (box.value === given.text && opened.text !== given.text) actions.open(opened.text, name, opened.base);
  },
  unfolded: () => unfolded,
  selectHop(/** @type {number} */ hop) {
    unfolded = [];
    adjust({ hop, rows: ROWS });
  },
  isRevealed: () => options.reveal,
  scanAll: () => openIn("scan", { text: box.value }),
  copyReport() {
    const given = input();
    return previewAndCopy(
      "The report as it will go",
      (keep) => python.call("ticket", { given, keep, sent: options.sent }),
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

/** @param {string} text */
function setBase(text) {
  base.value = text;
  showBase(Boolean(text));
}

export function startCrack() {
  const isNewText = watchForNewText(box);
  onTyping(box, (event) => {
    // Enter asks again about the same link. A change within it keeps the trail; a new link starts afresh.
    if (event.type !== "input") return refresh();
    // A phone's keyboard would cover the answer.
    const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (isPasted && matchMedia("(pointer: coarse)").matches) box.blur();
    if (isNewText(event)) return startAfresh();
    show(trail, undefined, { isBaseLent: options.isBaseLent, isBaseLeftOver: options.isBaseLeftOver });
  });
  onTyping(base, () => {
    hasBaseServed = false;
    adjust({ isBaseLent: false, isBaseLeftOver: false });
  });
  byId("crack-base-toggle").addEventListener("click", () => {
    showBase(byId("crack-base-field").hidden);
    base.focus();
    refresh();
  });
  const examples = Object.entries(EXAMPLES).map(([name, url]) =>
    button(name, () => startAfresh(url), { look: "link" }),
  );
  byId("crack-clear").addEventListener("click", () => {
    startAfresh("");
    box.focus();
  });
  byId("crack-examples").append(...examples);
  for (const event of ["lists-changed", "cleaning-names-changed"]) addEventListener(event, refresh);
  views.set("crack", {
    save: () => ({
      url: box.value,
      base: base.value,
      link_text: options.link_text,
      hop: options.hop === null ? "" : String(options.hop + 1),
      ...pair,
    }),
    place,
    returnTo,
    load(fields) {
      setBase(String(fields.base ?? ""));
      const { url = "", link_text = "", sent = [], checked_by, fetched_by } = fields;
      if (checked_by) pair = { checked_by, fetched_by };
      const hop = /^[1-9]\d{0,2}$/.test(fields.hop) ? Number(fields.hop) - 1 : null;
      show([], String(url), { link_text: String(link_text), sent, hop });
    },
  });
  draw(null);
  refresh();
}
