"""Rules on what a link's values hold."""

import re
import time
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.unwrapping import Certainty, shape_of
from urlcrack.analysis.link.values import Value
from urlcrack.analysis.message import capitalized, problem_message
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.traits import GUESSES, IRREGULAR, NO_TARGET, OTHER_SCHEME, TIMES, trait
from urlcrack.analysis.secrets.links import sure_secrets
from urlcrack.analysis.secrets.loose import may_hold_a_sure_secret
from urlcrack.analysis.secrets.names import names_a_secret
from urlcrack.analysis.secrets.secret import SecretKind
from urlcrack.analysis.signing.detection import signature_of
from urlcrack.analysis.signing.rules import SIGNED
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.lures import UNSUBSCRIBING
from urlcrack.catalog.sites import SITES, site_at, sites_at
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
# As seconds since 1970, these are the years 5138 and 1989.
_LATEST_SECONDS, _LONGEST_LIFETIME = 1e11, 6e8
# What libraries take as a lifetime, as in "1h" or "7 days".
_DURATION = re.compile(r"[0-9]{1,9} ?[smhdwy][a-z]{0,6}")


def _may_hold_a_secret(hop: Hop) -> bool:
    link = hop.link
    if not hop.is_last or may_hold_a_sure_secret(link.text):
        return hop.is_last
    escaped = (
        each.value for each in link.params + link.fragment_params if each.value and "%" in (each.raw_value or "")
    )
    return "%" in link.text and any(map(may_hold_a_sure_secret, escaped))


SECRETS = trait(
    host=lambda host: (site := site_at(host)) and site.secret_paths,
    key=names_a_secret,
    kinds=set(NodeKind) - {NodeKind.TIME, NodeKind.ID},
    hop=_may_hold_a_secret,
)
CUT_SHORT = trait(kinds=[NodeKind.LIMIT])


