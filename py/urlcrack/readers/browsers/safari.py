"""Safari's History.db."""

from collections.abc import Iterator

from urlcrack.readers.browsers.records import APPLE_TIME, Browser, History, Page, text_of, visit_place
from urlcrack.readers.databases.tables import Database, Row
from urlcrack.readers.events import Event, Link
from urlcrack.readers.visits import Visit, VisitKind

# A visit's origin.
_FROM_ICLOUD = 1


def _read(database: Database) -> Iterator[Event]:
    history = History(
        APPLE_TIME,
        ((number, url, None, None) for number, url in database.rows("history_items", "url")),
        database.rows("history_visits", "history_item", "visit_time", "title", "redirect_source", "origin"),
    )

    def link_of(page: Page, row: Row) -> Link:
        # Safari records the visit that led here only for a redirect.
        number, _, time, title, previous, origin = row
        visit = Visit(VisitKind.PAGE, APPLE_TIME.time(time), None, text_of(title), history.url_of(previous))
        return Link(page.url, visit_place(number, origin == _FROM_ICLOUD), visit=visit)

    yield from history.visit_events(link_of)
    yield from history.unvisited_links()
    for number, url in database.rows("history_tombstones", "url"):
        # Later versions keep a hash in its place.
        if isinstance(url, str) and ":" in url:
            yield Link(url, f"deleted entry {number}")


SAFARI = Browser(
    lambda database: (
        database.has("history_items", "url") and database.has("history_visits", "history_item", "visit_time")
    ),
    _read,
    r"history_\w+|metadata",
)
