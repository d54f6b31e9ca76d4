"""Apple's property lists, as XML or binary: the shortcuts .webloc, .inetloc and .fileloc, and Safari's files."""

import re
from collections.abc import Iterator

from urlcrack.readers.browsers.entries import entry_of
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import errors_as_damage
from urlcrack.readers.events import Attachment, Event, Link, Prose
from urlcrack.readers.format import Format

_AS_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,99}(?:<\?xml[^>]{0,200}>\s{0,99})?<(?:!DOCTYPE )?plist[\s>]")
_AS_BINARY = b"bplist00"


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    import plistlib

    with errors_as_damage("property list"):
        top = plistlib.loads(
            data.lstrip(), fmt=plistlib.FMT_BINARY if data.startswith(_AS_BINARY) else plistlib.FMT_XML
        )
    waiting: list[tuple[str, object]] = [("", top)]
    # A binary list can name one value many times, and even hold itself.
    seen: set[tuple[int, bool]] = set()
    count = 0
    while waiting:
        key, value = waiting.pop()
        if (id(value), key == "URL") in seen:
            continue
        seen.add((id(value), key == "URL"))
        if isinstance(value, dict):
            if entry := entry_of(value):
                count, value = count + 1, entry.others
                context.budget.take(len(entry.url) + len(entry.visit.title or ""))
                yield Link(entry.url, f"{entry.visit.kind} {count}", visit=entry.visit)
            waiting += [(str(name), each) for name, each in reversed(value.items())]
        elif isinstance(value, list):
            waiting += [(key, each) for each in reversed(value)]
        elif isinstance(value, str) and value.strip():
            yield Link(value.strip(), key) if key == "URL" else Prose(value, key, has_lines=False)
        elif isinstance(value, bytes) and value:
            yield Attachment(value, key)


FORMAT = Format("plist", read, ("webloc",), signature=_AS_BINARY, matches_bytes=lambda data: bool(_AS_XML.match(data)))
