"""Adding columns to a worksheet. Its XML is spliced and never rebuilt, so what is not understood here stays."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from urlcrack.readers.formats.csv import column_name
from urlcrack.readers.sheets.workbooks import LAST_COLUMN, area_of
from urlcrack.text.errors import URLError
from urlcrack.views.exports.xlsx_cells import CellWriter, check_room
from urlcrack.views.exports.xlsx_layout import Element, Layout

_COLUMN_WIDTH = 45
# A hint of which columns a row has, which would now be wrong.
_SPANS = re.compile(rb"""\sspans\s*=\s*(?:"[^"]*"|'[^']*')""")
_Splice = tuple[int, int, bytes]


def first_free_column(layout: Layout, count: int) -> int:
    """After all that is there; in a sheet that reaches Excel's last column, the first gap that is wide enough."""
    ends = [*layout.filled_columns, *(right for _, right in layout.covered_columns)]
    if (after := max(ends, default=-1) + 1) + count <= LAST_COLUMN:
        return after
    taken = bytearray(LAST_COLUMN)
    # What reaches over every column, such as a title, leaves no choice.
    partly = [(left, right) for left, right in layout.covered_columns if right - left < LAST_COLUMN - count]
    for left, right in [*partly, *((column, column) for column in layout.filled_columns)]:
        taken[left : right + 1] = b"\1" * (right + 1 - left)
    if (gap := taken.find(bytes(count), 0, LAST_COLUMN)) < 0:
        raise URLError("no-room", f"A sheet has no {count} empty columns for the results. Use CSV.")
    return gap


def _opened(layout: Layout, element: Element) -> bytes:
    """The start tag, also of an element that had no end tag."""
    tag = layout.xml[element.start : element.inside]
    return tag[:-2] + b">" if element.inside == element.end else tag


def _empty_element(tag: str, attributes: Mapping[str, object]) -> bytes:
    written = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<{tag}{written}/>".encode()


def _column_settings(layout: Layout, first: int, last: int) -> _Splice:
    """The added columns are wide and in sight, and the others stay as they were. These columns count from 1."""
    before, after = [], []
    for setting in layout.column_settings:
        low, high = (
            int(text) if text.isdecimal() else 0
            for text in map(setting.attributes.get, ("min", "max"), "00", strict=False)
        )
        if low < first:
            before.append(_empty_element(f"{layout.prefix}col", setting.attributes | {"max": min(high, first - 1)}))
        if high > last:
            after.append(_empty_element(f"{layout.prefix}col", setting.attributes | {"min": max(low, last + 1)}))
    added = _empty_element(f"{layout.prefix}col", {"min": first, "max": last, "width": _COLUMN_WIDTH, "customWidth": 1})
    settings = b"".join([f"<{layout.prefix}cols>".encode(), *before, added, *after, f"</{layout.prefix}cols>".encode()])
    old, data = layout.parts.get("cols"), layout.parts["sheetData"][0]
    return (old[0].start, old[-1].end, settings) if old else (data.start, data.start, settings)


def _dimension(layout: Layout, rows: Sequence[int], columns: range) -> Iterator[_Splice]:
    """Programs that stream a sheet read no further than it says."""
    for element in layout.parts.get("dimension", ()):
        if area := area_of(element.attributes.get("ref", "")):
            start = f"{column_name(min(area.left, columns[0]))}{min(area.top, rows[0]) + 1}"
            end = f"{column_name(max(area.right, columns[-1]))}{max(area.bottom, rows[-1]) + 1}"
            yield element.start, element.end, _empty_element(f"{layout.prefix}dimension", {"ref": f"{start}:{end}"})


def _row(layout: Layout, number: int, texts: Mapping[int, str], writer: CellWriter) -> bytes:
    """An empty cell that has only a style gives way to the added one, which takes that style."""
    end_tag, place = f"</{layout.prefix}row>".encode(), layout.rows.get(number)
    cells = layout.cells_in(place.element) if place and place.width > min(texts) else {}
    added = {}
    for column, text in texts.items():
        style = cells[column].attributes.get("s", "") if column in cells else ""
        added[column] = writer.cell(number, column, text, layout.prefix, escape(style)).encode()
    if place is None:
        return b"".join([f'<{layout.prefix}row r="{number + 1}">'.encode(), *added.values(), end_tag])
    row = place.element
    if cells:
        own = {column: layout.xml[row.start + cell.start : row.start + cell.end] for column, cell in cells.items()}
        rest = layout.xml[row.start + max(cell.end for cell in cells.values()) : row.inside_end]
        inside = [*(cell for _, cell in sorted((own | added).items())), rest]
    else:
        inside = [layout.xml[row.inside : row.inside_end], *added.values()]
    return b"".join([_SPANS.sub(b"", _opened(layout, row)), *inside, end_tag])


def _rows(layout: Layout, added: Mapping[int, Sequence[str]], first: int, writer: CellWriter) -> Iterator[_Splice]:
    data, present = layout.parts["sheetData"][0], sorted(layout.rows)
    if data.inside == data.end:
        yield data.start, data.end, _opened(layout, data)
    for number in sorted(added):
        if texts := {column: text for column, text in enumerate(added[number], first) if text}:
            if number in layout.rows:
                start, end = layout.rows[number].element.start, layout.rows[number].element.end
            else:
                before = bisect(present, number)
                start = end = layout.rows[present[before - 1]].element.end if before else data.inside
            yield start, end, _row(layout, number, texts, writer)
    if data.inside == data.end:
        yield data.end, data.end, f"</{layout.prefix}sheetData>".encode()


def with_columns(layout: Layout, added: Mapping[int, Sequence[str]], first: int, writer: CellWriter) -> bytes:
    """The sheet's XML with these cells, by row, from the column `first` on."""
    rows, count = sorted(added), max(map(len, added.values()))
    check_room(rows[-1] + 1)
    splices = [
        *_dimension(layout, rows, range(first, first + count)),
        _column_settings(layout, first + 1, first + count),
        *_rows(layout, added, first, writer),
    ]
    output, position = bytearray(), 0
    for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
        output += layout.xml[position:start] + text
        position = end
    return bytes(output + layout.xml[position:])
