"""Operations of the Encode and Decode views."""

from collections.abc import Callable
from typing import TypedDict

from urlcrack.bridge.decoding_offers import Offers, offers_for
from urlcrack.text import limits
from urlcrack.text.charsets import charset_named, charset_names, well_formed
from urlcrack.text.codec import Charset
from urlcrack.text.errors import URLError
from urlcrack.text.percent import DOUBLE_ESCAPE, ESCAPE, charset_for, decode, encode, keep_escaped, on_one_line
from urlcrack.text.visible import describe, visible, visible_lines
from urlcrack.views.text import first_items

_TABLE_LENGTH = 64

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


class DecodedView(CodedView, Offers):
    layer: Layer | None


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


def decode_text(text: str, mode: str, charset: str, by_line: bool, safe: str = "") -> DecodedView:
    def convert(piece: str) -> str:
        decoded = decode(keep_escaped(piece, safe), mode, charset)
        return on_one_line(decoded) if by_line else decoded

    view, offers = _convert(text, by_line, convert), offers_for(text, mode, charset)
    result = view["result"]
    return {
        **view,
        **offers,
        "bytes": []
        if offers["is_invalid"]
        else _byte_table(result, charset, lambda each: encode(each, charset=charset)),
        "charset": charset_named(charset).name,
        "layer": _next_layer(text, result, mode, charset, safe),
    }


OPERATIONS = (charsets, encode_text, decode_text)
