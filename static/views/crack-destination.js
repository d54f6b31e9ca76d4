// The Destination card, and the notes on repairs above it.
import { banner, button, cardHead, el, prompt, withAttributes } from "../dom.js";

/** @typedef {import("../dom.js").Data} Data */
/** @typedef {import("./crack.js").Actions} Actions */

export function emptyDestination() {
  return [
    el("h2", "Destination"),
    prompt(
      "Paste a link to see where it really goes.",
      "Mail wrappers are peeled off, tricks are named and values are decoded, all without opening the link.",
    ),
  ];
}

/**
 * @param {Data} view
 * @param {Actions} actions
 */
export function drawNotes(view, actions) {
  return [
    ...view.problems.map((/** @type {string} */ problem) => banner("danger", problem)),
    view.repairs.length > 0 && banner("note", view.repairs.join(" ")),
    ...view.offers.map((/** @type {Data} */ offer) =>
      banner(
        "warning",
        [offer.message, el("code.raw.block", offer.shown)],
        button("Apply repair", () => actions.open(offer.text, "repaired")),
      ),
    ),
  ];
}

/**
 * @param {Data} view
 * @param {Actions} actions
 */
function drawChain(view, actions) {
  const hops = view.chain.map((/** @type {Data} */ hop, /** @type {number} */ index) => {
    const isShown = index === view.hop;
    const label = [el("span.hop-title", hop.title), el("span.hint", hop.detail, isShown && " · shown below")];
    const control = button(label, () => actions.selectHop(index), { look: "hop" });
    return el("li", withAttributes(control, { "aria-pressed": isShown }));
  });
  const isUnknown = view.destination === null;
  const end = el("li", el("div.hop.unknown", el("span.hop-title", "Unknown"), el("span.hint", "not in the link")));
  return (
    (hops.length > 1 || isUnknown) && withAttributes(el("ol.chain", hops, isUnknown && end), { "aria-label": "Hops" })
  );
}

/**
 * @param {Data} view
 * @param {Actions} actions
 */
export function drawDestination(view, actions) {
  const headline = view.headline.map((/** @type {Data} */ [text, matters]) => el(matters ? "strong" : "span", text));
  const trackers = view.trackers.map((/** @type {Data} */ [name, why]) => `${name} (${why})`).join(", ");
  return [
    cardHead("Destination", [
      button("Copy", () => actions.copy("destination")),
      button("Copy defanged", () => actions.copy("defanged")),
      trackers && button("Copy clean link", () => actions.copy("clean")),
      button("Copy report", () => actions.copy("report")),
      button("Edit", actions.edit),
    ]),
    el(view.names_host ? "p.headline.raw" : "p.headline.words", headline),
    el("p", view.sentence),
    view.shows_destination && el("p", el("code.raw.quiet", view.destination)),
    view.resolution.length > 0 &&
      el(
        "ul.steps",
        view.resolution.map((/** @type {string} */ step) => el("li", step)),
      ),
    trackers && el("p.hint", `The clean link leaves out ${trackers}.`),
    drawChain(view, actions),
    ...view.guesses.map((/** @type {Data} */ guess) =>
      el(
        "p.guess",
        el("span.badge.note", "Guess"),
        el("span", "May redirect to ", el("code.raw", guess.shown)),
        button("Crack", () => actions.open(guess.url, guess.via), {
          name: `Crack the guess from ${guess.via}`,
          look: "small",
        }),
      ),
    ),
  ];
}
