// The headers of one email, with its route.
import { el, withAttributes } from "../dom.js";

/**
 * @param {string} name
 * @param {HTMLElement} value
 */
function fact(name, value) {
  return el("div", el("dt", name), value);
}

/** @param {Py.RelayView} relay */
function drawRelay({ sender, address, by, when, is_handover }) {
  const from = [sender && el("bdi", sender), sender && address && " ", address && el("code", address)];
  return el(
    is_handover ? "li.handover" : "li",
    el("p", from, (sender || address) && el("span.muted", " to "), el("bdi", by || "an unnamed server")),
    el("p.hint", is_handover && "Handed over", is_handover && when && " · ", when),
  );
}

/** @param {Py.EmailView} email */
function drawFacts({ headers, authentication, caveat, is_quoted, handover, route, route_summary }) {
  const results = authentication.map(([words, hasFailed]) =>
    el(hasFailed ? "span.badge.warning" : "span.badge", words),
  );
  const servers = el("details", el("summary", route_summary), el("ol.route", route.map(drawRelay)));
  return [
    is_quoted && el("p.quoted", caveat),
    el(
      "dl.facts.headers",
      headers.map(([name, value]) => fact(name, el("dd", el("bdi", value)))),
      !is_quoted && fact("Checks", el("dd.checks", results, el("span.hint", caveat))),
      handover && fact("Handed over by", el("dd.checks", el("bdi", handover[0]), el("span.hint", handover[1]))),
      route.length > 0 && fact("Route", el("dd", servers)),
    ),
  ];
}

/** @param {Py.EmailView[]} emails The first heads the card, whose headline is its subject. */
export function drawEmails([first, ...others]) {
  if (!first) return [];
  const drawOther = (/** @type {Py.EmailView} */ email) =>
    withAttributes(el("div.other-email", el("h3", email.title), drawFacts(email)), {
      role: "group",
      "aria-label": email.title,
    });
  return [
    ...drawFacts({ ...first, headers: first.headers.filter(([name]) => name !== "Subject") }),
    ...others.map(drawOther),
  ];
}
