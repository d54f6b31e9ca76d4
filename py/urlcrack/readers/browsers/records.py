"""The values of a browser's record, which in a damaged file may be of any type."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from urlcrack.readers.events import Event, Link, Progress, Unread
from urlcrack.readers.visits import Visit, VisitKind

if TYPE_CHECKING:
    from urlcrack.readers.databases.tables import Database, Row

# Firefox keeps its own saved searches, such as "Most Visited", as URLs.
SAVED_SEARCH = "place:"
_NUMBER = re.compile(r"[0-9]{1,19}(?:\.[0-9]{1,19})?")
_VISITS_PER_PROGRESS = 2000


class Clock(NamedTuple):
    epoch: datetime
    # Of one tick.
    microseconds: int

    def time(self, ticks: object) -> datetime | None:
        """Browsers write 0 for a time that they do not know. JSON and HTML have the number as text."""
        if isinstance(ticks, str):
            ticks = None if not _NUMBER.fullmatch(ticks) else float(ticks) if "." in ticks else int(ticks)
        if not isinstance(ticks, (int, float)) or not ticks > 0:
            return None
        try:
            return self.epoch + timedelta(0, 0, ticks * self.microseconds)
        except OverflowError:
            return None


UNIX_SECONDS = Clock(datetime(1970, 1, 1, tzinfo=UTC), 1_000_000)
UNIX_MILLISECONDS = UNIX_SECONDS._replace(microseconds=1000)
UNIX_MICROSECONDS = UNIX_SECONDS._replace(microseconds=1)
CHROMIUM_TIME = Clock(datetime(1601, 1, 1, tzinfo=UTC), 1)
APPLE_TIME = Clock(datetime(2001, 1, 1, tzinfo=UTC), 1_000_000)


class Browser(NamedTuple):
    """How to know a browser's history database, and to read it."""

    wrote: Callable[[Database], bool]
    read: Callable[[Database], Iterator[Event]]
    # A regex for the names of its own tables. Any other is searched as text.
    tables: str


def text_of(value: object) -> str | None:
    if isinstance(value, bytes):
        value = value.decode("utf-8", "replace")
    return value.strip() or None if isinstance(value, str) else None


def file_name(path: object) -> str | None:
    """The last part of a path of any system, or of a file: URL."""
    text = text_of(path) or ""
    name = text.replace("\\", "/").rpartition("/")[2]
    return (unquote(name) if text.startswith("file:") else name) or None


class Page(NamedTuple):
    url: str
    title: str | None = None
    # In the browser's own ticks.
    last_visit: object = None


class History:
    """Every browser keeps each URL once, and its visits in a second table that refers to it."""

    def __init__(self, clock: Clock, pages: Iterator[Row], visits: Iterator[Row]) -> None:
        """A page's row has its number, URL, title and last visit. A visit's starts with its number and its page's."""
        self._clock = clock
        self.pages = {
            number: Page(text, text_of(title), time) for number, url, title, time in pages if (text := text_of(url))
        }
        self._visits = list(visits)
        self._page_numbers = {row[0]: row[1] for row in self._visits}
        # The numbers of the pages that have had their link.
        self.listed = set(self._page_numbers.values())

    def url_of(self, visit: object) -> str | None:
        page = self.pages.get(self._page_numbers.get(visit))
        return page.url if page else None

    def visit_events(self, link_of: Callable[[Page, Row], Link]) -> Iterator[Event]:
        lost = 0
        for count, row in enumerate(self._visits, 1):
            if page := self.pages.get(row[1]):
                yield link_of(page, row)
            else:
                lost += 1
            if not count % _VISITS_PER_PROGRESS:
                yield Progress(count / len(self._visits))
        if lost:
            yield Unread("visits", f"The file no longer holds the URL for {lost:,} of them.")

    def unvisited_links(self) -> Iterator[Link]:
        """A browser may keep a URL after its visits have expired."""
        for number, page in self.pages.items():
            if number not in self.listed:
                time = self._clock.time(page.last_visit)
                visit = Visit(VisitKind.PAGE, time, None, page.title) if time else None
                yield Link(page.url, f"URL {number}, last visit" if time else f"URL {number}", visit=visit)


def visit_place(number: int, is_synced: bool) -> str:
    return f"visit {number}, on another device" if is_synced else f"visit {number}"
