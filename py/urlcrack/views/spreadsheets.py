"""CSV that a spreadsheet opens as text."""

import csv
import io
import re
from collections.abc import Iterable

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
