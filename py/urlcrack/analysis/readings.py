"""The same text, as other parsers read it. The real ones run; none is emulated."""

import re
import sys
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from urlcrack.syntax.domains import ascii_label
from urlcrack.syntax.grammar import first_fault
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import remove_dot_segments
from urlcrack.syntax.schemes import SPECIAL_PORTS, default_port
from urlcrack.syntax.shorthand import port_number
from urlcrack.syntax.split import split
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span

STANDARD = "URL Standard"
_SUSPECTS = [re.compile(pattern) for pattern in (r"\\", r"[\x00-\x20]", "%", r"[^\x00-\x7f]", "@(?=[^@]*+@)")]
# Other parsers are not ours to keep linear, and no host or path that matters is this long.
_READ_LENGTH = 65_536


class Reading(NamedTuple):
    parser: str
    version: str | None
    host: str | None = None
    port: int | None = None
    user: str | None = None
    path: str | None = None
    # The parser's own message is left out: it quotes the URL, passwords included.
    error: str | None = None
    # Which of host, port, user and path differ from the URL Standard's, spelling aside.
    differs: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"differs": list(self.differs)}


def _standard(link: Parsed) -> Reading:
    url = link.url
    if url is None:
        return Reading(STANDARD, None, error=link.error.message if link.error else None)
    return Reading(STANDARD, None, url.hostname or None, port_number(url.port), url.username or None, url.pathname)


def _rfc(text: str) -> Reading:
    reference = split(text)
    fault = first_fault(reference, "uri-reference")
    error = fault and f"Not valid ({fault.code.replace('-', ' ')}); split by its generic rules."
    port = port_number(reference.port)
    return Reading("RFC 3986", None, reference.host or None, port, reference.user, reference.path, error)


def _urllib(text: str) -> Reading:
    reading = Reading("urllib.parse", "Python " + sys.version.partition(" ")[0])
    try:
        parts = urlsplit(text)
        reading = reading._replace(host=parts.hostname, user=parts.username, path=parts.path)
        return reading._replace(port=parts.port)
    except ValueError:
        return reading._replace(error="Raises ValueError" + (" on reading the port." if reading.host else "."))


def _urllib3(text: str) -> Reading:
    import urllib3

    version = urllib3.__version__  # type: ignore[attr-defined]
    try:
        parts = urllib3.util.parse_url(text)
    except urllib3.exceptions.LocationParseError:
        return Reading("urllib3", version, error="Raises LocationParseError.")
    user = parts.auth.partition(":")[0] if parts.auth else None
    return Reading("urllib3", version, parts.host or None, parts.port, user, parts.path or "")


def _browser(data: Mapping[str, str]) -> Reading:
    if "hostname" not in data:
        return Reading("this browser", data.get("version"), error="Throws TypeError.")
    host, user = data["hostname"] or None, data["username"] or None
    return Reading("this browser", data.get("version"), host, port_number(data["port"]), user, data["pathname"])


def _spelling_aside(host: str | None) -> str | None:
    if host and ":" in host:
        address = read_host(f"[{host.strip('[]')}]")
        return address.ascii if address else host
    if host and not host.isascii() and len(host) <= limits.INTERNATIONAL_HOST_LENGTH:
        return ".".join(map(ascii_label, unicodedata.normalize("NFC", host.lower()).split(".")))
    return host and host.lower()


def _comparable(reading: Reading, scheme: str | None) -> dict[str, object]:
    path = reading.path or ("/" if scheme in SPECIAL_PORTS else "")
    host = reading.host and (reading.host if scheme in SPECIAL_PORTS else unescape(reading.host))
    return {
        "host": None if scheme == "file" and host == "localhost" else _spelling_aside(host),
        "port": default_port(scheme) if reading.port is None else reading.port,
        "user": unescape(reading.user or ""),
        "path": unescape(remove_dot_segments(path) if path.startswith("/") else path),
    }


def readings_of(link: Parsed, browser: Mapping[str, str] | None = None) -> tuple[Reading, ...]:
    """`browser` is the result of a browser's own `URL` for `text_to_read(link)`."""
    text = text_to_read(link)
    standard = _standard(link)
    others = [*([_browser(browser)] if browser else []), _rfc(text), _urllib(text), _urllib3(text)]
    if link.url is None or (link.form == "canonical" and not browser):
        return (standard, *others)
    expected = _comparable(standard, link.scheme)
    for number, reading in enumerate(others):
        if reading.host or not reading.error or reading.parser == "RFC 3986":
            got = _comparable(reading, link.scheme)
            names = [name for name in expected if got[name] != expected[name]]
            names = [name for name in names if name != "path" or len(link.text) <= _READ_LENGTH]
            others[number] = reading._replace(differs=tuple(names))
    return (standard, *others)


def text_to_read(link: Parsed) -> str:
    """What a filter would be handed: the text, with an assumed scheme or a base filled in."""
    if link.form == "bare-host" and link.url:
        text = f"{link.scheme}:{'' if link.reference.span('authority')[0] else '//'}{link.text}"
    else:
        text = link.absolute
    return text[: max(_READ_LENGTH, link.reference.span("authority")[1] + 1)]


def cause_of_disagreement(link: Parsed) -> Span:
    """The character that parsers take differently, or else the stretch that holds it."""
    reference = link.reference
    start, end = reference.span("authority") if reference.authority is not None else reference.span("path")
    for suspect in _SUSPECTS:
        within = reference.span("host") if suspect.pattern in ("%", r"[^\x00-\x7f]") else (0, end + 1)
        if match := suspect.search(link.text, *within):
            return match.span()
    colon = reference.span("scheme")[1]
    if reference.scheme and link.text[colon:start] != "://":
        return colon, max(start, colon + 1)
    return reference.span("host") if reference.host else (start, end)
