"""A SQLite write-ahead log that came without its database."""

from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.databases.files import is_write_ahead_log
from urlcrack.readers.events import Event, Unread
from urlcrack.readers.format import Format


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    yield Unread("", "It holds the newest changes to a SQLite database. Scan it together with that database.")


FORMAT = Format("wal", read, matches_bytes=is_write_ahead_log)
