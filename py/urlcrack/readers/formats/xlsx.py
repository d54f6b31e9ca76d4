"""Excel workbooks, row by row, with the targets of hyperlink cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from pyexpat import ParserCreate
from typing import Any

from urlcrack.readers.containers import ZIP
from urlcrack.readers.events import Event, Link, Progress, Prose, Unread
from urlcrack.readers.formats.csv import column_name
from urlcrack.readers.record import Format, blaming_the_file
from urlcrack.text import limits

_HYPERLINK_CALL = re.compile(r'HYPERLINK\(\s*"((?:[^"]|"")*+)"\s*(?:[,;]\s*(?:"((?:[^"]|"")*+)")?|\))', re.IGNORECASE)
_LAST_ROW = 1_048_576
# By row, then by column, from 0.
_Targets = dict[int, dict[int, str]]


def _open(data: bytes, cached_values: bool) -> Any:
    from openpyxl.reader.excel import ExcelReader

    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    # zipfile never unpacks more than a member declares, so the declared sizes are a true bound.
    if (size := sum(member.file_size for member in members)) > limits.UNPACKED_SIZE:
        raise limits.too_large("It unpacks to", size, limits.UNPACKED_SIZE)
    with blaming_the_file("xlsx"), warnings.catch_warnings():
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=cached_values, keep_links=False)
        # They are about styles and extensions that would be lost on saving, which we never do.
        warnings.simplefilter("ignore", UserWarning)
        reader.read()
    return reader


def _hyperlinks(archive: zipfile.ZipFile, path: str) -> _Targets:
    """openpyxl reads these only along with every cell of the sheet, which would not stream."""
    from openpyxl.packaging.relationship import get_dependents, get_rels_path
    from openpyxl.utils.cell import range_boundaries

    targets: _Targets = {}
    relations_path = get_rels_path(path)  # type: ignore[no-untyped-call]
    relations = get_dependents(archive, relations_path) if relations_path in archive.namelist() else ()
    urls = {relation.id: relation.Target for relation in relations if relation.Type.endswith("/hyperlink")}

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag.endswith("hyperlink"):
            url = next((urls.get(value) for name, value in attributes.items() if name.endswith(":id")), None)
            column, row, *_ = range_boundaries(attributes["ref"])
            if url:
                place = attributes.get("location")
                targets.setdefault((row or 1) - 1, {})[(column or 1) - 1] = f"{url}#{place}" if place else url

    if urls:
        parser = ParserCreate()
        parser.StartElementHandler = start
        parser.ParseFile(archive.open(path))
    return targets


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    # Writers often declare a wrong size, which would hide cells.
    sheet.reset_dimensions()
    with blaming_the_file("xlsx"):
        yield from islice(sheet.iter_rows(values_only=True), _LAST_ROW)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)


def rows_of(data: bytes, title: str) -> Iterator[list[str]]:
    """A sheet as it is seen, with the saved results of its formulas."""
    return (list(map(_cell_text, row)) for row in _rows(_open(data, cached_values=True).wb[title]))


def _row_events(
    title: str, number: int, row: tuple[Any, ...], targets: dict[int, str], computed: _Targets
) -> Iterator[Event]:
    """Formulas whose result may be a link go into `computed`."""
    cells = {column: value for column, value in enumerate(row) if isinstance(value, str)}
    for column in sorted({*cells, *targets}):
        text, where = cells.get(column, ""), f"{title}!{column_name(column)}{number + 1}"
        calls = list(_HYPERLINK_CALL.finditer(text)) if text.startswith("=") else []
        if column in targets:
            yield Link(targets[column], where, text or None, None, (title, number))
        elif calls:
            yield from (Link(call[1].replace('""', '"'), where, call[2], None, (title, number)) for call in calls)
        elif text.startswith("="):
            computed.setdefault(number, {})[column] = text
        elif "." in text or ":" in text:
            yield Prose(text, where, None, (title, number))


def _computed_events(data: bytes, title: str, computed: _Targets) -> Iterator[Event]:
    unknown = []
    for number, row in enumerate(rows_of(data, title) if computed else ()):
        for column, formula in computed.get(number, {}).items():
            result, where = "".join(row[column : column + 1]), f"{title}!{column_name(column)}{number + 1}"
            yield Prose(result, where, None, (title, number))
            unknown += [where] if "://" in formula and "://" not in result else []
    if unknown:
        message = f"The target of {len(unknown):,} formulas is worked out by Excel and not saved in the file."
        yield Unread(unknown[0], message + " Put the addresses in cells of their own.")


def read(data: bytes) -> Iterator[Event]:
    reader = _open(data, cached_values=False)
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    sheets = reader.wb.worksheets
    for count, sheet in enumerate(sheets):
        with blaming_the_file("xlsx"):
            targets, declared_rows = _hyperlinks(reader.archive, paths[sheet.title]), sheet.max_row or _LAST_ROW
        computed: _Targets = {}
        for number, row in enumerate(_rows(sheet)):
            yield from _row_events(sheet.title, number, row, targets.pop(number, {}), computed)
            if number % 200 == 0:
                yield Progress((count + min(number / declared_rows, 1)) / len(sheets))
        for number, rest in sorted(targets.items()):
            yield from _row_events(sheet.title, number, (), rest, computed)
        yield from _computed_events(data, sheet.title, computed)


def _has_workbook(names: list[str]) -> bool:
    return any(name.startswith("xl/") and name.endswith("workbook.xml") for name in names)


FORMAT = Format("xlsx", read, ("xlsx",), container=ZIP, has_members=_has_workbook, loads=("openpyxl",))
