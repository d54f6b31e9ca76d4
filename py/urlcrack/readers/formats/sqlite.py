"""SQLite databases: a browser's history visit by visit, and the cells of any other table."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from urlcrack.readers.context import ReadContext
from urlcrack.readers.databases.files import SIGNATURE, uses_log
from urlcrack.readers.errors import damaged, or_unread
from urlcrack.readers.events import Event, Link, Notice, Progress, Unread
from urlcrack.readers.format import Format
from urlcrack.text import limits
from urlcrack.text.errors import URLError

if TYPE_CHECKING:
    from urlcrack.readers.databases.tables import Database

_NO_LOG = (
    "No -wal file came with it. While the browser is open, that file holds the newest visits. "
    "If there is one beside the original, scan the two together."
)


def _bounded(events: Iterator[Event], database: Database) -> Iterator[Event]:
    """Many visits can name one long URL."""
    room = limits.HISTORY_GROWTH * database.size
    for event in events:
        if isinstance(event, Link) and (visit := event.visit):
            room -= len(event.url) + len(visit.title or "") + len(visit.referrer or "")
            if room < 0:
                raise damaged("SQLite", "its visits repeat far more text than it holds")
        yield event


def _events(database: Database, lacks_log: bool, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.browsers.chromium import CHROMIUM
    from urlcrack.readers.browsers.firefox import FIREFOX
    from urlcrack.readers.browsers.safari import SAFARI
    from urlcrack.readers.databases.cells import cell_events

    browsers = [browser for browser in (CHROMIUM, FIREFOX, SAFARI) if browser.wrote(database)]
    if browsers and lacks_log:
        yield Notice("", _NO_LOG)
    for browser in browsers:
        yield from _bounded(browser.read(database), database)
    others = [table for table in database.tables if not any(re.fullmatch(each.tables, table) for each in browsers)]
    for count, table in enumerate(others, 1):
        yield from or_unread(f"table {table}", cell_events(database, table, context.budget))
        yield Progress(count / len(others))


def _joined(blocks: Iterator[bytes]) -> bytearray:
    content = bytearray()
    for block in blocks:
        content += block
        if len(content) > limits.DATABASE_SIZE:
            message = f"The database is too large; the limit is {limits.DATABASE_SIZE // limits.MB:,} MB."
            raise URLError("too-large", message + " Export its tables as CSV, and scan those.")
    return content


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.databases.pages import Pages
    from urlcrack.readers.databases.tables import Database

    log = context.write_ahead_log
    pages = Pages(_joined(context.blocks(data)), log or b"")
    yield from (Unread("", problem) for problem in pages.problems)
    with closing(Database(pages.content)) as database:
        # SQLite has a copy of its own.
        del pages
        yield from or_unread("", _events(database, log is None and uses_log(data), context))
        yield from database.unread()


# It is read whole, but takes blocks so that it may be larger than other files.
FORMAT = Format("sqlite", read, ("sqlite", "db"), signature=SIGNATURE, streams=lambda start: True, loads=("sqlite3",))
