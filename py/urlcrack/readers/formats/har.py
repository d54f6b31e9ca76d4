"""HAR, a browser's record of its requests: each URL with its status and the redirects that followed."""

import json
import re
from collections.abc import Iterator
from typing import Any

from urlcrack.readers.events import Event, Link, Progress, Unread
from urlcrack.readers.formats.json import not_json
from urlcrack.readers.outcomes import REDIRECTS, Visit, outcome_of
from urlcrack.readers.record import Format
from urlcrack.syntax.url import try_url
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_START = re.compile(r'\{\s*"log"\s*:\s*\{\s*"(?:version|creator|pages|entries|browser|comment)"')
# What was requested, and where the response pointed.
_Exchange = tuple[Visit, str | None]


def _exchange(entry: Any) -> _Exchange:
    url, response = entry["request"]["url"].strip(), entry.get("response") or {}
    status = None if response.get("status") is None else int(response["status"])
    if status not in REDIRECTS:
        return Visit(url, status), None
    headers = (header["value"] for header in response.get("headers", ()) if header["name"].lower() == "location")
    location = response.get("redirectURL") or next(headers, None)
    target = try_url(location, url) if location else None
    return Visit(url, status), target.href if target else None


def read(text: str) -> Iterator[Event]:
    try:
        entries = list(json.loads(text)["log"]["entries"])
    except json.JSONDecodeError as error:
        raise not_json(error) from error
    except (LookupError, TypeError) as error:
        raise URLError("damaged-file", "This is JSON, but has no log.entries as a HAR file does.") from error
    # From the last entry back, so that a redirect meets the next request for its target.
    later: dict[str, tuple[Visit, ...]] = {}
    events: list[Event] = []
    for number in range(len(entries), 0, -1):
        try:
            visit, target = _exchange(entries[number - 1])
        except (LookupError, TypeError, AttributeError, ValueError):
            events.append(Unread(f"entry {number}", "It has no readable request URL and status."))
            continue
        rest = later.get(target.partition("#")[0], (Visit(target, None),)) if target else ()
        visits = later[visit.url.partition("#")[0]] = (visit, *rest[: 2 * limits.REDIRECTS])
        if target and target.partition("#")[0] not in later:
            events.append(Link(target, f"entry {number}, redirect"))
        events.append(Link(visit.url, f"entry {number}", None, None if visit.status is None else outcome_of(visits)))
        if number % 200 == 0:
            events.append(Progress(number / len(entries)))
    yield from reversed(events)


FORMAT = Format(
    "har", read, ("har",), looks_like=lambda start: bool(_START.match(start)), rank=1, falls_back_to_text=True
)
