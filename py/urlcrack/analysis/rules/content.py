"""Findings on what a link's values hold."""

import re
import time
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.unwrapping import Certainty, shape_of
from urlcrack.analysis.link.values import Value
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context, Hit, sentence
from urlcrack.analysis.secrets.links import sure_secrets
from urlcrack.analysis.secrets.secret import SecretKind
from urlcrack.analysis.signing.detection import signature_of
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.lures import UNSUBSCRIBING
from urlcrack.catalog.sites import SITES, sites_at
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed
from urlcrack.text import limits
from urlcrack.text.spans import Span, overlaps
from urlcrack.text.times import time_text

_MAILING_ANYWHERE = [site for site in SITES if site.mailed_shape]
_EXPIRY_KEYS = frozenset({"exp", "expires", "expiry", "expiration", "expires_at", "notonorafter"})
_START_KEYS = frozenset({"nbf", "iat", "notbefore"})
_START_FIELDS = ("st", "skt", "policy", "x-amz-date", "x-goog-date", "x-oss-date")
# Clocks differ by this many seconds without anybody's fault.
_LEEWAY = 60


def secret_in_url(hop: Hop, context: Context) -> Iterator[Hit]:
    link = hop.link
    # A wrapper's payload is the next hop, which is looked at on its own.
    secrets = sure_secrets(hop) if hop.is_last else ()
    seen: list[Span] = []
    # The rule `credentials` speaks of this one.
    password = secrets and (link.spilled_password.span if link.spilled_password else link.reference.span("password"))
    for kind, place, span, _ in secrets:
        if len(seen) > limits.FINDINGS_PER_RULE:
            break
        if kind is SecretKind.UNREAD or any(overlaps(span, other) for other in seen):
            continue
        seen.append(span)
        is_plain = _travels_plain(link) and link.text.find("#", 0, span[0]) < 0
        if link.form is Form.VALUE:
            nodes = (node for value in hop.values for node in value.node.walk() if node.kind is NodeKind.TOKEN)
            what = next((f"a {node.label}" for node in nodes), f"a {kind}")
            yield Hit(NOTE, f"The value holds a secret: {what}.", "It may work for anyone who has it.", [span])
        elif kind is SecretKind.SIGNATURE:
            yield Hit(
                WARNING if is_plain else NOTE, "The link is signed.", "It may work for anyone who has it.", [span]
            )
        elif kind is SecretKind.TOKEN and re.search(UNSUBSCRIBING, link.text):
            yield Hit(
                NOTE,
                f"{sentence(place)} holds a token.",
                "Links for unsubscribing need one to know the reader.",
                [span],
            )
        elif not is_plain and (service := _mailer_of(link, span)):
            detail = (
                f"{service} puts such a key into the links that it hands out. It may work for anyone who has the link."
            )
            yield Hit(NOTE, f"{sentence(place)} holds a key to this page.", detail, [span])
        elif span != password:
            what = "a password" if kind is SecretKind.PASSWORD else "a token or key"
            risk = "It travels unencrypted, so anyone on the way can take it" if is_plain else "Links end up in logs"
            yield Hit(DANGER if is_plain else WARNING, f"{sentence(place)} holds {what}.", f"{risk}.", [span])


def _mailer_of(link: Parsed, span: Span) -> str | None:
    """The service whose own links have this secret."""
    for site in sites_at(link.host) if link.host else ():
        if any(each.value_span == span and each.key.lower() in site.mailed_keys.split() for each in link.params):
            return site.name
    for site in _MAILING_ANYWHERE:
        if (match := re.search(site.mailed_shape, link.text)) and match.span(1) == span:
            return site.name
    return None


def _travels_plain(link: Parsed) -> bool:
    is_local = link.host is not None and link.host.scope == "loopback"
    return link.scheme in ("http", "ws") and not link.scheme_is_assumed and not is_local


