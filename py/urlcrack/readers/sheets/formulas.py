"""The links that spreadsheet formulas make. No formula is worked out."""

import re
from collections.abc import Iterator

from urlcrack.readers.events import Link, RowId, Unread

_STRING = r'"((?:[^"]|"")*+)"'
# Strings are matched too, so that a call spelled out inside one is passed over.
_STRING_OR_CALL = re.compile(
    rf"{_STRING}|(?P<call>HYPERLINK)\s*+\(\s*+(?:{_STRING}\s*+(?:[,;]\s*+(?:{_STRING}\s*+(?=\)))?|\)))?", re.IGNORECASE
)
_TARGET, _LABEL = 3, 4
calls_hyperlink = re.compile(r"HYPERLINK\s*+\(", re.IGNORECASE).search


def computed(where: str, row: RowId | None = None) -> Unread:
    message = "A formula calculates this link's target, which is not saved in the file."
    return Unread(where, message + " Put the address in a cell of its own.", row=row)


def hyperlink_events(formula: str, shown: str, where: str, row: RowId) -> Iterator[Link | Unread]:
    """One event for each HYPERLINK(). `shown` is the saved result, which is the label and not the target."""
    for call in _STRING_OR_CALL.finditer(formula):
        if not call["call"]:
            continue
        if call[_TARGET] is None:
            yield computed(where, row)
        elif (target := call[_TARGET].replace('""', '"').strip()) and not target.startswith("#"):
            label = call[_LABEL].replace('""', '"') if call[_LABEL] else shown
            yield Link(target, where, label if label and label != target else None, None, row)


def outside_hyperlinks(formula: str) -> str:
    """The formula without the targets and labels that `hyperlink_events` reads."""
    return _STRING_OR_CALL.sub(lambda match: " " if match["call"] else match[0], formula)