@rule(
    "secret-in-url",
    "Holds a secret",
    48,
    SECRETS | IRREGULAR | OTHER_SCHEME,
    On.HOP | On.VALUE,
    is_sign_of_attack=False,
)
def secret_in_url(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link holds a token, key, password or signature. It is worse if the link is not encrypted."""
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
            what = next((node.label for node in nodes), kind)
            yield Hit(NOTE, t"The value holds a secret: a {what}.", t"It may work for anyone who has it.", [span])
        elif kind is SecretKind.SIGNATURE:
            yield Hit(
                WARNING if is_plain and not context.is_recorded else NOTE,
                t"The link is signed.",
                t"It may work for anyone who has it.",
                [span],
            )
        elif kind is SecretKind.TOKEN and re.search(UNSUBSCRIBING, link.text):
            yield Hit(
                NOTE,
                t"{capitalized(place)} holds a token.",
                t"An unsubscribe link needs one to identify its recipient.",
                [span],
            )
        elif not is_plain and (service := _mailer_of(link, span)):
            detail = t"{service} puts such a key into the links that it sends. It may work for anyone who has the link."
            yield Hit(NOTE, t"{capitalized(place)} holds a key to this page.", detail, [span])
        elif span != password:
            what = "a password" if kind is SecretKind.PASSWORD else "a token or key"
            risk = "It travels unencrypted, so anyone on the way can take it" if is_plain else "Links end up in logs"
            # Recorded traffic is full of session ids and tokens, but should hold no password.
            is_ordinary = context.is_recorded and kind is not SecretKind.PASSWORD
            severity = NOTE if is_ordinary else DANGER if is_plain else WARNING
            yield Hit(severity, t"{capitalized(place)} holds {what}.", t"{risk}.", [span])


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


def _misstated_times(value: Value) -> Iterator[tuple[str, float]]:
    """The claims of a JWT that must be seconds since 1970, and cannot be."""
    for claim in (claim for node in value.node.walk() if node.label == "JWT" for claim in node.children):
        if claim.name in ("exp", "nbf", "iat") and re.fullmatch(r"[0-9]{1,19}(?:\.[0-9]+)?", claim.text):
            number = float(claim.text)
            if number > _LATEST_SECONDS or (claim.name == "exp" and number < _LONGEST_LIFETIME):
                yield claim.name, number
        elif claim.name == "exp" and _DURATION.fullmatch(claim.text):
            yield claim.name, 0


@rule("token-fault", "Faulty token", 34, trait(kinds=[NodeKind.TOKEN]), On.HOP | On.VALUE, is_sign_of_attack=False)
def token_fault(hop: Hop, context: Context) -> Iterator[Hit]:
    """A time in a JWT is in milliseconds, or is a duration."""
    for value in hop.values if hop.is_last else ():
        # A token under a layer of encoding is often a tracker's, which nobody checks.
        severity = WARNING if value.node.kind is NodeKind.TOKEN else NOTE
        for name, number in _misstated_times(value):
            if number > _LATEST_SECONDS:
                title = t"The token's {name} is in milliseconds or a smaller unit."
                result = "never expires" if name == "exp" else "may not be valid for thousands of years"
            else:
                title, result = t"The token's exp is a duration, not a time.", "expired decades ago, or is malformed"
            detail = t"It must be in seconds since 1970 (RFC 7519 §2). As a server reads it, the token {result}."
            yield Hit(severity, title, detail, [value.span])


@rule("expired", "Expired", 35, SIGNED | TIMES, On.HOP | On.VALUE, is_sign_of_attack=False)
def expired(hop: Hop, context: Context) -> Iterator[Hit]:
    """A signature, a token or another expiry time in the link has passed."""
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
                WARNING,
                t"The link has expired.",
                t"Its signature was valid until {time_text(signature.expires)}.",
                spans,
            )
        return
    for value in hop.values if hop.is_last else ():
        # A server reads such a time as seconds, whatever was meant.
        if any(name == "exp" for name, _ in _misstated_times(value)):
            continue
        if past := [moment for moment in _moments(value, _EXPIRY_KEYS) if moment < now]:
            # A token under a layer of encoding is often a tracker's, which nobody checks.
            is_token = value.node.kind is NodeKind.TOKEN or (link.form is Form.VALUE and _holds_token(value))
            what, severity = ("token", WARNING) if is_token else ("value" if link.form is Form.VALUE else "link", NOTE)
            yield Hit(
                severity,
                t"The {what} has expired.",
                t"{capitalized(value.label)} was valid until {time_text(min(past))}.",
                [value.span],
            )


@rule("not-yet-valid", "Not valid yet", 33, SIGNED | TIMES, On.HOP | On.VALUE, is_sign_of_attack=False)
def not_yet_valid(hop: Hop, context: Context) -> Iterator[Hit]:
    """A signature or token becomes valid only in the future."""
    link, soon = hop.link, time.time() + _LEEWAY
    cause = "The signer's clock may be ahead, or a local time may have been given as UTC."
    signature = signature_of(link) if link.params else None
    if signature and signature.starts and signature.starts > soon:
        spans = [each.span for each in link.params if each.key.lower() in _START_FIELDS]
        detail = t"Its signature is valid from {time_text(signature.starts)}. {cause}"
        yield Hit(WARNING, t"The link is not valid yet.", detail, spans)
    for value in hop.values if hop.is_last else ():
        if _holds_token(value) and (start := max(_moments(value, _START_KEYS), default=0)) > soon:
            detail = t"{capitalized(value.label)} is valid from {time_text(start)}. {cause}"
            yield Hit(WARNING, t"The token is not valid yet.", detail, [value.span])


@rule("limit-reached", "Not fully read", 5, CUT_SHORT | NO_TARGET | GUESSES, On.HOP | On.VALUE)
def limit_reached(hop: Hop, context: Context) -> Iterator[Hit]:
    """Unwrapping, decoding or following guesses stopped at a limit."""
    if hop.wrapping and hop.wrapping.limited:
        yield Hit(WARNING, t"The link was not fully unwrapped.", t"{hop.wrapping.reason}")
    if hop.has_more_guesses:
        detail = t"It holds too many URLs, or too deeply nested ones. The rest were not checked against your lists."
        yield Hit(WARNING, t"Not every guess was followed.", detail)
    # What was not decoded could hold a host that is on the block list.
    severity = NOTE if context.lists.block is None else WARNING
    for value in hop.values:
        if limit := next((node for node in value.node.walk() if node.kind is NodeKind.LIMIT), None):
            yield Hit(severity, t"Not everything was decoded.", t"{limit.text}", [value.span])
            return


@rule("unknown-destination", "Destination unknown", 20, NO_TARGET)
def unknown_destination(hop: Hop, context: Context) -> Iterator[Hit]:
    """A wrapper's target is not in the link, or the link names more than one."""
    wrapping = hop.wrapping
    if wrapping and wrapping.certainty in (Certainty.HINT, Certainty.OPAQUE) and not wrapping.limited:
        yield Hit(
            WARNING if wrapping.targets else NOTE,
            t"The destination of this link cannot be known offline.",
            t"{wrapping.reason}",
            hop.host_span,
        )
    elif wrapping is None and (service := shape_of(hop.link)):
        detail = t"It looks like a {service} link, which that service also offers on its customers' domains."
        yield Hit(NOTE, t"The link may redirect to an unknown destination.", detail, [hop.link.reference.span("path")])


@rule("invalid-target", "Wrapper with an invalid target", 18, NO_TARGET)
def invalid_target(hop: Hop, context: Context) -> Iterator[Hit]:
    """What a wrapper holds is not a URL that a browser opens."""
    if hop.wrapping and not hop.is_last and (error := hop.wrapping.targets[0].error):
        yield Hit(WARNING, t"The wrapped link is not valid.", problem_message(error, hop.wrapping.targets[0].text))
