"""HAR, a browser's record of its requests: each URL with its status and the redirects that followed."""

import json
import re
from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Link, Progress, Role, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.formats.json import json_errors
from urlcrack.readers.outcomes import REDIRECTS, Visit, outcome_of
from urlcrack.syntax.url import try_url
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_START = re.compile(r'\{\s*"log"\s*:\s*\{\s*"(?:version|creator|pages|entries|browser|comment)"')
_STATUS = re.compile(r"\s*(-?[0-9]{1,9})(?:\.0)?\s*")
_PAGES = ("document", "iframe", "frame")
_ANY_TYPE = ("*/*", "x-unknown", "application/octet-stream")
# What was requested, and where the response pointed.
_Exchange = tuple[Visit, str | None]


def _member(value: object, *names: str) -> object:
    """None where the file does not have the shape that leads there."""
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _header(message: object, name: str) -> object:
    headers = _member(message, "headers")
    named = (
        each for each in (headers if isinstance(headers, list) else ()) if str(_member(each, "name")).lower() == name
    )
    return _member(next(named, None), "value")


def _role(entry: object) -> Role:
    """Browsers record the kind of a request in different ways. One of no known kind may be a page."""
    request = _member(entry, "request")
    if kind := _member(entry, "_resourceType") or _header(request, "sec-fetch-dest"):
        is_page = str(kind).lower() in _PAGES
    else:
        types = [
            str(each)
            for each in (_header(request, "accept"), _member(entry, "response", "content", "mimeType"))
            if each
        ]
        is_page = not types or any("html" in each for each in types) or all(each in _ANY_TYPE for each in types)
    return Role.CLICK if is_page else Role.LOAD


def _exchange(url: str, response: object) -> _Exchange:
    written = _STATUS.fullmatch(str(_member(response, "status")))
    status = int(written[1]) if written else None
    is_redirect = status in REDIRECTS or status is None
    location = _member(response, "redirectURL") or _header(response, "location") if is_redirect else None
    if not isinstance(location, str) or not location.strip():
        return Visit(url, status), None
    target = try_url(location, url)
    return Visit(url, status), target.href if target else location


def read(text: str, context: ReadContext) -> Iterator[Event]:
    with json_errors():
        # Python refuses to make an int of very many digits.
        entries = _member(json.loads(text, parse_int=float, strict=False), "log", "entries")
    if not isinstance(entries, list):
        raise URLError("damaged-file", "This is JSON, but has no log.entries as a HAR file does.")
    # From the last entry back, so that a redirect meets the next request for its target.
    later: dict[str, tuple[Visit, ...]] = {}
    events: list[Event] = []
    for number in range(len(entries), 0, -1):
        url = _member(entries[number - 1], "request", "url")
        if not isinstance(url, str) or not url.strip():
            events.append(Unread(f"entry {number}", "It has no request URL. Export the HAR file again."))
            continue
        visit, target = _exchange(url.strip(), _member(entries[number - 1], "response"))
        rest = later.get(target.partition("#")[0], (Visit(target, None),)) if target else ()
        visits = later[visit.url.partition("#")[0]] = (visit, *rest[: 2 * limits.REDIRECTS])
        role = _role(entries[number - 1])
        if target and target.partition("#")[0] not in later:
            events.append(Link(target, f"entry {number}, redirect", role=role))
        outcome = None if visit.status is None else outcome_of(visits)
        events.append(Link(visit.url, f"entry {number}", None, outcome, role=role))
        if number % 200 == 0:
            events.append(Progress(number / len(entries)))
    yield from reversed(events)


FORMAT = Format(
    "har", read, ("har",), looks_like=lambda start: bool(_START.match(start)), rank=1, falls_back_to_text=True
)
