"""The same text, as other parsers read it.

Readings are compared with the URL Standard's, spelling aside. One that names another host is a rival. Rivals become
guesses and findings, so a model counts only where it adds a well-formed host to a link that a browser would open.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, TypedDict

from urlcrack.analysis.parsers.causes import suspects
from urlcrack.catalog.parsers import all_parsers, real_parsers
from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import READ, REFUSED, Reading
from urlcrack.catalog.parsers.plain import other_readings
from urlcrack.syntax.domains import ascii_label
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import Host, could_resolve, read_host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import remove_dot_segments
from urlcrack.syntax.schemes import SPECIAL_PORTS, default_port
from urlcrack.syntax.shorthand import port_number
from urlcrack.syntax.split import without_breaks
from urlcrack.syntax.url import try_url
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, covered

STANDARD = "URL Standard"
THIS_BROWSER = "this browser"
_FIELDS = ("host", "port", "user", "path")
_PLAIN_NAME = re.compile(r"[a-z0-9._-]*[a-z0-9]")


class BrowserReading(TypedDict):
    """What a browser's own `URL` made of a text."""

    hostname: str
    port: str
    username: str
    pathname: str


def standard_reading(link: Parsed) -> Reading:
    url = link.url
    if url is None:
        return Reading(STANDARD, None, error=link.error.message if link.error else None, outcome=REFUSED)
    return Reading(STANDARD, None, url.hostname or None, port_number(url.port), url.username or None, url.pathname)


def _browser(url: BrowserReading | Literal[False]) -> Reading:
    if url is False:
        return Reading(THIS_BROWSER, None, error="Throws TypeError.", outcome=REFUSED)
    host, user = url["hostname"] or None, url["username"] or None
    return Reading(THIS_BROWSER, None, host, port_number(url["port"]), user, url["pathname"])


def named_host(reading: Reading) -> Host | None:
    """The host that a request would go to; None where the reading has none that is well-formed."""
    text = reading.host or ""
    # Some parsers take the brackets off an IPv6 address.
    host = read_host(f"[{text}]" if ":" in text and "[" not in text else text)
    if host is None or host.address or _PLAIN_NAME.fullmatch(host.name):
        return host
    return host if host.registrable and could_resolve(host) else None


@lru_cache(maxsize=64)
def _in_punycode(host: str) -> str:
    return ".".join(map(ascii_label, unicodedata.normalize("NFC", host.lower()).split(".")))


def spelling_aside(host: str | None, scheme: str | None) -> str | None:
    """One text for a host in any letter case, in Unicode or Punycode, and for any way to write an IPv6 address."""
    if not host or (scheme == "file" and host == "localhost"):
        return None
    host = host if scheme in SPECIAL_PORTS else unescape(host)
    if ":" in host:
        address = read_host(f"[{host.strip('[]')}]")
        return address.ascii if address else host
    return host.lower() if host.isascii() or len(host) > limits.INTERNATIONAL_HOST_LENGTH else _in_punycode(host)


def _comparable(reading: Reading, scheme: str | None, with_path: bool) -> tuple[object, ...]:
    path = (reading.path or ("/" if scheme in SPECIAL_PORTS else "")) if with_path else ""
    return (
        spelling_aside(reading.host, scheme),
        default_port(scheme) if reading.port is None else reading.port,
        unescape(reading.user or ""),
        unescape(remove_dot_segments(path) if path.startswith("/") else path),
    )


def _compared(link: Parsed, readings: Iterable[Reading]) -> list[Reading]:
    standard, with_path = standard_reading(link), len(link.text) <= limits.OTHER_PARSERS_LENGTH
    # Most parsers read the same, and are then compared once.
    known: dict[object, tuple[str, ...]] = {standard[2:6]: ()}
    expected, compared = None, []
    for reading in readings:
        differs = known.get(reading[2:6]) if reading.outcome is READ else ()
        if differs is None:
            expected = expected or _comparable(standard, link.scheme, with_path)
            pairs = zip(_FIELDS, _comparable(reading, link.scheme, with_path), expected, strict=True)
            differs = known[reading[2:6]] = tuple(name for name, got, wanted in pairs if got != wanted)
        compared.append(reading._replace(differs=differs) if differs else reading)
    return compared


def readings_of(link: Parsed, browser: BrowserReading | Literal[False] | None = None) -> tuple[Reading, ...]:
    """`browser` is what a browser made of `text_to_read(link)`, or False where it threw."""
    text = text_to_read(link)
    others, is_plain = other_readings(text)
    others = others if browser is None else [_browser(browser), *others]
    is_settled = link.url is None or (is_plain and browser is None)
    return standard_reading(link), *(others if is_settled else _compared(link, others))


def _lacks_scheme_and_slashes(link: Parsed) -> bool:
    return link.form is Form.SCP or (link.form is Form.BARE_HOST and not link.reference.span("authority")[0])


