"""Excel workbooks: every cell, the targets of hyperlinks, and what stands beside the sheets."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.containers import ZIP, is_package
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Event, Link, Progress, Prose, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.formats.csv import column_name
from urlcrack.readers.office.cell_text import CellText
from urlcrack.readers.office.log_sheets import LogSheet
from urlcrack.readers.office.parts import MACROS, NO_SHEET, Parts
from urlcrack.readers.sheets.formulas import calls_hyperlink, computed, hyperlink_events, outside_hyperlinks
from urlcrack.readers.sheets.hyperlinks import Hyperlinks, other_than_links
from urlcrack.readers.sheets.workbooks import LAST_ROW, Cell, Workbook, area_of, local_name, relation_id
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_CELL = re.compile(r"![A-Z]+[0-9]+")
# In a page header, these choose a section, a font or a size.
_HEADER_CODE = re.compile(r'&(?:"[^"]*+"|[0-9]++|K[0-9A-F+-]{6}|[A-Z])')
_VALIDATION_TEXTS = ("promptTitle", "prompt", "errorTitle", "error")


def rows_of(data: bytes, title: str) -> Iterator[list[str]]:
    """A sheet as it is seen, with the saved results of its formulas. Each row ends at its last filled cell."""
    book = Workbook(data)
    path = dict(book.sheets).get(title)
    if path is None:
        raise URLError("damaged-file", f"The sheet {title} is missing from the file. Save it again.")
    shown = CellText(book)
    rows: dict[int, dict[int, str]] = {}
    for cells in book.rows(path):
        for cell in cells:
            if cell.row < LAST_ROW and (text := shown.of(cell.value)):
                rows.setdefault(cell.row, {})[cell.column] = text
    for number in range(max(rows, default=-1) + 1):
        texts = rows.get(number, {})
        yield [texts.get(column, "") for column in range(max(texts, default=-1) + 1)]


def _hyperlinks(book: Workbook, path: str) -> tuple[Hyperlinks, set[str]]:
    """They stand after the cells, so they take a pass of their own. Also gives the ids that were used."""
    addresses = {key: each.target for key, each in book.package.relations(path).items() if each.is_external}
    targets, used = [], set()
    for element in book.elements(path) if addresses else ():
        if element.tag.endswith("hyperlink") and (area := area_of(element.get("ref", ""))):
            key, place = relation_id(element), element.get("location")
            if url := addresses.get(key):
                book.package.budget.take(len(url))
                targets.append((area, f"{url}#{place}" if place else url))
                used.add(key)
    return Hyperlinks(targets), used


def _place(title: str, row: int, column: int) -> str:
    return f"{title}!{column_name(column)}{row + 1}"


def _may_show_link(cell: Cell) -> bool:
    return isinstance(cell.value, str) and bool(may_hold_link(cell.value))


def _cell_events(title: str, cell: Cell, targets: list[str]) -> Iterator[Event]:
    where, row = _place(title, cell.row, cell.column), (title, cell.row)
    text, formula = cell.value if isinstance(cell.value, str) else "", cell.formula or ""
    links: list[Link | Unread] = [Link(url, where, text or None, None, row) for url in targets]
    if calls_hyperlink(formula):
        links += hyperlink_events(formula, text, where, row)
    is_unread = any(isinstance(link, Unread) for link in links)
    yield from links
    if isinstance(cell.value, URLError):
        yield Unread(where, cell.value.message, row=row)
    elif is_unread or not links:
        yield Prose(text, where, None, row)
    elif rest := other_than_links(text, [link.url for link in links if isinstance(link, Link)]):
        yield Prose(rest, where, None, row)
    if not is_unread and "://" in outside_hyperlinks(formula) and (links or "://" not in text):
        yield computed(where, row)


def _beside_the_cells(title: str, element: Element) -> Prose:
    if local_name(element.tag) == "dataValidation":
        texts = [*(element.get(name, "") for name in _VALIDATION_TEXTS), *element.itertext()]
        # Excel writes a line break in an attribute as this escape.
        return Prose("\n".join(texts).replace("_x000a_", "\n"), f"{title}, data validation", has_lines=False)
    text = "&".join(_HEADER_CODE.sub(" ", piece) for piece in (element.text or "").split("&&"))
    return Prose(text, f"{title}, header or footer", has_lines=False)


def _sheet_events(book: Workbook, title: str, path: str, used: set[str]) -> Iterator[Event]:
    """`used` gets the ids of the relationships whose links have been given."""
    try:
        hyperlinks, keys = _hyperlinks(book, path)
    except URLError:
        # The cells, or the sheet's other parts, meet the same damage after what stands before it has been read.
        hyperlinks, keys = Hyperlinks([]), set()
    others: list[Element] = []
    size, log = 0, LogSheet(book)
    for count, cells in enumerate(book.rows(path, others)):
        row = list(hyperlinks.in_row(cells))
        for cell, _ in row:
            text = cell.value if isinstance(cell.value, str) else ""
            # Many cells can show the same long text.
            if (size := size + len(text) + len(cell.formula or "")) > limits.UNPACKED_SIZE:
                raise limits.too_large("It unpacks to", size, limits.UNPACKED_SIZE)
        events, rest, visit = log.read(row, title, partial(_place, title))
        yield from events
        for cell, urls in rest:
            if urls or cell.formula or isinstance(cell.value, URLError) or _may_show_link(cell):
                for event in _cell_events(title, cell, urls):
                    yield event._replace(visit=visit) if visit and isinstance(event, Link) else event
        if count % 200 == 0:
            yield Progress(book.fraction_read)
    for cell, urls in hyperlinks.in_no_row():
        yield from _cell_events(title, cell, urls)
    used.update(keys)
    if notice := log.header.notice:
        yield notice._replace(where=f"{title}, {notice.where}")
    yield from (_beside_the_cells(title, element) for element in others)


def is_attached(link: Link) -> bool:
    """Whether it is from a file inside the workbook, whose rows are not the workbook's."""
    title = link.row[0] if link.row else ""
    is_own_cell = link.where.startswith(title) and _CELL.fullmatch(link.where, len(title))
    return " › " in link.where and not is_own_cell


