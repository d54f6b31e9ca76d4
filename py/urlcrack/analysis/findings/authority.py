"""Findings on what stands before the host, on addresses, and on parsers that read another host."""

import re
from collections.abc import Iterator

from urlcrack.analysis.findings.subject import DANGER, NOTE, WARNING, Context, Hit, Subject, quoted
from urlcrack.analysis.readings import cause_of_disagreement, readings_of
from urlcrack.syntax.confusables import ascii_twin
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.schemes import SPECIAL_PORTS, WEB
from urlcrack.syntax.scopes import INTERNAL_SCOPES
from urlcrack.syntax.shapes import EMAIL, domains_in
from urlcrack.syntax.split import without_breaks
from urlcrack.text.percent import unescape
from urlcrack.text.visible import HIDDEN, describe

_DOTTED_QUAD = re.compile(r"(?<![0-9])(?:[0-9]{1,3}\.){3}[0-9]{1,3}")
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
    user = ascii_twin(HIDDEN.sub("", user[:2000]).replace("。", "."))
    for name in (*domains_in(user), *_DOTTED_QUAD.findall(user)):
        shown = read_host(name)
        # Another person's name may end like a domain, so only the web is sure to be a decoy.
        if shown and shown.site != host.site and (link.scheme in WEB or not reference.password):
            return name
    return None


def userinfo_decoy(subject: Subject, context: Context) -> Iterator[Hit]:
    link = subject.link
    if link.host and (name := decoy_name(link)):
        what = quoted(name) if name in unescape(link.reference.user or "").lower() else "That text"
        message = f"The name before @ is a decoy. {what} is only a user name; the link goes to {link.host.ascii}."
        yield DANGER, message, [(link.reference.span("user")[0], link.reference.span("host")[0])]


def credentials(subject: Subject, context: Context) -> Iterator[Hit]:
    link, reference = subject.link, subject.link.reference
    likely = link.likely
    if reference.password or likely:
        is_plain = link.scheme in ("http", "ws", "ftp") and not link.scheme_is_assumed
        how = " It is sent unencrypted." if is_plain else ""
        message = f"The link holds a password. Anyone who sees the link can use it.{how}"
        yield (
            DANGER if is_plain else WARNING,
            message,
            [likely.span if likely else reference.span("password")],
        )
    elif reference.user and link.scheme in WEB and not decoy_name(link):
        message = "The text before @ is a user name. It is not the site, though it may be made to look like one."
        is_repository = reference.path.endswith(".git") or (link.host and link.host.site in _CODE_HOSTS)
        yield NOTE if is_repository else WARNING, message, [reference.span("user")]


def _notation(raw: str) -> str:
    parts = raw.lower().removesuffix(".").split(".")
    if "%" in raw or not raw.isascii():
        return "with escaped or unusual characters"
    if any(part.startswith("0x") for part in parts):
        return "in hexadecimal"
    if any(part.startswith("0") and len(part) > 1 for part in parts):
        return "in octal"
    return {1: "as one decimal number", 4: "with a dot at its end"}.get(len(parts), "in short form")


def ip_disguised(subject: Subject, context: Context) -> Iterator[Hit]:
    host, raw = subject.link.host, without_breaks(subject.link.reference.host or "")
    if host and host.kind == "ipv4" and raw and raw != host.ascii and subject.link.form != "host-list":
        yield (
            DANGER,
            f"The address is disguised. {quoted(raw)} is {host.ascii} {_notation(raw)}.",
            subject.host_span,
        )
    elif host and host.embedded_ipv4:
        message = f"The address is disguised. It is the IPv4 address {host.embedded_ipv4}, written as IPv6."
        yield WARNING, message, subject.host_span


def ip_internal(subject: Subject, context: Context) -> Iterator[Hit]:
    host = subject.link.host
    if host and host.scope in INTERNAL_SCOPES:
        message = f"The address is internal. {host.embedded_ipv4 or host.ascii} leads to {_SCOPES[host.scope or '']}."
        is_everyday = host.kind == "domain" or subject.link.scheme not in SPECIAL_PORTS
        yield NOTE if is_everyday else WARNING, message, subject.host_span


def parser_disagreement(subject: Subject, context: Context) -> Iterator[Hit]:
    link = subject.link
    if link.url is None or link.host is None or link.form in ("jdbc", "scp") or _is_read_alike(link):
        return
    rivals = [reading for reading in reversed(readings_of(link)) if "host" in reading.differs]
    if not rivals:
        return
    span = cause_of_disagreement(link)
    cause = f" because of {describe(link.text[span[0]])}" if span[1] - span[0] == 1 else ""
    # The worst rival is one that reads a different, well-formed host.
    other = next((each for each in rivals if (read_host(each.host or "") or link.host) != link.host), None)
    rival = other or rivals[0]
    seen = quoted(rival.host) if rival.host else "no host"
    message = (
        f"Parsers disagree on the host{cause}. A filter built on {rival.parser} sees {seen}, "
        f"while a browser goes to {link.host.ascii}."
    )
    yield DANGER if other else WARNING, message, [span]


def _is_read_alike(link: Parsed) -> bool:
    """A plain host between :// and a slash needs no second opinion, which spares loading the others."""
    host, end = link.host.ascii if link.host else "", link.reference.span("authority")[1]
    port = f":{link.reference.port}" if link.reference.port else ""
    plain = f"{link.scheme}://" if link.reference.scheme else ""
    return (
        link.text[:end].lower() == plain + host + port
        and link.text[:end].isascii()
        and link.text[end : end + 1] != "\\"
    )