def text_for_browser(link: Parsed) -> str:
    """The text as it is written. Only a base is filled in, or the scheme of the page on which //host/path stands."""
    return _shortened(link, link.text) if _lacks_scheme_and_slashes(link) else text_to_read(link)


def readings_as_written(link: Parsed, browser: BrowserReading | Literal[False] | None = None) -> tuple[Reading, ...]:
    """With nothing filled in. `browser` is what a browser made of `text_for_browser(link)`."""
    standard = standard_reading(link)
    if _lacks_scheme_and_slashes(link):
        # To the standard, localhost:3000 has the scheme localhost, and a.example/x is no URL.
        standard = standard_reading(link._replace(url=try_url(link.text)))
    others, _ = other_readings(_shortened(link, link.text))
    return standard, *_compared(link, others if browser is None else [_browser(browser), *others])


def with_language(parser: str) -> str:
    """Its name, and the programming language that it is used from, unless the name tells."""
    language = next((each.language for each in all_parsers() if each.name == parser), "JavaScript")
    return parser if parser.startswith(language) else f"{parser}, {language}"


def dissenting_readings(link: Parsed) -> list[Reading]:
    """Those whose host is not the browser's: another, another spelling, a malformed one, or none."""
    if link.url is None or link.host is None or link.form in (Form.JDBC, Form.SCP):
        return []
    # Other schemes have clients with grammars of their own, beside which a model's reading says nothing.
    parsers = all_parsers() if link.scheme in SPECIAL_PORTS else real_parsers()
    text = text_to_read(link)
    in_doubt = {test for test in {parser.may_differ for parser in parsers} if test(link)}
    readings = _compared(link, (parser.read(text) for parser in parsers if parser.may_differ in in_doubt))
    return [each for each in readings if "host" in each.differs]


def _is_name_remnant(host: Host, link: Parsed) -> bool:
    """Whether it is what is left of an international name in escapes, such as the b of b%C3%BCcher.example."""
    raw = link.reference.host or ""
    is_international = link.host is not None and unescape(raw).lower() == link.host.unicode != link.host.ascii
    return is_international and raw.isascii() and not host.scope and not (host.registrable and could_resolve(host))


def _is_cut_from_password(reading: Reading, link: Parsed) -> bool:
    """In db://u:p@ss\\word@host, a parser that stops at the backslash takes ss for the host."""
    front, backslash, _ = (link.reference.password or "").partition("\\")
    return bool(reading.host and backslash and "@" in front)


def _rivals_among(readings: Iterable[Reading], link: Parsed) -> list[Reading]:
    rivals, names = [], {link.host and link.host.name}
    for reading in readings:
        host = named_host(reading)
        is_news = host and host.name not in names and not _is_name_remnant(host, link)
        if is_news if reading.modelled else not _is_cut_from_password(reading, link):
            rivals.append(reading)
            names.add(host and host.name)
    return rivals


def rival_readings(link: Parsed) -> list[Reading]:
    """The real parsers that dissent, and the first model for each well-formed host that only models name."""
    # Where the authority is plain, a parser may find no host, but none finds another.
    if link.is_canonical or not has_odd_authority(link):
        return []
    return _rivals_among(dissenting_readings(link), link)


def readings_at_odds(link: Parsed) -> list[Reading]:
    """Of a web link that a browser refuses: a reading for each well-formed host, where there are several."""
    if link.url or link.scheme not in SPECIAL_PORTS:
        return []
    spilled = link.spilled_password
    # A password that broke the link may be taken for a host, which must not be shown.
    public = spilled and without_breaks(covered(link.text, [spilled.span], " ")).lower()
    named: dict[str, Reading] = {}
    for reading in readings_of(link):
        if (host := named_host(reading)) and (public is None or host.name in public):
            named.setdefault(host.name, reading)
    return list(named.values()) if len(named) > 1 else []


def text_to_read(link: Parsed) -> str:
    """The text, with an assumed scheme or a base filled in."""
    if link.form == Form.BARE_HOST and link.url:
        return _shortened(link, f"{link.scheme}:{'' if link.reference.span('authority')[0] else '//'}{link.text}")
    return _shortened(link, link.absolute)


def _shortened(link: Parsed, text: str) -> str:
    if len(text) <= limits.OTHER_PARSERS_LENGTH:
        return text
    cut = text[: max(limits.OTHER_PARSERS_LENGTH, link.reference.span("authority")[1] + 1)]
    # Half an escape would make strict parsers refuse.
    return cut[: cut.rindex("%")] if "%" in cut[-2:] else cut


def cause_of_disagreement(link: Parsed) -> Span:
    """The first character that parsers take differently, or else the stretch that holds it."""
    return next(suspects(link)).span