def _name_events(book: Workbook) -> Iterator[Event]:
    for element in book.elements(book.path):
        if local_name(element.tag) == "definedName":
            where, formula = f"the name {element.get('name')}", element.text or ""
            yield computed(where) if calls_hyperlink(formula) else Prose(formula, where, has_lines=False)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    book = Workbook(data, context.budget)
    parts = Parts(book.package)
    own = [book.path, book.part("sharedStrings"), book.part("styles"), *(path for _, path in book.sheets)]
    parts.leave_out(filter(None, own))
    if not book.sheets:
        yield Unread("", "No sheet was found in it. Save it again as an Excel workbook.")
    with_macros = {each.target for each in book.package.relations(book.path).values() if "Macrosheet" in each.kind}
    done = set()
    for count, (title, path) in enumerate(book.sheets):
        if path is None:
            yield Unread(title, NO_SHEET)
        elif path not in done:
            done.add(path)
            yield from [Unread(title, MACROS)] if path in with_macros else ()
            used: set[str] = set()
            for event in or_unread(title, _sheet_events(book, title, path, used)):
                yield Progress((count + event.fraction) / len(book.sheets)) if isinstance(event, Progress) else event
            yield from (each for each in parts.read_related(path, title, used) if not isinstance(each, Progress))
    yield from _name_events(book)
    yield from parts.read_related(book.path, "")
    yield from parts.read_rest()


FORMAT = Format(
    "xlsx",
    read,
    ("xlsx",),
    container=ZIP,
    has_members=lambda names: is_package(names, "xl/", "xl/workbook.xml"),
    rank=1,
    loads=("openpyxl",),
)
