"""The bookmarks, visits and downloads that browsers keep or export as JSON, property lists and HTML."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from urlcrack.readers.browsers.records import (
    APPLE_TIME,
    CHROMIUM_TIME,
    UNIX_MICROSECONDS,
    UNIX_MILLISECONDS,
    UNIX_SECONDS,
    Clock,
    file_name,
    text_of,
)
from urlcrack.readers.visits import Visit, VisitKind


class _Shape(NamedTuple):
    """The names of an entry's members. A dot leads into a member."""

    kind: VisitKind
    url: str
    # One that tells such an entry from other things that have a URL.
    mark: str
    title: str
    time: str
    clock: Clock


_SHAPES = (
    # Chromium's Bookmarks, and Firefox's backups.
    _Shape(VisitKind.BOOKMARK, "url", "date_added", "name", "date_added", CHROMIUM_TIME),
    _Shape(VisitKind.BOOKMARK, "uri", "type", "title", "dateAdded", UNIX_MICROSECONDS),
    # The history that Google Takeout and Safari export.
    _Shape(VisitKind.PAGE, "url", "time_usec", "title", "time_usec", UNIX_MICROSECONDS),
    # Safari's Bookmarks.plist and Downloads.plist, and the History.plist of its early versions.
    _Shape(VisitKind.BOOKMARK, "URLString", "WebBookmarkType", "URIDictionary.title", "dateAdded", APPLE_TIME),
    _Shape(
        VisitKind.DOWNLOAD,
        "DownloadEntryURL",
        "DownloadEntryURL",
        "DownloadEntryPath",
        "DownloadEntryDateAddedKey",
        APPLE_TIME,
    ),
    _Shape(VisitKind.PAGE, "", "lastVisitedDate", "title", "lastVisitedDate", APPLE_TIME),
)


# Icons, and what macOS keeps to find a downloaded file or to sync an entry.
_NO_LINKS = frozenset(
    {"iconUri", "iconuri", "favicon_url", "DownloadEntryBookmarkBlob", "DownloadEntryPostBookmarkBlob", "Sync"}
)


class Entry(NamedTuple):
    url: str
    visit: Visit
    # The members that this leaves to be searched.
    others: dict[str, object]


def _member(members: object, path: str) -> object:
    for name in path.split("."):
        members = members.get(name) if isinstance(members, dict) else None
    return members


def entry_of(members: dict[str, object]) -> Entry | None:
    for shape in _SHAPES:
        if shape.mark in members and (url := text_of(members.get(shape.url))):
            title = (file_name if shape.kind is VisitKind.DOWNLOAD else text_of)(_member(members, shape.title))
            ticks = members.get(shape.time) or _member(members, "ReadingList.DateAdded")
            time = ticks.replace(tzinfo=UTC) if isinstance(ticks, datetime) else shape.clock.time(ticks)
            used = shape.url, shape.title.partition(".")[0]
            others = {name: value for name, value in members.items() if name not in used and name not in _NO_LINKS}
            return Entry(url, Visit(shape.kind, time, None, title), others)
    return None


def exported_bookmark(attributes: Mapping[str, str], title: str | None) -> Visit:
    """An anchor in Netscape's format, which all browsers export. Some programs write finer units than its seconds."""
    added = (attributes.get("add_date") or "").strip()
    clock = UNIX_SECONDS if len(added) < 12 else UNIX_MILLISECONDS if len(added) < 15 else UNIX_MICROSECONDS
    return Visit(VisitKind.BOOKMARK, clock.time(added), None, title)
