// The Destination card, and the offers below it.
import { banner, button, el, prompt, withAttributes } from "../dom.js";
import { drawAdvice, drawCopying, drawCounts } from "./crack-answer.js";

/** @typedef {import("./crack.js").Actions} Actions */

const NO_LINK_HINT =
  "If a button or a word in the message hides a link, hold or right-click it and copy the link. A message can be a scam without one, too.";

export function emptyDestination() {
  return [
    el("h2", "Destination"),
    prompt(
      "Paste a link or a message to see where it really goes.",
      "Email links are unwrapped, tricks are named and values are decoded, all without opening the link.",
    ),
  ];
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
export function drawOffers(view, actions) {
  return view.offers.map((offer) =>
    banner(
      "warning",
      [offer.about, el("code.raw.block", offer.shown)],
      button(offer.is_repair ? "Apply repair" : "Crack it", () =>
        actions.open(offer.revealed, offer.is_repair ? "repaired" : "later link"),
      ),
    ),
  );
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
function drawChain(view, actions) {
  const hops = view.destination.chain.map((hop, index) => {
    const isShown = index === view.hop;
    const label = [el("span.hop-title", hop.title), el("span.hint", hop.detail, isShown && " · shown below")];
    const control = button(label, () => actions.selectHop(index), { look: "hop" });
    return el("li", withAttributes(control, { "aria-pressed": isShown }));
  });
  const isUnknown = view.destination.url === null;
  const end = el("li", el("div.hop.unknown", el("span.hop-title", "Unknown"), el("span.hint", "not in the link")));
  return (
    (hops.length > 1 || isUnknown) && withAttributes(el("ol.chain", hops, isUnknown && end), { "aria-label": "Hops" })
  );
}

/** @param {string} text */
function breakingAtDots(text) {
  return text.split(/(?<=\.)/).flatMap((label, index) => (index ? [el("wbr"), label] : label));
}

/** @param {Py.Explained[]} rows */
function drawExplained(rows) {
  return el(
    "ul",
    rows.map((row) => el("li", el("code.raw", row.text), el("span.hint", " · ", row.meaning))),
  );
}

/**
 * @param {Py.ReportView} view
 * @param {Actions} actions
 */
export function drawDestination(view, actions) {
  const end = view.destination;
  const headline = end.headline.map(([text, matters]) => el(matters ? "strong" : "span", breakingAtDots(text)));
  const where = el(
    "div.where",
    el(end.names_host ? "p.headline.raw" : "p.headline.words", headline),
    el("p", end.sentence),
  );
  const about = el(
    "div.about",
    end.summary && el("p", end.summary),
    [end.place, end.known_site].map((fact) => fact && el("p.place", fact)),
    end.resolution.length > 0 &&
      el(
        "ul.steps",
        end.resolution.map((step) => el("li", step)),
      ),
  );
  const scanAll = view.has_later_links && button("Scan them all", actions.scanAll, { look: "small" });
  return [
    el("div.card-head", el("h2", view.is_value && !view.lacks_link ? "Value" : "Destination"), drawCounts(view)),
    ...view.problems.map((problem) => banner("danger", problem)),
    el("div.answer", where, el("div.advice-list", view.advice.map(drawAdvice)), about),
    view.repairs.length > 0 && el("div.repairs", el("p.hint", view.repairs.join(" ")), scanAll),
    drawChain(view, actions),
    ...end.guesses.map((guess) =>
      el(
        "p.guess",
        el("span.badge.note", "Guess"),
        el("span", "May lead to ", el("code.raw", guess.shown), el("span.hint", " from ", guess.about)),
        button("Crack", () => actions.open(guess.revealed, guess.about), {
          name: `Crack the guess from ${guess.about}`,
          look: "small",
        }),
      ),
    ),
    end.more_guesses > 0 && el("p.hint", "And ", end.more_guesses, " more guesses, which the report as JSON lists."),
    view.lacks_link ? el("p.hint", NO_LINK_HINT) : drawCopying(view, actions),
    end.timeline.length > 0 && el("div", el("h3", "Timeline"), drawExplained(end.timeline)),
    end.more_times > 0 && el("p.hint", "And ", end.more_times, " later times, which the report as JSON lists."),
    end.segments.length > 0 && el("details", el("summary", "Parts of the path"), drawExplained(end.segments)),
  ];
}
