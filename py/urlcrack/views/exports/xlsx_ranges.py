"""Widening a sheet's filter and tables over the added columns, so that sorting keeps each link with its results."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from urlcrack.readers.formats.csv import column_name
from urlcrack.readers.sheets.workbooks import Area, Workbook, area_of, local_name

_RANGE_ATTRIBUTE = re.compile(rb"""(<(?:\w+:)?(?:table|autoFilter|sortState)(?:\s[^<>]*?)?\sref\s*=\s*["'])([^"']*)""")
_COLUMN_COUNT = re.compile(rb"""(<(?:\w+:)?tableColumns\s[^<>]*?count\s*=\s*["'])[0-9]+""")
_COLUMNS_END = re.compile(rb"</(\w+:|)tableColumns\s*>")
# Excel keeps the range of a sheet's filter a second time, under this name.
_FILTER_NAME = re.compile(rb"""(<(?:\w+:)?definedName\s[^<>]*?_xlnm\._FilterDatabase[^<>]*>[^<]*!)([^<!]*)""")
_SHEET_NUMBER = re.compile(rb"""localSheetId\s*=\s*["']([0-9]{1,9})""")
_CORNERS = re.compile(r"((\$?)[A-Za-z]+(\$?[0-9]*))(?::\$?[A-Za-z]+(\$?[0-9]*))?")


def unused_headings(wanted: Sequence[str], present: Iterable[str]) -> list[str]:
    """Each wanted one, with a number if it is taken."""
    taken = {heading.strip().lower() for heading in present}
    choices = (chain([name], map(f"{name} {{}}".format, count(2))) for name in wanted)
    return [next(name for name in names if name not in taken) for names in choices]


class Table(NamedTuple):
    path: str
    area: Area
    root: dict[str, str]
    # The attributes of each.
    columns: list[dict[str, str]]

    @property
    def header(self) -> int | None:
        return None if self.root.get("headerRowCount") == "0" else self.area.top

    def can_take(self, column: int) -> bool:
        """A table has no gaps. One that a query or an XML map fills has only the columns of its source."""
        return self.area.right + 1 == column and self.root.get("tableType", "worksheet") == "worksheet"

    def new_names(self, wanted: Sequence[str]) -> list[str]:
        """Excel calls a file damaged if two columns of a table have one name."""
        return unused_headings(wanted, (column.get("name", "") for column in self.columns))


def tables_of(book: Workbook, sheet: str) -> Iterator[Table]:
    related = (each.target for each in book.package.relations(sheet).values() if each.kind == "table")
    for path in filter(None, map(book.package.find, related)):
        *inner, (_, root) = [(local_name(each.tag), dict(each.attrib)) for each in book.elements(path)]
        if area := area_of(root.get("ref", "")):
            yield Table(path, area, root, [attributes for name, attributes in inner if name == "tableColumn"])


def _widened(found: re.Match[bytes], last: int) -> bytes:
    """The match's second group is a range, such as A1:C9, $A:$C or A1."""
    written = found[2].decode("ascii", "replace")
    area, corners = area_of(written), _CORNERS.fullmatch(written)
    if area is None or corners is None or area.right >= last:
        return found[0]
    start, dollar, top, bottom = corners.groups()
    return found[1] + f"{start}:{dollar}{column_name(last)}{top if bottom is None else bottom}".encode()


def with_wider_ranges(xml: bytes, last: int) -> bytes:
    """The XML of a sheet or a table, whose filter and sort order now reach to this column."""
    return _RANGE_ATTRIBUTE.sub(lambda found: _widened(found, last), xml)


def with_wider_filter_name(workbook: bytes, sheet: int, last: int) -> bytes:
    def widened(found: re.Match[bytes]) -> bytes:
        number = _SHEET_NUMBER.search(found[1])
        return _widened(found, last) if number and int(number[1]) == sheet else found[0]

    return _FILTER_NAME.sub(widened, workbook)


def with_table_columns(xml: bytes, table: Table, names: Sequence[str]) -> bytes:
    ids = (int(text) for column in table.columns if re.fullmatch("[0-9]{1,10}", text := column.get("id", "")))
    numbered = list(enumerate(names, max(ids, default=0) + 1))

    def added(end: re.Match[bytes]) -> bytes:
        return b"".join(b'<%stableColumn id="%d" name="%s"/>' % (end[1], id, name.encode()) for id, name in numbered)

    xml = _COLUMNS_END.sub(lambda end: added(end) + end[0], xml)
    xml = _COLUMN_COUNT.sub(lambda found: b"%s%d" % (found[1], len(table.columns) + len(names)), xml)
    return with_wider_ranges(xml, table.area.right + len(names))
