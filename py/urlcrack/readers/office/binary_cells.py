"""The cells of .xls and .xlsb, with their hyperlinks and compiled formulas. No formula is worked out.

A formula is stored with its operands first. So a HYPERLINK() of constants is one or two strings and then the call.
"""

import re
from collections.abc import Iterator

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.binary.cursor import number_at
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.events import Event, Link, Prose, Unread
from urlcrack.readers.formats.csv import column_name
from urlcrack.readers.office.hyperlinks import Hyperlink
from urlcrack.readers.office.targets import link_to
from urlcrack.readers.sheets.formulas import computed
from urlcrack.readers.sheets.hyperlinks import other_than_links

# call = token count-of-arguments number-of-HYPERLINK
_CALL = re.compile(rb"[\x22\x42\x62]([\x01\x02])\x67\x01")
# Such as that of WEBSERVICE(), in narrow or wide characters.
_HAS_ADDRESS = re.compile(rb"[A-Za-z]{3}://|(?:[A-Za-z]\0){3}:\0/\0/")
_STRING = 0x17
# Spaces, and the mark of a formula that is always worked out again.
_NO_OPERAND = re.compile(rb"(?:\x19[\x01\x40\x41]..)*+", re.DOTALL)
# A cell or an area, or a number. Their lengths differ between the two formats.
_OTHER_OPERAND = re.compile(rb"[\x24\x44\x64].{4}(?:..)??|[\x3a\x5a\x7a].{6}(?:..)??|\x1e..|\x1f.{8}|\x16", re.DOTALL)

# A row and a column, from 0.
Place = tuple[int, int]


def _after_spaces(code: bytes, position: int) -> int:
    return spaces.end() if (spaces := _NO_OPERAND.match(code, position)) else position


def _leading_strings(code: bytes, is_xlsb: bool) -> tuple[list[str], int]:
    strings, position = [], _after_spaces(code, 0)
    while number_at(code, position, 1) == _STRING:
        is_wide = is_xlsb or number_at(code, position + 2, 1) & 1
        end = position + 3 + number_at(code, position + 1, 2 if is_xlsb else 1) * (2 if is_wide else 1)
        strings.append(code[position + 3 : end].decode("utf-16-le" if is_wide else "latin-1", "replace"))
        position = _after_spaces(code, end)
    return strings, position


def _formula_events(code: bytes, shown: str, where: str, is_xlsb: bool) -> Iterator[Event]:
    """`shown` is the saved result, which for HYPERLINK() is the label and not the target."""
    strings, position = _leading_strings(code, is_xlsb)
    call = _CALL.fullmatch(code, max(len(code) - 4, 0))
    between = code[position:-4]
    operands = len(strings) + bool(between)
    if call and strings and operands == call[1][0] and (not between or _OTHER_OPERAND.fullmatch(between)):
        label = strings[1] if len(strings) == 2 else shown
        yield from link_to(strings[0], where, label if label != strings[0] else "")
    else:
        yield computed(where)
        yield from (Prose(text, where, has_lines=False) for text in strings)


class Cells:
    """Those of one sheet. Hyperlinks stand after the cells, so all are collected first."""

    def __init__(self, title: str, budget: SizeBudget, is_xlsb: bool = False) -> None:
        self._title, self._budget, self._is_xlsb = title, budget, is_xlsb
        self.texts: dict[Place, str] = {}
        self._formulas: dict[Place, bytes] = {}
        self._links: dict[Place, list[Hyperlink]] = {}

    def add_formula(self, cell: Place, code: bytes) -> None:
        if _CALL.search(code) or _HAS_ADDRESS.search(code):
            self._formulas[cell] = code

    def add_link(self, cell: Place, link: Hyperlink) -> None:
        self._budget.take(len(link.target))
        self._links.setdefault(cell, []).append(link)

    def name_of(self, cell: Place) -> str:
        return f"{self._title}!{column_name(cell[1])}{cell[0] + 1}"

    def events(self) -> Iterator[Event]:
        for cell in sorted({*self.texts, *self._formulas, *self._links}):
            text = self.texts.get(cell, "")
            # Many cells can show the same long text.
            self._budget.take(len(text) * (1 + len(self._links.get(cell, ()))))
            if cell in self._links or cell in self._formulas or may_hold_link(text):
                yield from self._cell_events(cell, text)

    def _cell_events(self, cell: Place, text: str) -> Iterator[Event]:
        where, events = self.name_of(cell), list[Event]()
        for target, place_in_target in self._links.get(cell, ()):
            events += link_to(target, where, text, place_in_target)
        # The saved result of any other formula is searched, if it shows the address.
        if (code := self._formulas.get(cell)) and (_CALL.search(code) or "://" not in text):
            events += _formula_events(code, text, where, self._is_xlsb)
        yield from events
        if not events or any(isinstance(event, Unread) for event in events):
            yield Prose(text, where)
        elif rest := other_than_links(text, [event.url for event in events if isinstance(event, Link)]):
            yield Prose(rest, where)
