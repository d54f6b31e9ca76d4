"""The cells of a table whose meaning is not known."""

import re
from collections.abc import Iterator

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.databases.tables import Database
from urlcrack.readers.decoding import as_readable
from urlcrack.readers.events import Attachment, Event, Prose, Unread
from urlcrack.readers.recognition import has_signature
from urlcrack.text import limits

_SIGN_OF_LINK = re.compile(rb":\0?/\0?/")


def _text_in(blob: bytes) -> str:
    is_wide = blob[1:2] == b"\0" or blob.startswith(b"\xff\xfe")
    text = as_readable(blob.removeprefix(b"\xff\xfe"), "utf-16-le") if is_wide else as_readable(blob.rstrip(b"\0"))
    return text.rstrip("\0")


def cell_events(database: Database, table: str, budget: SizeBudget) -> Iterator[Event]:
    columns = database.tables[table]
    most = limits.JSON_NAME_LENGTH
    places = [f"table {table[:most]}, column {name[:most]}" for name in columns.values()]
    binary: dict[str, None] = {}
    for number, *cells in database.rows(table, *columns):
        for place, cell in zip(places, cells, strict=True):
            if isinstance(cell, bytes):
                # Apple's programs keep many small property lists, of which few have a link.
                if has_signature(cell) and (not cell.startswith(b"bplist") or _SIGN_OF_LINK.search(cell)):
                    budget.count_member()
                    yield Attachment(cell, f"{place}, row {number}")
                elif text := _text_in(cell):
                    cell = text
                elif _SIGN_OF_LINK.search(cell):
                    binary[place] = None
            if isinstance(cell, str) and may_hold_link(cell):
                yield Prose(cell, f"{place}, row {number}")
    for place in binary:
        yield Unread(place, "It holds links in a binary format, which is not read. Export them from its program.")
