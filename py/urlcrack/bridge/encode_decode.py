"""Operations of the Encode and Decode views."""

import re
from collections.abc import Callable
from typing import TypedDict

from urlcrack.text import limits
from urlcrack.text.charsets import charset_named, charset_names, well_formed
from urlcrack.text.codec import Charset
from urlcrack.text.errors import URLError
from urlcrack.text.percent import (
    DOUBLE_ESCAPE,
    ESCAPE,
    STRAY_PERCENT,
    charset_for,
    decode,
    encode,
    has_invalid_bytes,
    keep_escaped,
    on_one_line,
)
from urlcrack.text.visible import describe, visible, visible_lines
from urlcrack.views.text import first_items, show

_TABLE_LENGTH = 64
_HIGH_ESCAPE = re.compile("%[89A-Fa-f][0-9A-Fa-f]")
_BETWEEN_CHARACTERS = re.compile("%20|[ +&/\n]")
_LIKELY_CHARSETS = (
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


class CodedView(Converted):
    bytes: list[ByteRow]
    # In which the opposite view gives the text back.
    charset: str


class EncodedView(CodedView):
    # Characters that the charset writes with the bytes of another.
    changed: list[str]


class Layer(TypedDict):
    # What to decode next, in the same mode. A plus in it stays a plus.
    text: str
    # Whether the result has a plus, which a further form would take for a space.
    may_be_form: bool


class DecodedView(CodedView):
    layer: Layer | None
    is_invalid: bool
    # Charsets in which it is valid, each with a sample.
    others: list[tuple[str, str]]
    # A sample in UTF-8, if it is valid there and was read in another way.
    as_utf8: str | None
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


def _changed(characters: set[str], codec: Charset) -> list[str]:
    written = sorted(filter(codec.holds, characters))
    readings = ((each, codec.read(codec.write(each))) for each in written)
    return first_items([f"{describe(each)} as {describe(back)}" for each, back in readings if back != each])


def encode_text(text: str, mode: str, charset: str, safe: str, by_line: bool) -> EncodedView:
    def convert(piece: str) -> str:
        return encode(piece, mode, charset, safe)

    def spell(character: str) -> str:
        return character if by_line and character == "\n" else convert(character)

    view, codec = _convert(text, by_line, convert), charset_for(mode, charset)
    # The host of an address is in UTF-8, which a table of single characters cannot show.
    table = [] if mode == "url" and codec.name != "utf-8" else _byte_table(text, codec.name, spell)
    return {**view, "bytes": table, "charset": codec.name, "changed": _changed(set(text) - set(safe), codec)}


def _next_layer(text: str, result: str, mode: str, charset: str, safe: str) -> Layer | None:
    """Only escapes make a layer: a plus that was decoded is a plus."""
    guarded = keep_escaped(result, safe + "\r\n")
    was_doubled = "%" not in safe and DOUBLE_ESCAPE.search(text) is not None
    reading = "legacy" if mode == "legacy" else "percent"
    may_decode = not charset_named(charset).is_utf16 and ESCAPE.search(result) is not None
    if not was_doubled and not (may_decode and decode(guarded, reading, charset) != result):
        return None
    has_plus = mode == "form" and "+" in result
    return {"text": result.replace("+", "%2B") if has_plus else result, "may_be_form": has_plus}


def _sample(text: str) -> str:
    """The start of a long text, cut where no character is split."""
    cut = _BETWEEN_CHARACTERS.search(text, limits.SHOWN_CODED_LENGTH)
    return text[: cut.start()] if cut else text


def _as_utf8(sample: str, mode: str, charset: str) -> str | None:
    """Text in another charset is hardly ever valid UTF-8 by chance."""
    reading = "percent" if mode == "legacy" else mode
    has_non_ascii = _HIGH_ESCAPE.search(sample) or (charset_named(charset).is_utf16 and "%00" not in sample)
    if not has_non_ascii or has_invalid_bytes(sample):
        return None
    plain = decode(sample, reading)
    return None if plain == decode(sample, mode, charset) else show(plain, 60)


def decode_text(text: str, mode: str, charset: str, by_line: bool, safe: str = "") -> DecodedView:
    def convert(piece: str) -> str:
        decoded = decode(keep_escaped(piece, safe), mode, charset)
        return on_one_line(decoded) if by_line else decoded

    view, sample = _convert(text, by_line, convert), _sample(text)
    is_invalid = mode != "legacy" and has_invalid_bytes(sample, charset)
    others = [name for name in _LIKELY_CHARSETS if is_invalid and not has_invalid_bytes(sample, name)]
    result = view["result"]
    is_legacy = "%u" in text and decode(text, "legacy").count("%u") < text.count("%u")
    return {
        **view,
        "bytes": [] if is_invalid else _byte_table(result, charset, lambda each: encode(each, charset=charset)),
        "charset": charset_named(charset).name,
        "layer": _next_layer(text, result, mode, charset, safe),
        "is_invalid": is_invalid,
        "others": [(name, show(decode(sample[:600], mode, name), 60)) for name in others],
        "as_utf8": None if mode == "legacy" and is_legacy else _as_utf8(sample, mode, charset),
        "has_stray": mode != "legacy" and STRAY_PERCENT.search(text) is not None,
        "is_legacy": mode != "legacy" and is_legacy,
    }


OPERATIONS = (charsets, encode_text, decode_text)
