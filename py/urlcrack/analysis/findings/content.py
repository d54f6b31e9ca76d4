"""Findings on what a link's values hold."""

import re
import time
from collections.abc import Iterator

from urlcrack.analysis.findings.spelling import script_danger
from urlcrack.analysis.findings.subject import DANGER, NOTE, WARNING, Context, Hit, Subject, sentence
from urlcrack.analysis.secrets.links import USERINFO, secrets_in
from urlcrack.analysis.secrets.signs import PASSWORD, SIGNATURE, UNREAD
from urlcrack.analysis.values import LIMIT
from urlcrack.catalog.signatures import signature_of
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.scopes import INTERNAL_SCOPES
from urlcrack.syntax.shapes import time_text
from urlcrack.text.spans import Span, overlaps

_REDIRECT_KEY = re.compile(
    r"redir(?!ect_uri\Z)|return|\A(?:url|u|to|go|goto|next|continue|dest|destination|target|out|link|forward|r)\Z",
    re.IGNORECASE,
)
# Pages that take a URL to share or show it, not to go there.
_TAKES_A_URL = re.compile("share|intent|submit|image|embed|thumb|/pin/|save", re.IGNORECASE)
_EXPIRY_KEYS = frozenset({"exp", "expires", "expiry", "expiration", "expires_at", "notonorafter"})


def secret_in_url(subject: Subject, context: Context) -> Iterator[Hit]:
    link = subject.link
    # A wrapper's payload is the next hop, which is looked at on its own.
    secrets = secrets_in(link, subject.values) if subject.is_last else ()
    seen: list[Span] = []
    for kind, label, span in secrets:
        if kind == UNREAD or any(overlaps(span, other) for other in seen):
            continue
        seen.append(span)
        is_plain = _travels_plain(link) and link.text.find("#", 0, span[0]) < 0
        if kind == SIGNATURE:
            yield WARNING if is_plain else NOTE, "The link is signed. It may work for anyone who has it.", [span]
        elif label != USERINFO:
            what = "a password" if kind == PASSWORD else "a token or key"
            risk = "It travels unencrypted, so anyone on the way can take it" if is_plain else "Links end up in logs"
            yield DANGER if is_plain else WARNING, f"{sentence(label)} holds {what}. {risk}.", [span]


def _travels_plain(link: Parsed) -> bool:
    is_local = link.host is not None and link.host.scope == "loopback"
    return link.scheme in ("http", "ws") and not link.scheme_is_assumed and not is_local


def redirect_parameter(subject: Subject, context: Context) -> Iterator[Hit]:
    link, layer = subject.link, subject.layer
    if layer and layer.certainty == "guess":
        hosts = " or ".join(target.host.ascii for target in layer.targets if target.host) or "another address"
        yield (
            WARNING,
            f"The link may redirect to {hosts}. It has the shape of a {layer.name} link.",
            [link.reference.span("path")],
        )
    for value, target in subject.embedded_links() if link.host else ():
        if script_danger(target):
            yield (
                WARNING,
                f"The link may run code. {sentence(value.label)} holds a {target.scheme}: link.",
                [value.span],
            )
        elif (host := target.reached_host) and link.host:
            is_inward = host.scope in INTERNAL_SCOPES and host.scope != "loopback"
            is_named = _REDIRECT_KEY.search(value.key or "") and not _TAKES_A_URL.search(link.reference.path[-200:])
            is_pointed = is_inward or is_named or value.node.kind != "URL"
            message = (
                f"The link may redirect to {host.ascii}. {sentence(value.label)} holds a URL; "
                "only the site knows what it does with it."
            )
            yield WARNING if is_pointed and host.site != link.host.site else NOTE, message, [value.span]


def reveals_recipient(subject: Subject, context: Context) -> Iterator[Hit]:
    link, layer = subject.link, subject.layer
    if layer and (recipient := dict(layer.reveals).get("recipient")):
        spans = [param.value_span for param in link.params if recipient in (param.value or "")]
        yield NOTE, f"The wrapper names its recipient. It was sent to {recipient}.", spans
    for value in subject.values if link.host else ():
        # A browser carries the fragment over a redirect; a wrapper's other values are the next hop's.
        is_own = subject.is_last or value.part == "fragment"
        if is_own and value.node.kind != "JWT" and any(node.kind == "e-mail address" for node in value.node.walk()):
            # Phishing kits hide the address, or put it where the server's logs do not show it.
            is_hidden = value.node.kind in ("base64", "base64url", "hex") or value.part == "fragment"
            message = f"The link names its recipient. {sentence(value.label)} holds an e-mail address."
            yield WARNING if is_hidden else NOTE, message, [value.span]


def expired(subject: Subject, context: Context) -> Iterator[Hit]:
    link, now = subject.link, time.time()
    signature = signature_of(link) if link.params else None
    if signature and signature.expires is not None:
        if signature.expires < now:
            spans = [
                each.span
                for each in link.params
                if each.key.lower().endswith(("expires", "policy")) or each.key == "se"
            ]
            yield (
                WARNING,
                f"The link has expired. Its signature held until {time_text(signature.expires)}.",
                spans,
            )
        return
    for value in subject.values if subject.is_last else ():
        named = [(value.key, (value.node,)), *((node.name, node.children) for node in value.node.walk())]
        moments = [nodes[0].moment for name, nodes in named if name and nodes and name.lower() in _EXPIRY_KEYS]
        if past := [moment for moment in moments if moment and moment < now]:
            what, severity = ("token", WARNING) if value.node.kind == "JWT" else ("link", NOTE)
            yield (
                severity,
                f"The {what} has expired. {sentence(value.label)} held until {time_text(min(past))}.",
                [value.span],
            )


def limit_reached(subject: Subject, context: Context) -> Iterator[Hit]:
    if subject.layer and subject.layer.limited:
        yield WARNING, f"The link was not unwrapped to its end. {subject.layer.reason}", []
    for value in subject.values if subject.is_last else ():
        if limit := next((node for node in value.node.walk() if node.kind == LIMIT), None):
            yield NOTE, f"Not everything was decoded. {limit.text}", [value.span]
            return


def unknown_destination(subject: Subject, context: Context) -> Iterator[Hit]:
    layer = subject.layer
    if layer and layer.certainty in ("hint", "opaque") and not layer.limited:
        yield (
            WARNING if layer.targets else NOTE,
            f"The end of this link cannot be known offline. {layer.reason}",
            subject.host_span,
        )


def invalid_target(subject: Subject, context: Context) -> Iterator[Hit]:
    if subject.layer and not subject.is_last and (error := subject.layer.targets[0].error):
        yield WARNING, f"The wrapped link is not valid. {error.message}", []
