"""Build's links from a table. They need the readers of sheets, which only the scanner has."""

from typing import TypedDict

from urlcrack.bridge.scan.exports import Export, as_export
from urlcrack.readers.sheets.row_links import links_for_rows
from urlcrack.views.exports.sheet_links import places, remarks_on, sheet_with_links
from urlcrack.views.text import show

_SHOWN_ROWS = 10


class RowLinksSummary(TypedDict):
    links: int
    problems: int
    # The place, the link and the problem of the first rows that have a problem, and then of the first others.
    rows: list[tuple[str, str, str]]
    notes: list[str]


def row_links(data: bytes, template: str, name: str) -> RowLinksSummary:
    links = links_for_rows(template, data)
    rows = list(places(links))
    bad, good = [row for row in rows if row[2]], [row for row in rows if not row[2]]
    shown = bad[:_SHOWN_ROWS] + good[:_SHOWN_ROWS]
    return {
        "links": len(good),
        "problems": len(bad),
        "rows": [(place[0].upper() + place[1:], show(link, 500), why) for place, link, why in shown],
        "notes": [show(note, 2000) for note in remarks_on(name, data, links)],
    }


def row_links_as_lines(data: bytes, template: str) -> str:
    """A row without a link is an empty line, so that the lines can be pasted beside the rows."""
    lines = []
    for table in links_for_rows(template, data).tables.values():
        by_row = {row: link for row, link, _ in table.rows}
        lines += [by_row.get(row, "") for row in range(table.heading_row + 1, max(by_row, default=0) + 1)]
    return "\n".join(lines)


def row_links_export(data: bytes, template: str, name: str) -> Export:
    new_name, file = sheet_with_links(name, data, links_for_rows(template, data))
    return as_export(new_name, file.data, False, file.notes)


OPERATIONS = (row_links, row_links_as_lines, row_links_export)
