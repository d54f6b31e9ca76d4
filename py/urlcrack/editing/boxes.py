"""What a text box shows of a raw text, and the raw text for what was typed there."""

import re
from collections.abc import Callable
from functools import cache, partial

from urlcrack.editing.respell import Notation, respell
from urlcrack.editing.spelling import SPELLERS
from urlcrack.text.percent import decode, encode

# Text boxes drop or change line breaks, so Unicode's control pictures stand for them.
_TO_PICTURES, _FROM_PICTURES = str.maketrans("\n\r", "␊␍"), str.maketrans("␊␍", "\n\r")
# The parts that hold escapes, each with the delimiters that mean something else when they are escaped.
_DELIMITERS = {"user": "", "password": "", "path": "/\\;=", "fragment": "/?&=;+"}
_BYTE = re.compile("%[0-9A-Fa-f]{2}|.", re.DOTALL)
_LONGEST_CHARACTER = 4


def in_box(text: str) -> str:
    return text if text.isprintable() else text.translate(_TO_PICTURES)


def out_of_box(text: str) -> str:
    return text if text.isascii() else text.translate(_FROM_PICTURES)


def _boxed(read: Callable[[str], str], write: Callable[[str], str]) -> Notation:
    return Notation(lambda raw: in_box(read(raw)), lambda typed: write(out_of_box(typed)))


def _offsets_by_reading(read: Callable[[str], str], raw: str) -> list[int]:
    """Takes bytes until they read as the text goes on. Where none do, as in a charset with shifts, it ends early."""
    text, read_piece = read(raw), cache(read)
    ends = [byte.end() for byte in _BYTE.finditer(raw)]
    offsets: list[int] = []
    taken = start = 0
    while start < len(raw):
        for count, end in enumerate(ends[taken : taken + _LONGEST_CHARACTER], 1):
            piece = read_piece(raw[start:end])
            if piece and text.startswith(piece, len(offsets)):
                # A byte that is not valid reads as its own escape.
                offsets += range(start, end) if piece == raw[start:end] else [start] * len(piece)
                taken, start = taken + count, end
                break
        else:
            return offsets
    return [*offsets, len(raw)]


@cache
def value_notation(charset: str, plus_is_space: bool) -> Notation:
    """For a parameter's key or value."""
    read = partial(decode, mode="form" if plus_is_space else "percent", charset=charset)
    notation = _boxed(read, partial(encode, charset=charset))
    return notation if charset == "utf-8" else notation._replace(offsets=partial(_offsets_by_reading, notation.read))


@cache
def _before_delimiter(part: str) -> str:
    """A regex for what follows the % in the escape of a delimiter, under any number of layers."""
    codes = "|".join(f"{ord(delimiter):02X}" for delimiter in _DELIMITERS[part])
    return f"(?i:(?=(?:25)*+(?:{codes})))" if codes else "(?!)"


def _guarded(part: str, raw: str) -> str:
    """With one more layer on the escapes of delimiters, which reading then takes off."""
    return re.sub("%" + _before_delimiter(part), "%25", raw)


def holds_escaped_delimiter(part: str, shown: str) -> bool:
    return part in _DELIMITERS and _guarded(part, shown) != shown


def shown_part(part: str, raw: str) -> str:
    """Plain text, but for escaped delimiters: `/a%2Fb` is not `/a/b`."""
    return in_box(decode(_guarded(part, raw)) if part in _DELIMITERS else raw)


def typed_part(part: str, raw: str, typed: str) -> str:
    """The raw text of a part whose box showed `raw` and now holds `typed`."""
    if part not in _DELIMITERS:
        return typed and SPELLERS[part](typed)
    guarded = respell(_guarded(part, raw), typed, _boxed(decode, SPELLERS[part]))
    return re.sub("%25" + _before_delimiter(part), "%", guarded)
