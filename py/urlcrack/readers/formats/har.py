"""HAR, a browser's record of its requests: each URL with its status and the redirects that followed."""

import json
import re
from collections.abc import Iterator
from datetime import datetime

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Link, Progress, Role, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.formats.json import json_errors
from urlcrack.readers.logs.requests import mention_at
from urlcrack.readers.logs.times import time_of
from urlcrack.readers.outcomes import REDIRECTS, Exchange, exchange_of, outcome_of
from urlcrack.readers.visits import Visit, VisitKind
from urlcrack.syntax.url import try_url
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_START = re.compile(r'\{\s*"log"\s*:\s*\{\s*"(?:version|creator|pages|entries|browser|comment)"')
_STATUS = re.compile(r"\s*(-?[0-9]{1,9})(?:\.0)?\s*")
_PAGES = ("document", "iframe", "frame")
_ANY_TYPE = ("*/*", "x-unknown", "application/octet-stream")
# What was requested, and where the response pointed.
_Exchange = tuple[Exchange, str | None]


def _member(value: object, *names: str) -> object:
    """None where the file does not have the shape that leads there."""
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _headers(message: object) -> dict[str, str]:
    """The first value of each, by its name in lower case."""
    headers = _member(message, "headers")
    pairs = ((_member(each, "name"), _member(each, "value")) for each in (headers if isinstance(headers, list) else ()))
    return {str(name).lower(): value for name, value in reversed(list(pairs)) if isinstance(value, str)}


def _visit(entry: object, status: int | None) -> Visit:
    referrer = _headers(_member(entry, "request")).get("referer")
    return Visit(VisitKind.REQUEST, _time(entry), referrer=referrer, status=status if status and status > 0 else None)


def _time(entry: object) -> datetime | None:
    return time_of(str(_member(entry, "startedDateTime")))


def _in_order_of_time(entries: list[object]) -> list[int]:
    """Their numbers. HAR leaves the sorting to the reader. An entry without a time stays after the one before it."""
    times, time = {}, 0.0
    for number, entry in enumerate(entries, 1):
        time = times[number] = started.timestamp() if (started := _time(entry)) else time
    return sorted(times, key=times.__getitem__)


def _role(entry: object) -> Role:
    """Browsers record the kind of a request in different ways. One of no known kind may be a page."""
    headers = _headers(_member(entry, "request"))
    if kind := _member(entry, "_resourceType") or headers.get("sec-fetch-dest"):
        is_page = str(kind).lower() in _PAGES
    else:
        types = [
            str(each) for each in (headers.get("accept"), _member(entry, "response", "content", "mimeType")) if each
        ]
        is_page = not types or any("html" in each for each in types) or all(each in _ANY_TYPE for each in types)
    return Role.CLICK if is_page else Role.LOAD


def _exchange(url: str, response: object) -> _Exchange:
    written = _STATUS.fullmatch(str(_member(response, "status")))
    status = int(written[1]) if written else None
    is_redirect = status in REDIRECTS or status is None
    visit = exchange_of(url, status, headers := _headers(response))
    location = _member(response, "redirectURL") or headers.get("location") if is_redirect else None
    if not isinstance(location, str) or not location.strip():
        return visit, None
    target = try_url(location, url)
    return visit, target.href if target else location


def read(text: str, context: ReadContext) -> Iterator[Event]:
    with json_errors():
        # Python refuses to make an int of very many digits.
        entries = _member(json.loads(text, parse_int=float, strict=False), "log", "entries")
    if not isinstance(entries, list):
        raise URLError("damaged-file", "This is JSON, but has no log.entries as a HAR file does.")
    # From the last entry back, so that a redirect meets the next request for its target.
    later: dict[str, tuple[Exchange, ...]] = {}
    events: list[Event] = []
    for count, number in reversed(list(enumerate(_in_order_of_time(entries), 1))):
        url = _member(entries[number - 1], "request", "url")
        if not isinstance(url, str) or not url.strip():
            events.append(Unread(f"entry {number}", "It has no request URL. Export the HAR file again."))
            continue
        exchange, target = _exchange(url.strip(), _member(entries[number - 1], "response"))
        rest = later.get(target.partition("#")[0], (Exchange(target, None),)) if target else ()
        visits = later[exchange.url.partition("#")[0]] = (exchange, *rest[: 2 * limits.REDIRECTS])
        role = _role(entries[number - 1])
        visit = _visit(entries[number - 1], exchange.status)
        if target and target.partition("#")[0] not in later:
            events.append(Link(target, f"entry {number}, redirect", role=role, visit=mention_at(visit)))
        outcome = None if exchange.status is None else outcome_of(visits)
        events.append(Link(exchange.url, f"entry {number}", None, outcome, role=role, visit=visit))
        if count % 200 == 0:
            events.append(Progress(count / len(entries)))
    yield from reversed(events)


FORMAT = Format(
    "har", read, ("har",), looks_like=lambda start: bool(_START.match(start)), rank=1, falls_back_to_text=True
)
