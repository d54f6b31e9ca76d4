"""Lines whose fields have fixed places. Each group is named for its `Field`; the others are searched as text."""

import re
from collections.abc import Callable
from functools import cache

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.events import Event, RowId
from urlcrack.readers.logs.requests import (
    ADDRESS,
    MISSING,
    mention_at,
    other_text,
    request_events,
    server_address,
    visit_of,
)
from urlcrack.readers.logs.times import TIME
from urlcrack.text.spans import covered

# Apache puts a backslash before a quote, nginx writes \x22, and Squid leaves it as it is.
_QUOTED = r'(?:[^"\\]++|\\.?|"(?![ ,]|\Z))*+'
# What syslog, Docker or grep puts before a line.
_PREFIX = r"(?P<before>.{0,300}?[ :])??"
_FILE_AND_LINE = r"[^\s:]{1,300}+:(?:\d++:(?=\d++\.))?"
_REQUEST = r'"(?P<request>[A-Z][A-Z_-]{2,19} ' + _QUOTED + ')"'
# The format that nginx ships with has X-Forwarded-For after the user agent.
_FORWARDED = r'(?= "[^"]*+" "(?P<forwarded>(?:[^"]{0,900}?, ?)??(?:[\d.]{7,15}+|[\da-f]*+:[\da-f:.]++))")'
_AFTER_COMMON_FIELDS = (
    rf' (?P<status>\d{{3}}|-) (?:\d++|-)(?: "(?P<referrer>{_QUOTED})"(?:{_FORWARDED})?)?(?P<after>.*)'
)
_COMMON_FIELDS = (
    rf"(?:(?P<site>[a-zA-Z0-9][\w.-]*[a-zA-Z](?::\d++)?|[\d.]++:\d++) )?"
    r"(?P<client>[\w.-]++(?::\d++)?|(?:[0-9a-fA-F]*+:){2}[0-9a-fA-F:.]*+(?:%\w++)?)(?:, [\w.:]++)*+"
    rf" (?:-|(?P<host>[\w-]++\.[\w.-]++)|[a-z]\w*+) (?P<user>[^\s\[]++(?: [^\s\[.-]++)?) \[(?P<time>[^\]]{{10,40}}+)\] "
    rf'"(?P<request>[A-Z]++ \S++ HTTP/[\d.]++|{_QUOTED})"'
)

# Each with a text that its lines hold.
_LAYOUTS = (
    # The Common Log Format and its extensions: Apache, nginx, Traefik, and Squid's emulation.
    ('] "', rf"{_COMMON_FIELDS}{_AFTER_COMMON_FIELDS}"),
    ('] "', rf"(?P<before>.{{0,300}}?(?::|\|| -) ++|{_FILE_AND_LINE}){_COMMON_FIELDS}{_AFTER_COMMON_FIELDS}"),
    # Squid's own format.
    (
        "/",
        rf"{_PREFIX}(?P<time>\d{{9,10}}\.\d{{3}}) ++-?\d++ (?P<client>\S++) \w++/(?P<status>\d++) \d++ "
        r"(?P<method>\S++) (?P<url>\S++)(?: (?P<user>\S++) \w++/(?P<peer>[\d.]++(?!\S))?)?(?P<after>.*)",
    ),
    # Envoy and Istio.
    (
        '] "',
        rf"{_PREFIX}\[(?P<time>\d{{4}}-[^\]]{{10,40}}+)\] {_REQUEST} (?P<status>\d++) "
        r'(?P<between>(?:[^"]*+"[^"]*+" )??[^"]*+)"(?P<client>[^",]*+)[^"]*+" (?P<after>"[^"]*+") "[^"]*+" '
        r'"(?P<site>[^"]*+)" "[^"]*+"(?: \S++ \S++ \S++ (?P<address>\S++))?(?P<end>.*)',
    ),
    # HAProxy. Which headers it captures is a setting, and the host is usually the first.
    (
        "] ",
        rf"{_PREFIX}(?P<client>[0-9a-fA-F.:]{{3,45}}):\d++ \[(?P<time>[^\]]{{10,40}}+)\] \S++ \S++ [-+\d/]++ "
        r'(?P<status>-?\d++) [^{"]*+(?:\{(?P<site>[\w.-]+\.[a-zA-Z]++(?::\d++)?)(?=[|}]))?(?P<between>[^"]*+)'
        rf"{_REQUEST}(?P<after>.*)",
    ),
    # Elastic Load Balancing: application and classic load balancers.
    (
        "Z ",
        r"(?:\w++ )?(?P<time>\d{4}-\S{10,30}Z) \S++ (?P<client>\S{3,47}):\d++ \S++ (?:[-\d.]++ ){3}(?P<status>\S++) "
        rf"\S++ \d++ \d++ {_REQUEST}(?P<after>.*)",
    ),
    # nginx's error log.
    (
        ", client: ",
        rf"{_PREFIX}(?P<time>\d{{4}}/\d\d/\d\d [\d:]{{8}}) (?P<between>\[.{{0,4000}}?), client: (?P<client>[^,]++), "
        rf'server: [^,]*+, request: {_REQUEST}(?:, upstream: "(?P<end>[^"]*+)")?(?:, host: "(?P<site>[^"]*+)")?'
        rf'(?:, referrer: "(?P<referrer>{_QUOTED})")?(?P<after>.*)',
    ),
    # A time, who asked, and the link.
    (
        "://",
        rf"\[?(?P<time>{TIME})\]?[ \t]++(?:(?P<client>{ADDRESS})|(?P<user>[a-z][\w.@\\-]*+)(?=\s++[A-Z]))[ \t]++"
        r"(?:(?:GET|POST|PUT|HEAD)[ \t]++)?(?P<url>https?://\S++)(?:[ \t]++(?P<status>\d{3})(?!\S))?(?P<after>.*)",
    ),
    # Cisco ASA.
    (
        " Accessed URL ",
        r"(?P<before>.{0,300}?) (?:(?P<user>[^\s@]++)@)?(?P<client>[\d.]++) "
        r"Accessed URL (?P<peer>[\d.]++):(?P<url>\S++)",
    ),
    # The query logs of BIND, dnsmasq and Unbound.
    (
        " query: ",
        r"(?P<before>.{0,300}?)client (?:@\w++ )?(?P<client>[\w.:]++)#\d++(?: \([^)]*+\))?: "
        r"(?:view [\w-]++: |UDP: |TCP: )*+query: (?P<site>\S++) IN (?P<after>.*)",
    ),
    (" query[", r"(?P<before>.{0,300}?) query\[\w++\] (?P<site>\S++) from (?P<client>[\w.:]++)"),
    (
        " IN",
        rf"(?P<before>.{{0,300}}?) (?:info|query|reply): (?P<client>{ADDRESS}) "
        r"(?P<site>\S++) \w++ IN\b(?P<after>.*)",
    ),
)
# Any other line with a request in it. Its time and its client are the first before that.
_ANY_REQUEST = (
    (' HTTP/', rf'(?P<before>[^"]{{0,1000}}+(?:"(?![A-Z]++ )[^"]*+"[^"]{{0,1000}}+){{0,8}}){_REQUEST}'
     rf'(?: (?P<status>\d{{3}})\b(?: (?:\d++|-) "(?P<referrer>{_QUOTED})")?)?(?P<after>.*)'),
    ("CONNECT ", r"(?P<before>.{0,1000}?)\b(?P<request>CONNECT (?:[\w.-]++|\[[\w:.]++\]):\d{1,5})\b(?P<after>.*)"),
    ("T http", r"(?P<before>.{0,1000}?)\b(?P<request>(?:GET|POST|PUT) https?://[^\s\"',]++)"
     r"(?: (?P<status>\d{3})(?!\S))?(?P<after>(?: .*)?)"),
)  # fmt: skip
_OTHER_GROUPS = ("before", "user", "between", "after", "end", "unexpected")
_SEARCHED_GROUPS = ("url", "referrer", "request", *_OTHER_GROUPS)
_find_time = re.compile(TIME).search
_find_client = re.compile(rf"(?<![\w.:/-])(?!::(?!\w))(?:{ADDRESS})(?![\w.])").search
_ESCAPES = re.compile(r'(?:\\x[0-9A-Fa-f]{2})++|\\["\\]')


