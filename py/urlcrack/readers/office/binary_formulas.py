"""The links in the compiled formulas of .xls and .xlsb. No formula is worked out.

A formula is stored with its operands first. So a HYPERLINK() of constants is one or two strings and then the call.
"""

import re
from collections.abc import Iterator

from urlcrack.readers.binary import number_at
from urlcrack.readers.events import Event, Prose
from urlcrack.readers.formulas import computed
from urlcrack.readers.office.targets import link_to

# call = token count-of-arguments number-of-HYPERLINK
_CALL = re.compile(rb"[\x22\x42\x62]([\x01\x02])\x67\x01")
_STRING = 0x17
# Blanks, and the mark of a formula that is always worked out again.
_NO_OPERAND = re.compile(rb"(?:\x19[\x01\x40\x41]..)*+", re.DOTALL)
# A cell or an area, or a number. Their lengths differ between the two formats.
_OTHER_OPERAND = re.compile(rb"[\x24\x44\x64].{4}(?:..)??|[\x3a\x5a\x7a].{6}(?:..)??|\x1e..|\x1f.{8}|\x16", re.DOTALL)
calls_hyperlink = _CALL.search


def _after_blanks(code: bytes, position: int) -> int:
    return blanks.end() if (blanks := _NO_OPERAND.match(code, position)) else position


def _leading_strings(code: bytes, is_xlsb: bool) -> tuple[list[str], int]:
    strings, position = [], _after_blanks(code, 0)
    while number_at(code, position, 1) == _STRING:
        is_wide = is_xlsb or number_at(code, position + 2, 1) & 1
        end = position + 3 + number_at(code, position + 1, 2 if is_xlsb else 1) * (2 if is_wide else 1)
        strings.append(code[position + 3 : end].decode("utf-16-le" if is_wide else "latin-1", "replace"))
        position = _after_blanks(code, end)
    return strings, position


def formula_events(code: bytes, shown: str, where: str, is_xlsb: bool = False) -> Iterator[Event]:
    """For a formula that calls HYPERLINK(). `shown` is the saved result, which is the label and not the target."""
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
