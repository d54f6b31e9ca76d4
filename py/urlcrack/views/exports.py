"""The table as CSV, JSON or a list, and a spreadsheet's own rows with the results beside them."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from urlcrack.analysis.cleaning import explain_cleaning
from urlcrack.editing.fang import defang
from urlcrack.scan.table import Row
from urlcrack.syntax.parsed import read
from urlcrack.text.visible import visible

COLUMNS = (
    "link",
    "where",
    "count",
    "destination",
    "host",
    "domain",
    "certainty",
    "clean",
    "severity",
    "findings",
    "message",
    "text",
    "listed",
    "status",
)
ADDED_COLUMNS = ("destination", "clean link", "findings")
_FORMULA = re.compile(r"\A(?=[\t\r]|[\x00-\x20\xa0\ufeff]*+[=+\-@＝＋－＠])(?![+-]?[0-9]++(?:[.,][0-9]++)*+%?\Z)")
# A spreadsheet set to another separator starts a new cell here.
_FORMULA_AFTER_SEPARATOR = re.compile(r"(?<=[,;\t\r\n])(?=[ \"]{0,9}(?:=|[+\-@][^,;\t\r\n(|!]{0,200}[(|!]))")


def _inert(cell: object) -> str:
    text = "" if cell is None else str(cell)
    return _FORMULA_AFTER_SEPARATOR.sub("'", "'" + text if _FORMULA.match(text) else text)


def as_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """With the byte order mark by which Excel knows UTF-8."""
    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerows(map(_inert, row) for row in rows)
    return "\ufeff" + output.getvalue()


def _clean(destination: str | None) -> str | None:
    return explain_cleaning(read(destination)).url if destination and "?" in destination else destination


def record(row: Row) -> dict[str, Any]:
    found, link = row.assessment, row.link
    values = (
        *(link.url, row.where, row.times, *found[:4], _clean(found.destination)),
        *(
            found.severity,
            list(found.codes),
            found.message,
            link.text,
            found.listed,
            link.outcome and str(link.outcome),
        ),
    )
    return dict(zip(COLUMNS, values, strict=True))


def table_as_csv(rows: Iterable[Row]) -> str:
    records = (record(row) | {"findings": " ".join(row.assessment.codes)} for row in rows)
    return as_csv([COLUMNS, *(each.values() for each in records)])


def table_as_json(rows: Iterable[Row]) -> str:
    return "[\n" + ",\n".join(json.dumps(record(row)) for row in rows) + "\n]\n"


def table_as_list(rows: Iterable[Row], defanged: bool = False) -> str:
    return "".join(visible(defang(row.link.url) if defanged else row.link.url) + "\n" for row in rows)


def _added_cells(found: Sequence[Row]) -> list[str]:
    results = [row.assessment for row in found]
    unknown = {"hint": "unknown (said to be on {})", "opaque": "unknown"}
    destinations = [each.destination or unknown[each.certainty].format(each.host) for each in results]
    cleaned = [_clean(row.assessment.destination) or row.link.url for row in found]
    findings = [f"{each.severity}: {' '.join(each.codes)}" if each.codes else "" for each in results]
    return ["\n".join(column) if any(column) else "" for column in (destinations, cleaned, findings)]


def sheet_with_results(cells: Iterable[list[str]], found: Iterable[Row], separator: str, is_whole: bool) -> str:
    """The sheet's rows in order. A row with several links has one line for each in the added cells."""
    by_row: dict[int, list[Row]] = {}
    for row in found:
        if row.link.row:
            by_row.setdefault(row.link.row[1], []).append(row)
    rows = list(cells)
    width = max(map(len, rows), default=0)
    # The header is the fullest row above the data; title rows are emptier, and may hold a link themselves.
    filled = [sum(map(bool, row_cells)) for row_cells in rows]
    data_start = min((number for number in by_row if filled[number : number + 1] > [1]), default=min(by_row, default=0))
    above = [number for number in range(min(data_start, len(rows))) if number not in by_row and filled[number]]
    header = max(above, key=filled.__getitem__, default=None)
    scanned = len(rows) if is_whole else max(by_row, default=0)
    for number, row_cells in enumerate(rows):
        added = ADDED_COLUMNS if number == header else _added_cells(by_row.get(number, ()))
        added = added if number < scanned or number == header else ["not scanned"] * len(ADDED_COLUMNS)
        rows[number] = [*row_cells, *[""] * (width - len(row_cells)), *added]
    return as_csv(rows, separator)
