"""Findings on what stands before the host, on addresses, and on parsers that read another host."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.parsers.disagreement import culprit
from urlcrack.analysis.parsers.readings import readings_at_odds, rival_readings
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context, Hit, quoted
from urlcrack.catalog.parsers.parser import Reading
from urlcrack.syntax.confusables import ascii_lookalike
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import HostKind, could_resolve, read_host
from urlcrack.syntax.hosts_in_text import EMAIL, IPV4, domains_in
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.schemes import SPECIAL_PORTS, WEB
from urlcrack.syntax.scopes import INTERNAL_SCOPES
from urlcrack.syntax.split import without_breaks
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, overlaps
from urlcrack.text.visible import HIDDEN, describe

_DOTTED_QUAD = re.compile(f"(?<![0-9]){IPV4}")
_CODE_HOSTS = frozenset({"azure.com", "bitbucket.org", "github.com", "gitlab.com", "sentry.io"})
_SCOPES = {
    "loopback": "the computer that opens the link",
    "unspecified": "the computer that opens the link",
    "private": "a private network",
    "shared": "a provider's or cloud's inner network",
    "link-local": "the local link, where clouds keep their metadata and keys",
}


def decoy_name(link: Parsed) -> str | None:
    reference, host = link.reference, link.host
    if reference.user is None or host is None or link.scheme not in SPECIAL_PORTS:
        return None
    user = unescape(reference.user)
    if user.lower() in ("", "http", "https"):
        user = unescape(reference.password or "")
    elif reference.password and EMAIL.fullmatch(user):
        return None
    user = ascii_lookalike(HIDDEN.sub("", user).replace("。", "."))
    for name in (*domains_in(user), *_DOTTED_QUAD.findall(user)):
        shown = read_host(name)
        # Another person's name may end like a domain, so only the web is sure to be a decoy.
        if shown and shown.site != host.site and (link.scheme in WEB or not reference.password):
            return name
    return None


def userinfo_decoy(hop: Hop, context: Context) -> Iterator[Hit]:
    link = hop.link
    if link.host and (name := decoy_name(link)):
        what = quoted(name) if name in unescape(link.reference.user or "").lower() else "That text"
        detail = f"{what} is only a user name; the link goes to {link.host.ascii}."
        yield Hit(
            DANGER,
            "The name before @ is a decoy.",
            detail,
            [(link.reference.span("user")[0], link.reference.span("host")[0])],
        )


def credentials(hop: Hop, context: Context) -> Iterator[Hit]:
    link, reference, spilled = hop.link, hop.link.reference, hop.written.spilled_password
    if reference.password or spilled:
        is_plain = link.scheme in ("http", "ws", "ftp") and not link.scheme_is_assumed
        how = " It is sent unencrypted." if is_plain else ""
        detail = f"Anyone who sees the link can use it.{how}"
        yield Hit(
            DANGER if is_plain else WARNING,
            "The link holds a password.",
            detail,
            [spilled.span if spilled else reference.span("password")],
        )
    elif reference.user and link.scheme in WEB and not decoy_name(link):
        detail = "It is not the site, though it may be made to look like one."
        is_repository = reference.path.endswith(".git") or (link.host and link.host.site in _CODE_HOSTS)
        yield Hit(
            NOTE if is_repository else WARNING, "The text before @ is a user name.", detail, [reference.span("user")]
        )


def _notation(raw: str) -> str:
    parts = raw.lower().removesuffix(".").split(".")
    if "%" in raw or not raw.isascii():
        return "with escaped or unusual characters"
    if any(part.startswith("0x") for part in parts):
        return "in hexadecimal"
    if any(part.startswith("0") and len(part) > 1 for part in parts):
        return "in octal"
    return {1: "as one decimal number", 4: "with a dot at its end"}.get(len(parts), "in short form")


def ip_disguised(hop: Hop, context: Context) -> Iterator[Hit]:
    host, raw = hop.link.host, without_breaks(hop.link.reference.host or "")
    if host and host.kind == HostKind.IPV4 and raw and raw != host.ascii and hop.link.form != Form.HOST_LIST:
        yield Hit(
            DANGER, "The address is disguised.", f"{quoted(raw)} is {host.ascii} {_notation(raw)}.", hop.host_span
        )
    elif host and host.embedded_ipv4:
        detail = f"It is the IPv4 address {host.embedded_ipv4}, written as IPv6."
        yield Hit(WARNING, "The address is disguised.", detail, hop.host_span)


def ip_internal(hop: Hop, context: Context) -> Iterator[Hit]:
    host = hop.link.host
    if host and host.scope in INTERNAL_SCOPES:
        detail = f"{host.embedded_ipv4 or host.ascii} leads to {_SCOPES[host.scope or '']}."
        is_everyday = host.kind == HostKind.DOMAIN or hop.link.scheme not in SPECIAL_PORTS
        yield Hit(NOTE if is_everyday else WARNING, "The address is internal.", detail, hop.host_span)


def _dispute(link: Parsed, *readings: Reading) -> tuple[str, Span]:
    """The finding's title, and the place at fault."""
    span, spilled = culprit(link, *readings).span, link.spilled_password
    if overlaps(span, spilled.span if spilled else link.reference.span("password")):
        return "Parsers disagree on the host because of a character in the password.", span
    cause = f" because of {describe(link.text[span[0]])}" if span[1] - span[0] == 1 else ""
    return f"Parsers disagree on the host{cause}.", span


def parser_disagreement(hop: Hop, context: Context) -> Iterator[Hit]:
    link = hop.link
    for guess in hop.guesses:
        if guess.origin is Origin.READING and not guess.spans and guess.host and could_resolve(guess.host):
            where = link.host.ascii if link.host else "no host"
            yield Hit(
                WARNING,
                "The text has two readings.",
                f"One goes to {where}, and {guess.place} to {guess.host.ascii}.",
                hop.host_span,
            )
    if at_odds := readings_at_odds(hop.written)[:2]:
        title, span = _dispute(hop.written, *at_odds)
        first, second = (f"{each.parser} reads {quoted(each.host or '')}" for each in at_odds)
        yield Hit(WARNING, title, f"A browser refuses the link, but {first} and {second}.", [span])
    rivals = rival_readings(link)[::-1]
    if link.host is None or not rivals:
        return
    # The worst rival is one that reads a different, well-formed host.
    other = next((each for each in rivals if (read_host(each.host or "") or link.host) != link.host), None)
    rival = other or rivals[0]
    title, span = _dispute(link, rival)
    seen = quoted(rival.host) if rival.host else "no host"
    detail = f"A filter built on {rival.parser} sees {seen}, while a browser goes to {link.host.ascii}."
    yield Hit(DANGER if other else WARNING, title, detail, [span])
