"""Excel workbooks: every cell, the targets of hyperlinks, and what stands beside the sheets."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time

from urlcrack.readers.containers import ZIP
from urlcrack.readers.events import Attachment, Event, Link, Progress, Prose, Unread
from urlcrack.readers.formats.csv import column_name
from urlcrack.readers.formulas import calls_hyperlink, computed, hyperlink_events, outside_hyperlinks, unread_cell
from urlcrack.readers.hyperlinks import Hyperlinks, other_than_links
from urlcrack.readers.record import Format
from urlcrack.readers.whole import may_hold_link
from urlcrack.readers.workbooks import LAST_ROW, Cell, Workbook, area_of, local_name, relations_path
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_WITH_TEXT = re.compile(r"xl/(?:comments|threadedComments/|drawings/|connections|externalLinks/)[^_]*\.xml")
_ATTACHED = ("xl/embeddings/", "xl/media/")
_WITH_CODE = re.compile(r"xl/(?:vbaProject|activeX/[^/]*)\.bin")
_TEXT_ELEMENTS = ("t", "text", "definedName")
# Addresses outside the file, by the member that lists them and then by their id.
_Relations = dict[str, dict[str, str]]


def _cell_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, URLError):
        return "#VALUE!"
    return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)


def rows_of(data: bytes, title: str) -> Iterator[list[str]]:
    """A sheet as it is seen, with the saved results of its formulas. Each row ends at its last filled cell."""
    book = Workbook(data, with_dates=True)
    path = dict(book.sheets).get(title)
    if path is None:
        raise URLError("damaged-file", f"The sheet {title} is missing from the file. Save it again.")
    rows: dict[int, dict[int, str]] = {}
    # openpyxl warns of a date that is out of range, and the cell then shows an error.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for cells in book.rows(path):
            for cell in cells:
                if cell.row < LAST_ROW and (text := _cell_text(cell.value)):
                    rows.setdefault(cell.row, {})[cell.column] = text
    for number in range(max(rows, default=-1) + 1):
        texts = rows.get(number, {})
        yield [texts.get(column, "") for column in range(max(texts, default=-1) + 1)]


def _outside_addresses(book: Workbook, path: str) -> dict[str, str]:
    return {
        relation.get("Id", ""): relation.get("Target", "")
        for relation in book.elements(path)
        if relation.get("TargetMode") == "External" or relation.get("Type", "").endswith("/hyperlink")
    }


def _hyperlinks(book: Workbook, path: str, addresses: dict[str, str]) -> tuple[Hyperlinks, set[str]]:
    """They stand after the cells, so they take a pass of their own. Also gives the ids that were used."""
    targets, used = [], set()
    for element in book.elements(path) if addresses else ():
        if element.tag.endswith("hyperlink") and (area := area_of(element.get("ref", ""))):
            key = next((value for name, value in element.items() if local_name(name) == "id"), "")
            if url := addresses.get(key):
                place = element.get("location")
                targets.append((area, f"{url}#{place}" if place else url))
                used.add(key)
    return Hyperlinks(targets), used


def _cell_events(title: str, cell: Cell, targets: list[str]) -> Iterator[Event]:
    where, row = f"{title}!{column_name(cell.column)}{cell.row + 1}", (title, cell.row)
    text, formula = cell.value if isinstance(cell.value, str) else "", cell.formula or ""
    links: list[Link | Unread] = [Link(url, where, text or None, None, row) for url in targets]
    if calls_hyperlink(formula):
        links += hyperlink_events(formula, text, where, row)
    is_unread = any(isinstance(link, Unread) for link in links)
    yield from links
    if isinstance(cell.value, URLError):
        yield unread_cell(where, cell.value.message, row)
    elif is_unread or not links:
        yield Prose(text, where, None, row)
    elif rest := other_than_links(text, [link.url for link in links if isinstance(link, Link)]):
        yield Prose(rest, where, None, row)
    if not is_unread and "://" in outside_hyperlinks(formula) and (links or "://" not in text):
        yield computed(where, row)


def _sheet_events(book: Workbook, title: str, path: str, relations: _Relations) -> Iterator[Event]:
    addresses = relations.get(relations_path(path), {})
    try:
        hyperlinks, used = _hyperlinks(book, path, addresses)
    except URLError:
        # The cells meet the same damage below, after those before it have been read.
        hyperlinks, used = Hyperlinks([]), set()
    size = 0
    for count, cells in enumerate(book.rows(path)):
        for cell, urls in hyperlinks.in_row(cells):
            text = cell.value if isinstance(cell.value, str) else ""
            # Many cells can show the same long text.
            if (size := size + len(text) + len(cell.formula or "")) > limits.UNPACKED_SIZE:
                raise limits.too_large("It unpacks to", size, limits.UNPACKED_SIZE)
            if urls or cell.formula or may_hold_link(text) or isinstance(cell.value, URLError):
                yield from _cell_events(title, cell, urls)
        if count % 200 == 0:
            yield Progress(book.fraction_read)
    for cell, urls in hyperlinks.in_no_row():
        yield from _cell_events(title, cell, urls)
    for key in used:
        del addresses[key]


def is_attached(link: Link) -> bool:
    """Whether it is from a file inside the workbook, whose rows are not the workbook's. No sheet's name has a slash."""
    return link.where.startswith(_ATTACHED)


def _member_events(book: Workbook, path: str) -> Iterator[Event]:
    """Comments, text boxes, data connections, named formulas and embedded files."""
    if path.startswith(_ATTACHED) and not path.endswith("/"):
        yield Attachment(book.content(path), path, path)
    elif _WITH_CODE.fullmatch(path):
        yield Unread(path, "It holds macros or controls, which are not read.")
    elif path == book.path or _WITH_TEXT.fullmatch(path):
        for element in book.elements(path):
            name, text = local_name(element.tag), element.text or ""
            if name == "definedName" and calls_hyperlink(text):
                yield computed(f"the name {element.get('name')}")
            elif name in _TEXT_ELEMENTS:
                yield Prose(text, path, has_lines=name != "definedName")
            elif name == "webPr":
                yield Prose(element.get("url", ""), path)


def _or_unread(where: str, events: Iterator[Event]) -> Iterator[Event]:
    """Damage in one member costs no other."""
    try:
        yield from events
    except URLError as error:
        yield Unread(where, error.message)


def read(data: bytes) -> Iterator[Event]:
    book = Workbook(data)
    relations: _Relations = {}
    for member in book.members:
        try:
            relations[member] = _outside_addresses(book, member) if member.endswith(".rels") else {}
        except URLError as error:
            yield Unread(member, error.message)
    if not book.sheets:
        yield Unread("", "No sheet was found in it. Save it again as an Excel workbook.")
    done = set()
    for count, (title, path) in enumerate(book.sheets):
        if path is None:
            yield Unread(title, "The sheet was not found in the file. Save it again as an Excel workbook.")
        elif path not in done:
            done.add(path)
            for event in _or_unread(title, _sheet_events(book, title, path, relations)):
                yield Progress((count + event.fraction) / len(book.sheets)) if isinstance(event, Progress) else event
    for member in book.members:
        # What no cell has used: the links of pictures and shapes, and linked files.
        yield from (Link(url, member) for url in relations.get(member, {}).values() if url and url[0] != "#")
        yield from _or_unread(member, _member_events(book, member))


def _has_workbook(names: list[str]) -> bool:
    return any(name.startswith("xl/") and name.endswith("workbook.xml") for name in names)


FORMAT = Format("xlsx", read, ("xlsx",), container=ZIP, has_members=_has_workbook, loads=("openpyxl",))
