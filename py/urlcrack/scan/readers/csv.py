"""CSV and TSV, with whichever usual separator the rows agree on."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from urlcrack import limits
from urlcrack.scan.events import Event, Progress, Prose

_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\r\n]+')
_LINE = re.compile(r"[^\r\n]*+(?:\r*\n|\r)|[^\r\n]+")
_STARTS_WITH_LINK = re.compile(r"\s*[a-z]+://", re.IGNORECASE)
_SAMPLE_ROWS = 200
# Stands for the separator of a file with a single column.
_NONE = "\x1f"


def column_name(index: int) -> str:
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _split(text: str, separator: str, start: int = 0) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_SIZE))
    return csv.reader((line[0] for line in _LINE.finditer(text, start)), delimiter=separator)


def _sample(text: str, separator: str) -> list[list[str]]:
    return list(islice((row for row in _split(text[:200_000], separator) if "".join(row).strip()), _SAMPLE_ROWS))


def _fit(text: str, separator: str) -> tuple[float, int]:
    """How well a separator explains the rows. `csv.Sniffer` is misled by title rows and by links."""
    rows = _sample(text, separator)
    wide = [row for row in rows if len(row) > 1]
    # Separators that occur only inside links, in some of the rows, belong to those links.
    if not wide or (len(wide) < len(rows) and _could_be_one_column(wide, rows)):
        return 0, 0
    width, count = Counter(map(len, wide)).most_common(1)[0]
    return (count + len(wide)) / len(rows), width


def _could_be_one_column(wide: list[list[str]], rows: list[list[str]]) -> bool:
    only_in_links = all(
        _STARTS_WITH_LINK.match(row[0]) and not any(map(_STARTS_WITH_LINK.match, row[1:])) for row in wide
    )
    has_whole_link = any(len(row) == 1 and _STARTS_WITH_LINK.match(row[0]) for row in rows)
    return only_in_links and (has_whole_link or len(wide) < 3 or len({len(row) for row in wide}) > 1)


def separator_of(text: str) -> str:
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    fit, best = max((_fit(text, separator), -rank) for rank, separator in enumerate(_SEPARATORS))
    return _SEPARATORS[-best] if fit[0] else _NONE


def is_table(text: str) -> bool:
    """Whether unnamed text is plainly a table: rows of one width, with no blank after a separator."""
    separator = separator_of(text)
    rows = _sample(text, separator)
    tight = not any(cell.startswith(" ") for row in rows for cell in row[1:])
    return separator in ",;" and len(rows) > 1 and len(set(map(len, rows))) == 1 and tight


def rows_of(text: str) -> Iterator[list[str]]:
    declared = _SEPARATOR_LINE.match(text)
    return _split(text, separator_of(text), declared.end() if declared else 0)


def read(text: str) -> Iterator[Event]:
    done = 0
    for number, row in enumerate(rows_of(text)):
        for column, cell in enumerate(row):
            done += len(cell) + 1
            if "." in cell or ":" in cell:
                yield Prose(cell, f"cell {column_name(column)}{number + 1}", None, ("", number))
        if number % 200 == 0:
            yield Progress(done / len(text))
