"""The same text, as other parsers read it."""

import re
import unicodedata
from typing import Literal, TypedDict

from urlcrack.catalog.parsers import all_parsers
from urlcrack.catalog.parsers.record import Reading
from urlcrack.syntax.domains import ascii_label
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import remove_dot_segments
from urlcrack.syntax.schemes import SPECIAL_PORTS, default_port
from urlcrack.syntax.shorthand import port_number
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span

STANDARD = "URL Standard"
_SUSPECTS = [re.compile(pattern) for pattern in (r"\\", r"[\x00-\x20]", "%", r"[^\x00-\x7f]", "@(?=[^@]*+@)")]


class BrowserReading(TypedDict):
    """What a browser's own `URL` made of a text."""

    hostname: str
    port: str
    username: str
    pathname: str


def _standard(link: Parsed) -> Reading:
    url = link.url
    if url is None:
        return Reading(STANDARD, None, error=link.error.message if link.error else None, refuses=True)
    return Reading(STANDARD, None, url.hostname or None, port_number(url.port), url.username or None, url.pathname)


def _browser(url: BrowserReading | Literal[False]) -> Reading:
    if url is False:
        return Reading("this browser", None, error="Throws TypeError.", refuses=True)
    host, user = url["hostname"] or None, url["username"] or None
    return Reading("this browser", None, host, port_number(url["port"]), user, url["pathname"])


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


def _compared(link: Parsed, readings: list[Reading]) -> list[Reading]:
    expected = _comparable(_standard(link), link.scheme)
    if len(link.text) > limits.OTHER_PARSERS_LENGTH:
        del expected["path"]

    def differing(reading: Reading) -> tuple[str, ...]:
        got = _comparable(reading, link.scheme)
        return tuple(name for name in expected if got[name] != expected[name])

    return [each if each.refuses else each._replace(differs=differing(each)) for each in readings]


def readings_of(link: Parsed, browser: BrowserReading | Literal[False] | None = None) -> tuple[Reading, ...]:
    """`browser` is what a browser made of `text_to_read(link)`, or False where it threw."""
    text = text_to_read(link)
    others = [] if browser is None else [_browser(browser)]
    others += [parser.read(text) for parser in all_parsers()]
    is_settled = link.url is None or (link.is_canonical and browser is None)
    return _standard(link), *(others if is_settled else _compared(link, others))


def rival_readings(link: Parsed) -> list[Reading]:
    """Those that name another host than a browser reaches, if only in another spelling."""
    if link.is_canonical or link.url is None or link.host is None or link.form in (Form.JDBC, Form.SCP):
        return []
    readings = [parser.read(text_to_read(link)) for parser in all_parsers() if parser.may_differ(link)]
    return [each for each in _compared(link, readings) if "host" in each.differs] if readings else []


def text_to_read(link: Parsed) -> str:
    """What a filter would be handed: the text, with an assumed scheme or a base filled in."""
    if link.form == Form.BARE_HOST and link.url:
        text = f"{link.scheme}:{'' if link.reference.span('authority')[0] else '//'}{link.text}"
    else:
        text = link.absolute
    return text[: max(limits.OTHER_PARSERS_LENGTH, link.reference.span("authority")[1] + 1)]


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
