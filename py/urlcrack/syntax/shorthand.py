"""Forms that people paste and no standard reads as they mean them."""

import re
from typing import NamedTuple

from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import Host, HostKind, could_resolve, read_host
from urlcrack.syntax.hosts_in_text import domains_in
from urlcrack.syntax.parser import parse_port
from urlcrack.syntax.schemes import SCHEMES, SPECIAL_PORTS
from urlcrack.syntax.split import C0_OR_SPACE, SCHEME, Reference, authority_pattern, cut, split, splitter
from urlcrack.syntax.suffixes import is_known_tld
from urlcrack.text.errors import URLError
from urlcrack.text.percent import encode
from urlcrack.text.spans import Span

_NO_SCHEME = "(){0}"
_BARE = splitter(_NO_SCHEME + authority_pattern(r"/\\?#"))
# git@host:owner/repo
_SCP = splitter(rf"{_NO_SCHEME}(([\w.-]+)(){{0}}@([\w.-]+)(){{0}}):(?![0-9]+(?:[/?#]|\Z))(?![^/]*@)")
# jdbc:postgresql://host/db and jdbc:sqlserver://host\instance;key=value. A password may hold a semicolon.
_JDBC_SCHEME = r"((?i:jdbc)(?::[\w+-]+){1,3}):"
_JDBC = [
    splitter(rf"{_JDBC_SCHEME}//(?=[^/?#;=]*;[^/?#;@]*=){authority_pattern(r';/?#' + chr(92) * 2)}"),
    splitter(rf"{_JDBC_SCHEME}//{authority_pattern('/?#')}"),
    # jdbc:oracle:thin:user/password@host:port:sid
    splitter(rf"{_JDBC_SCHEME}((?:([^/@]+)(?:/(.*))?)?@(?://)?([\w.-]+)(?::([0-9]+))?)(?=[:/?]|\Z)"),
]
_IPV4 = re.compile(r"[0-9]+(?:\.[0-9]+){3}")
_LIKELY = re.compile(rf"((?:{SCHEME}(?::[\w+-]+){{0,3}}:)?//)(?!\[[0-9A-Fa-f:.]+\])([^:/?#]*):")
_AFTER_CREDENTIALS = re.compile(r"@(?=([\w.,:-]+|\[[0-9A-Fa-f:.]+\](?::[0-9]+)?)(?:[/?#]|\Z))")
_DRIVE_PATH = re.compile(r"(?:\\\\[?.]\\)?([A-Za-z]:)((?:\\|/(?!/)).*)", re.DOTALL)
_UNC_PATH = re.compile(r"\\\\(?:\?\\UNC\\)?([^\\/@?]+)((?:@SSL)?(?:@[0-9]+)?)([\\/].*|)", re.DOTALL | re.IGNORECASE)


class Shorthand(NamedTuple):
    form: Form
    reference: Reference
    assumed_scheme: str | None


class SpilledPassword(NamedTuple):
    """A password whose raw #, / or ? ended the authority early, and the parts that its writer meant."""

    user: str
    password: str
    host: str
    port: int | None
    repaired: str
    span: Span


def port_number(raw: str | None) -> int | None:
    """None for an absent or invalid port."""
    try:
        return parse_port(raw) if raw else None
    except URLError:
        return None


def _names_a_host(reference: Reference, host: Host, has_base: bool) -> bool:
    if host.ascii.startswith("."):
        return False
    if reference.port is not None:
        return reference.port.isdigit() and host.name not in SCHEMES
    if has_base:
        return False
    if host.kind != HostKind.DOMAIN:
        return host.kind == HostKind.IPV6 or _IPV4.fullmatch(reference.host or "") is not None
    name, dot, tld = host.unicode.removesuffix(".").rpartition(".")
    if not dot:
        return tld == "localhost"
    return is_known_tld(tld) or name.startswith("www.") or (len(tld) > 1 and reference.path.startswith("/"))


def read_shorthand(text: str, scheme: str | None, has_base: bool) -> Shorthand | None:
    """`scheme` is what a browser takes for one, as it does `localhost` in `localhost:3100`."""
    if scheme == "jdbc":
        pattern = next((pattern for pattern in _JDBC if pattern.match(text)), None)
        return pattern and Shorthand(Form.JDBC, cut(pattern, text, len(text)), None)
    if scheme in SCHEMES or (scheme and text.startswith("/", len(scheme) + 1)):
        return None
    # Spaces at the end are no part of a link, with a scheme or without.
    end = len(text.rstrip(C0_OR_SPACE))
    if _SCP.match(text, 0, end) and not has_base:
        return Shorthand(Form.SCP, cut(_SCP, text, end), "ssh")
    reference = cut(_BARE, text, end)
    host = read_host(reference.host or "")
    if host is None or not _names_a_host(reference, host, has_base):
        return None
    is_plain = reference.port not in ("443", "8443") and (reference.port or host.scope)
    return Shorthand(Form.BARE_HOST, reference, "http" if is_plain else "https")


def hosts_in_list(reference: Reference) -> list[tuple[str, int | None]]:
    """The members of `host:port,host:port`; empty where the authority is not such a list."""
    members = reference.text[reference.span("host")[0] : reference.span("authority")[1]].split(",")
    hosts = []
    for member in map(split, ("//" + member for member in members)):
        host, port = read_host(member.host or ""), port_number(member.port)
        if host is None or (member.port and port is None):
            return []
        hosts.append((host.ascii, port))
    return hosts if len(hosts) > 1 else []


def find_spilled_password(reference: Reference, scheme: str, is_valid: bool) -> SpilledPassword | None:
    """Where a `#`, `/` or `?` in a password ended the authority too early."""
    text = reference.text
    start = _LIKELY.match(text)
    if start is None:
        return None
    signs = list(_AFTER_CREDENTIALS.finditer(text, max(start.end(), reference.span("authority")[1])))
    # The password may hold an @ too, so the first that a real host follows ends it, or else the last.
    at = next((sign for sign in signs if any(domains_in(sign[1]))), signs[-1] if signs else None)
    if at is None:
        return None
    password, rest = text[start.end() : at.start()], split("//" + text[at.end() :])
    if is_valid:
        # A link that parses needs more than an @ somewhere after its port.
        is_path = "=" in password.partition("?")[2] or password.endswith("/") or reference.host == "localhost"
        host = read_host(reference.host or "")
        is_named = host is not None and "." in host.name and could_resolve(host)
        is_site = scheme in SPECIAL_PORTS and (is_named or not any(domains_in(rest.host or "")))
        if is_path or is_site:
            return None
    repaired = f"{start[1]}{start[2].replace('@', '%40')}:{encode(password)}{text[at.start() :]}"
    span = (start.end(), at.start())
    return SpilledPassword(start[2], password, rest.host or "", port_number(rest.port), repaired, span)


def file_url_of(path: str) -> str | None:
    """The `file:` URL of a Windows or UNC path; None for any other text."""
    if drive := _DRIVE_PATH.fullmatch(path):
        start, rest = "/" + drive[1], drive[2]
    elif share := _UNC_PATH.fullmatch(path):
        # The @SSL and @port of a WebDAV share are not part of the server's name.
        start, rest = share[1], share[3]
    else:
        return None
    return f"file://{start}{encode(rest.replace(chr(92), '/'), 'path', safe='$()+,=@&!')}"
