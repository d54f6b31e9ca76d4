"""A browser's JSON: Chromium's Bookmarks, Firefox's bookmark backups, and exports of a history."""

import json
import re
from collections.abc import Iterator

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.browsers.entries import entry_of
from urlcrack.readers.browsers.records import SAVED_SEARCH
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, Event, Link, Progress, Prose
from urlcrack.readers.format import Format
from urlcrack.readers.formats.json import json_errors
from urlcrack.text.errors import URLError

_SIGN = re.compile(r'"roots"\s*:\s*\{\s*"\w+"\s*:\s*\{\s*"children"|"text/x-moz-place-container"|"time_usec"\s*:')


def _members(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(members := dict(pairs)) < len(pairs):
        raise URLError("damaged-file", "A browser repeats no name in its JSON.")
    return members


def read(text: str, context: ReadContext) -> Iterator[Event]:
    try:
        with json_errors():
            # Python refuses to make an int of very many digits.
            top = json.loads(text, object_pairs_hook=_members, parse_int=str, strict=False)
    except URLError:
        # No browser wrote it so, and the reader of any JSON says what is wrong with it.
        yield Attachment(text, "", format="json")
        return
    waiting: list[object] = [top]
    count = done = 0
    where = ""
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            if entry := entry_of(value):
                count, done, value = count + 1, done + len(entry.url) + 200, entry.others
                where = f"{entry.visit.kind} {count}"
                if not entry.url.startswith(SAVED_SEARCH):
                    yield Link(entry.url, where, visit=entry.visit)
                if not count % 500:
                    yield Progress(min(done / len(text), 1))
            waiting += reversed(value.values())
        elif isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, str) and may_hold_link(value):
            yield Prose(value, f"after {where}" if where else "", has_lines=False)


FORMAT = Format("bookmarks", read, looks_like=lambda start: start.startswith("{") and bool(_SIGN.search(start)), rank=1)