def _moments(value: Value, names: frozenset[str]) -> list[float]:
    """The times that stand in a value under one of these names."""
    named = [(value.key, (value.node,)), *((node.name, node.children) for node in value.node.walk())]
    return [moment for name, nodes in named if name and nodes and name.lower() in names and (moment := nodes[0].moment)]


def _holds_token(value: Value) -> bool:
    return any(node.kind is NodeKind.TOKEN or node.label == "SAML Assertion" for node in value.node.walk())


def expired(hop: Hop, context: Context) -> Iterator[Hit]:
    link, now = hop.link, time.time()
    signature = signature_of(link) if link.params else None
    if signature and signature.expires is not None:
        if signature.expires < now:
            spans = [
                each.span
                for each in link.params
                if each.key.lower().endswith(("expires", "policy")) or each.key == "se"
            ]
            yield Hit(
                WARNING, "The link has expired.", f"Its signature held until {time_text(signature.expires)}.", spans
            )
        return
    for value in hop.values if hop.is_last else ():
        if past := [moment for moment in _moments(value, _EXPIRY_KEYS) if moment < now]:
            # A token under a layer of encoding is often a tracker's, which nobody checks.
            is_token = value.node.kind is NodeKind.TOKEN or (link.form is Form.VALUE and _holds_token(value))
            what, severity = ("token", WARNING) if is_token else ("value" if link.form is Form.VALUE else "link", NOTE)
            yield Hit(
                severity,
                f"The {what} has expired.",
                f"{sentence(value.label)} held until {time_text(min(past))}.",
                [value.span],
            )


def not_yet_valid(hop: Hop, context: Context) -> Iterator[Hit]:
    link, soon = hop.link, time.time() + _LEEWAY
    cause = "The signer's clock may be ahead, or a local time may have been given as UTC."
    signature = signature_of(link) if link.params else None
    if signature and signature.starts and signature.starts > soon:
        spans = [each.span for each in link.params if each.key.lower() in _START_FIELDS]
        detail = f"Its signature holds from {time_text(signature.starts)}. {cause}"
        yield Hit(WARNING, "The link is not valid yet.", detail, spans)
    for value in hop.values if hop.is_last else ():
        if _holds_token(value) and (start := max(_moments(value, _START_KEYS), default=0)) > soon:
            detail = f"{sentence(value.label)} holds from {time_text(start)}. {cause}"
            yield Hit(WARNING, "The token is not valid yet.", detail, [value.span])


def limit_reached(hop: Hop, context: Context) -> Iterator[Hit]:
    if hop.wrapping and hop.wrapping.limited:
        yield Hit(WARNING, "The link was not unwrapped to its end.", hop.wrapping.reason)
    if hop.has_more_guesses:
        detail = "It holds more URLs, or deeper ones, than the limits allow, so the rest did not meet your lists."
        yield Hit(WARNING, "Not every lead was followed.", detail)
    # What was not decoded could hold a host that is on the block list.
    severity = NOTE if context.lists.block is None else WARNING
    for value in hop.values:
        if limit := next((node for node in value.node.walk() if node.kind is NodeKind.LIMIT), None):
            yield Hit(severity, "Not everything was decoded.", limit.text, [value.span])
            return


def unknown_destination(hop: Hop, context: Context) -> Iterator[Hit]:
    wrapping = hop.wrapping
    if wrapping and wrapping.certainty in (Certainty.HINT, Certainty.OPAQUE) and not wrapping.limited:
        yield Hit(
            WARNING if wrapping.targets else NOTE,
            "The end of this link cannot be known offline.",
            wrapping.reason,
            hop.host_span,
        )
    elif wrapping is None and (service := shape_of(hop.link)):
        detail = f"It has the shape of a {service} link, which services also offer on their customers' hosts."
        yield Hit(NOTE, "The link may pass on to an unknown end.", detail, [hop.link.reference.span("path")])


def invalid_target(hop: Hop, context: Context) -> Iterator[Hit]:
    if hop.wrapping and not hop.is_last and (error := hop.wrapping.targets[0].error):
        yield Hit(WARNING, "The wrapped link is not valid.", error.message)
