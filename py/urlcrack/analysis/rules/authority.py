"""Rules on what stands before the host, and on IP addresses."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.message import quoted
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.traits import ADDRESS, IRREGULAR
from urlcrack.syntax.confusables import ascii_lookalike
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import HostKind, read_host
from urlcrack.syntax.hosts_in_text import EMAIL, IPV4, domains_in
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.schemes import SPECIAL_PORTS, WEB
from urlcrack.syntax.scopes import INTERNAL_SCOPES
from urlcrack.syntax.split import without_breaks
from urlcrack.text.percent import unescape
from urlcrack.text.visible import HIDDEN

_DOTTED_QUAD = re.compile(f"(?<![0-9]){IPV4}")
_CODE_HOSTS = frozenset({"azure.com", "bitbucket.org", "github.com", "gitlab.com", "sentry.io"})
_SCOPES = {
    "loopback": "the computer that opens the link",
    "unspecified": "the computer that opens the link",
    "private": "a private network",
    "shared": "the internal network of a provider or a cloud",
    "link-local": "the local network segment, where cloud servers keep their metadata and keys",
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


@rule("userinfo-decoy", "Decoy before the @", 93, IRREGULAR, On.HOP | On.GUESS)
def userinfo_decoy(hop: Hop, context: Context) -> Iterator[Hit]:
    """A domain or address stands before `@`, where it is only a user name."""
    link = hop.link
    if link.host and (name := decoy_name(link)):
        what = quoted(name) if name in unescape(link.reference.user or "").lower() else t"That text"
        detail = t"{what} is only a user name; the link goes to {link.host.ascii}."
        yield Hit(
            DANGER,
            t"The name before @ is a decoy.",
            detail,
            [(link.reference.span("user")[0], link.reference.span("host")[0])],
        )


@rule("credentials", "Credentials before the host", 50, IRREGULAR)
def credentials(hop: Hop, context: Context) -> Iterator[Hit]:
    """A password stands before the host, or a user name does in a web link."""
    link, reference, spilled = hop.link, hop.link.reference, hop.written.spilled_password
    if reference.password or spilled:
        is_plain = link.scheme in ("http", "ws", "ftp") and not link.scheme_is_assumed
        how = " It is sent unencrypted." if is_plain else ""
        detail = t"Anyone who sees the link can use it.{how}"
        yield Hit(
            DANGER if is_plain else WARNING,
            t"The link holds a password.",
            detail,
            [spilled.span if spilled else reference.span("password")],
        )
    elif reference.user and link.scheme in WEB and not decoy_name(link):
        detail = t"It is not the site, though it may be made to look like one."
        is_repository = reference.path.endswith(".git") or (link.host and link.host.site in _CODE_HOSTS)
        yield Hit(
            NOTE if is_repository else WARNING, t"The text before @ is a user name.", detail, [reference.span("user")]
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


@rule("ip-disguised", "Disguised IP address", 90, ADDRESS, On.HOP | On.GUESS)
def ip_disguised(hop: Hop, context: Context) -> Iterator[Hit]:
    """An IPv4 address is written in decimal, octal, hexadecimal or short form, or inside an IPv6 address."""
    host, raw = hop.link.host, without_breaks(hop.link.reference.host or "")
    if host and host.kind == HostKind.IPV4 and raw and raw != host.ascii and hop.link.form != Form.HOST_LIST:
        yield Hit(
            DANGER, t"The IP address is disguised.", t"{quoted(raw)} is {host.ascii} {_notation(raw)}.", hop.host_span
        )
    elif host and host.embedded_ipv4:
        detail = t"It is the IPv4 address {host.embedded_ipv4}, written as IPv6."
        yield Hit(WARNING, t"The IP address is disguised.", detail, hop.host_span)


@rule("ip-internal", "Internal address", 45, ADDRESS)
def ip_internal(hop: Hop, context: Context) -> Iterator[Hit]:
    """The host is a loopback, private or link-local address, also when mapped into IPv6."""
    host = hop.link.host
    if host and host.scope in INTERNAL_SCOPES:
        detail = t"{host.embedded_ipv4 or host.ascii} leads to {_SCOPES[host.scope or '']}."
        is_everyday = host.kind == HostKind.DOMAIN or hop.link.scheme not in SPECIAL_PORTS
        # A link-local address is where clouds hand out their credentials.
        is_everyday = is_everyday or (context.is_recorded and host.scope != "link-local")
        yield Hit(NOTE if is_everyday else WARNING, t"The address is internal.", detail, hop.host_span)
