"""Marks for characters that cannot be seen, or that move other text about."""

import re
import unicodedata

from urlcrack.text.patterns import lazy_pattern

# Controls, odd spaces, surrogates and Unicode's Default_Ignorable_Code_Point, which holds the bidi controls.
# They change the order in which the text around them is shown.
REORDERING = lazy_pattern("[\u202a-\u202e\u2066-\u2069]")
HIDDEN = lazy_pattern(
    "[\x00-\x1f\x7f-\xa0\xad\u034f\u061c\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180f\u2000-\u200f"
    "\u2028-\u202f\u205f-\u206f\u2800\u3000\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_SHORT_NAMES = {"\t": "TAB", "\n": "LF", "\r": "CR", "\0": "NUL", "\x1b": "ESC"}


def _mark(match: re.Match[str]) -> str:
    return f"⟦{_SHORT_NAMES.get(match[0]) or f'U+{ord(match[0]):04X}'}⟧"


def visible(text: str) -> str:
    """The text with each hidden character as a mark such as ⟦U+202E⟧."""
    return text if text.isascii() and text.isprintable() else HIDDEN.sub(_mark, text)


def visible_lines(text: str) -> str:
    """As `visible`, for text whose line breaks are its layout."""
    return "\n".join(map(visible, text.split("\n")))


def describe(character: str) -> str:
    """A character for use in a sentence: “é” (U+00E9 LATIN SMALL LETTER E WITH ACUTE)."""
    if character == " ":
        return "a space"
    if "!" <= character <= "~":
        return f"“{character}”"
    name = f"U+{ord(character):04X} {unicodedata.name(character, _SHORT_NAMES.get(character, ''))}".rstrip()
    return name if HIDDEN.match(character) else f"“{character}” ({name})"


def shorten(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
