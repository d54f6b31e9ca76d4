"""Firefox's places.sqlite, which holds its visits, downloads and bookmarks."""

from collections.abc import Iterator

from urlcrack.readers.browsers.records import (
    SAVED_SEARCH,
    UNIX_MICROSECONDS,
    UNIX_MILLISECONDS,
    Browser,
    History,
    Page,
    file_name,
    text_of,
    visit_place,
)
from urlcrack.readers.databases.tables import Database, Row
from urlcrack.readers.events import Event, Link
from urlcrack.readers.visits import Visit, VisitKind

# A visit's type.
_DOWNLOAD = 7


def _file_names(database: Database) -> dict[object, str | None]:
    """By the number of the page that was downloaded."""
    attributes = database.rows("moz_anno_attributes", "name")
    wanted = {number for number, name in attributes if name == "downloads/destinationFileURI"}
    annotations = database.rows("moz_annos", "place_id", "anno_attribute_id", "content")
    return {page: file_name(content) for _, page, attribute, content in annotations if attribute in wanted}


def _read(database: Database) -> Iterator[Event]:
    is_mobile = database.has("moz_places", "last_visit_date_local")
    clock = UNIX_MILLISECONDS if is_mobile else UNIX_MICROSECONDS
    pages = database.rows("moz_places", "url", "title", "last_visit_date_local" if is_mobile else "last_visit_date")
    history = History(
        clock,
        (row for row in pages if not str(row[1]).startswith(SAVED_SEARCH)),
        database.rows("moz_historyvisits", "place_id", "visit_date", "from_visit", "visit_type", "is_local"),
    )
    names = _file_names(database)

    def link_of(page: Page, row: Row) -> Link:
        number, page_number, ticks, previous, kind, is_local = row
        time, referrer = clock.time(ticks), history.url_of(previous)
        if kind == _DOWNLOAD:
            visit = Visit(VisitKind.DOWNLOAD, time, None, names.get(page_number) or page.title, referrer)
            return Link(page.url, f"download {number}", visit=visit)
        visit = Visit(VisitKind.PAGE, time, None, page.title, referrer)
        return Link(page.url, visit_place(number, is_local == 0), visit=visit)

    yield from history.visit_events(link_of)
    for number, page_number, title, added in database.rows("moz_bookmarks", "fk", "title", "dateadded"):
        if page := history.pages.get(page_number):
            if not page.last_visit:
                history.listed.add(page_number)
            visit = Visit(VisitKind.BOOKMARK, clock.time(added), None, text_of(title) or page.title)
            yield Link(page.url, f"bookmark {number}", visit=visit)
    yield from history.unvisited_links()


FIREFOX = Browser(
    lambda database: database.has("moz_places", "url") and database.has("moz_historyvisits", "place_id", "visit_date"),
    _read,
    r"moz_\w+",
)
