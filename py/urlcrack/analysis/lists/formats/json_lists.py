"""JSON that follows no standard: arrays of entries or of records, alone or under keys that say what they are."""

import re
from collections.abc import Iterator
from typing import Any

from urlcrack.analysis.lists.formats.columns import (
    columns_under,
    is_like_an_entry,
    left_out_columns,
    names_entries,
    read_row,
    with_action,
)
from urlcrack.analysis.lists.formats.plain import read_value
from urlcrack.analysis.lists.lines import Line, not_read

NAME = "JSON"
# Other keys hold other things, such as the names that a list protects from look-alikes.
_LIST_KEY = re.compile(
    r"(?:(?:block|black|deny|allow|white)(?:ed)?[_-]?)?(?:list|entries|items)?|results?|records|(?:ipv\d_)?prefixes|\d+",
    re.IGNORECASE,
)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(each for each in value if isinstance(each, str))
    return "" if value is None or isinstance(value, dict) else str(value).strip()


def _read_array(items: list[Any]) -> Iterator[Line]:
    records = [each for each in items if isinstance(each, dict)]
    # A record with rare keys must not widen every row.
    headings = list(dict.fromkeys(key for record in records for key in record))[:200]
    columns = columns_under(headings, [[_cell(record.get(key)) for key in headings] for record in records])
    for item in items:
        if isinstance(item, dict):
            line = read_row([_cell(item.get(key)) for key in headings], columns)
            left_out = left_out_columns(headings, columns).problems if item is records[0] else ()
            yield line._replace(problems=[*line.problems, *left_out])
        else:
            yield read_value(item) if isinstance(item, str) else not_read(str(item))


def _read_object(document: dict[str, Any]) -> Iterator[Line]:
    arrays = {key: value for key, value in document.items() if isinstance(value, list | dict)}
    if not arrays:
        yield from _read_array([document])
    for key, value in arrays.items():
        if _LIST_KEY.fullmatch(key) or names_entries(key) or (len(arrays) == 1 and not is_like_an_entry(key)):
            yield from (with_action(line, key) for line in read(value))
        elif is_like_an_entry(key + str(value)[:1000]):
            yield not_read(key, "is not a key under which urlcrack takes entries, so it was left out")


def read(document: Any) -> Iterator[Line]:
    return _read_array(document) if isinstance(document, list) else _read_object(document)
