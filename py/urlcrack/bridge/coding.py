"""Operations of the Encode and Decode views."""

from collections.abc import Callable
from typing import TypedDict

from urlcrack.text import limits
from urlcrack.text.charsets import charset_named, charset_names, well_formed
from urlcrack.text.errors import URLError
from urlcrack.text.percent import (
    DOUBLE_ESCAPE,
    ESCAPE,
    STRAY_PERCENT,
    decode,
    encode,
    has_invalid_bytes,
    keep_escaped,
    on_one_line,
)
from urlcrack.text.visible import visible, visible_lines
from urlcrack.views.text import show

_TABLE_LENGTH = 64
_LIKELY_CHARSETS = (
    "utf-8",
    "windows-1252",
    "windows-1251",
    "windows-1250",
    "shift_jis",
    "gbk",
    "big5",
    "euc-kr",
    "euc-jp",
)


# A character, its code point, its bytes and its escape.
ByteRow = tuple[str, str, str, str]


class Converted(TypedDict):
    result: str
    shown: str


class EncodedView(Converted):
    bytes: list[ByteRow]


class DecodedView(EncodedView):
    has_layer: bool
    is_invalid: bool
    # Charsets in which it is valid, each with a sample.
    others: list[tuple[str, str]]
    has_stray: bool
    is_legacy: bool


def charsets() -> list[str]:
    return charset_names()


def _convert(text: str, by_line: bool, convert: Callable[[str], str]) -> Converted:
    limits.check_length(text, limits.CODED_LENGTH)
    lines = text.split("\n") if by_line else [text]
    for number, line in enumerate(lines):
        try:
            lines[number] = convert(line)
        except URLError as error:
            place = f"Line {number + 1}, character" if by_line else "Character"
            raise URLError(error.code, f"{place} {error.span[0] + 1}: {error.message}", error.span) from error
    result = "\n".join(lines)
    rest = len(result) - limits.SHOWN_CODED_LENGTH
    more = f"⟦… {rest:,} more; Copy takes all of it …⟧" if rest > 0 else ""
    return {"result": result, "shown": visible_lines(result[: limits.SHOWN_CODED_LENGTH]) + more}


def _byte_table(text: str, charset: str, spell: Callable[[str], str]) -> list[ByteRow]:
    codec = charset_named(charset)
    if len(text) > _TABLE_LENGTH:
        return []
    return [
        (visible(each), f"U+{ord(each):04X}", codec.write(each).hex(" ").upper(), visible(spell(each)))
        for each in well_formed(text)
        if codec.holds(each)
    ]


def encode_text(text: str, mode: str, charset: str, safe: str, by_line: bool) -> EncodedView:
    def convert(piece: str) -> str:
        return encode(piece, mode, charset, safe)

    def spell(character: str) -> str:
        return character if by_line and character == "\n" else convert(character)

    return {**_convert(text, by_line, convert), "bytes": _byte_table(text, charset, spell)}


def decode_text(text: str, mode: str, charset: str, by_line: bool, safe: str = "") -> DecodedView:
    def convert(piece: str) -> str:
        decoded = decode(keep_escaped(piece, safe), mode, charset)
        return on_one_line(decoded) if by_line else decoded

    view = _convert(text, by_line, convert)
    sample = text[: limits.SHOWN_CODED_LENGTH].rpartition("%")[0] if len(text) > limits.SHOWN_CODED_LENGTH else text
    is_invalid = mode != "legacy" and has_invalid_bytes(sample, charset)
    others = [name for name in _LIKELY_CHARSETS if is_invalid and not has_invalid_bytes(sample, name)]
    result = view["result"]
    return {
        **view,
        "bytes": [] if is_invalid else _byte_table(result, charset, lambda each: encode(each, charset=charset)),
        "has_layer": DOUBLE_ESCAPE.search(text) is not None
        or (ESCAPE.search(result) is not None and decode(keep_escaped(result, safe + "\r\n"), mode, charset) != result),
        "is_invalid": is_invalid,
        "others": [(name, show(decode(sample[:600], mode, name), 60)) for name in others],
        "has_stray": mode != "legacy" and STRAY_PERCENT.search(text) is not None,
        "is_legacy": mode != "legacy" and "%u" in text and decode(text, "legacy").count("%u") < text.count("%u"),
    }


OPERATIONS = (charsets, encode_text, decode_text)