def _unescaped_run(escapes: re.Match[str]) -> str:
    """Bytes that are no text, or are control characters, get the form that they would have in a link."""
    if escapes[0][1] != "x":
        return escapes[0][1]
    text = bytes.fromhex(escapes[0].replace("\\x", "")).decode("utf-8", "surrogateescape")
    return text if text.isprintable() else escapes[0].replace("\\x", "%")


def unescaped(text: str) -> str:
    """Web servers and Zeek write unusual bytes as \\xNN."""
    return _ESCAPES.sub(_unescaped_run, text) if "\\" in text else text


# Compiling these would slow the start of every scan.
@cache
def _matchers() -> list[tuple[str, Callable[[str], re.Match[str] | None], tuple[str, ...]]]:
    """Each with its sign, and the names of its groups in their order."""
    patterns = [(sign, re.compile(layout)) for sign, layout in (*_LAYOUTS, *_ANY_REQUEST)]
    return [(sign, pattern.fullmatch, tuple(pattern.groupindex)) for sign, pattern in patterns]


def _unexpected(found: re.Match[str], values: dict[str, str]) -> str:
    """The rest of the line, if a link stands where the layout has none."""
    left = found.string.count("://")
    for name in _SEARCHED_GROUPS:
        if name in values and not (left := left - values[name].count("://")):
            return ""
    return covered(found.string, sorted(found.span(name) for name in _SEARCHED_GROUPS if name in values), " ")


def values_in(line: str) -> dict[str, str] | None:
    for sign, match, names in _matchers():
        if sign in line and (found := match(line)):
            values = {name: value for name, value in zip(names, found.groups("")) if value not in MISSING}  # noqa: B905 - a keyword is slow
            if "://" in line and (unexpected := _unexpected(found, values)):
                values["unexpected"] = unexpected
            if "\\" in line:
                values = {name: unescaped(value) for name, value in values.items()}
            for field, find in (("time", _find_time), ("client", _find_client)) if "before" in values else ():
                if field not in values and (before := find(values["before"])):
                    values[field] = before[0]
            # A manual may quote a request too.
            is_record = "time" in values or "client" in values or sign == "CONNECT "
            return values if is_record else None
    return None


def layout_events(values: dict[str, str], where: str, row: RowId | None) -> list[Event]:
    visit = visit_of(values)
    events: list[Event] = [*request_events(values, visit, lambda _: where, row)[0]]
    if "peer" in values:
        events.append(server_address(values["peer"], where, row, visit))
    for name in _OTHER_GROUPS:
        if name in values and may_hold_link(text := values[name]):
            events.append(other_text(text, where, row, mention_at(visit)))
    return events
