"""Other ways to read a text in the Decode view, which are offered and never applied unasked."""

import re
from typing import TypedDict

from urlcrack.syntax.split import SCHEME
from urlcrack.text import limits
from urlcrack.text.charsets import charset_named
from urlcrack.text.multibyte import MULTIBYTE
from urlcrack.text.percent import STRAY_PERCENT, decode, decode_bytes, has_invalid_bytes
from urlcrack.views.text import show

_LIKELY_CHARSETS = ("windows-1252", "windows-1251", "windows-1250", "shift_jis", "gbk", "big5", "euc-kr", "euc-jp")
_HIGH_ESCAPE = re.compile("%[89A-Fa-f][0-9A-Fa-f]")
_BETWEEN_CHARACTERS = re.compile("%20|[ +&/\n]")
_LINK_START = re.compile(rf"\s*+(?:{SCHEME}:)?/")
# Terminals use ESC ( B too, so only the shifts into a Japanese set count.
_JAPANESE_SHIFT = re.compile(rb"\x1b(?:\$[@B]|\([JI])")

# A log or a length limit cuts a value, and may mark the place with dots.
_AROUND_VALUES = re.compile(r"([&#=\s…]+|\.{3,})")
_CONTINUATION, _HALF_ESCAPE = "(?:%[89AB][0-9A-F])", "(?:%[0-9A-F]?)?"
_UTF8_START = f"%[CD][0-9A-F]|%E[0-9A-F]{_CONTINUATION}?|%F[0-4]{_CONTINUATION}{{0,2}}"
_PARTS_OF_UTF8 = re.compile(rf"\A{_CONTINUATION}{{1,3}}|(?:{_UTF8_START}){_HALF_ESCAPE}\Z", re.IGNORECASE)
_LAST_BYTE = re.compile(rf"(?:%[0-9A-F]{{2}}|[^%]){_HALF_ESCAPE}\Z", re.IGNORECASE)
# So many bytes beyond ASCII are hardly ever valid by chance.
_CONVINCING_BYTES = 3

# A charset, and the start of the text in it.
Reading = tuple[str, str]


class Cut(TypedDict):
    # Without the incomplete characters.
    text: str
    # Otherwise it may as well be whole, and in another charset.
    is_sure: bool


class Offers(TypedDict):
    is_invalid: bool
    cut: Cut | None
    others: list[Reading]
    # Each is the start of the text in that reading, if the text gives a reason for it.
    as_utf8: str | None
    as_iso_2022_jp: str | None
    as_form: str | None
    has_stray: bool
    is_legacy: bool


def _sample(text: str) -> str:
    """The start of a long text, cut where no character is split."""
    cut = _BETWEEN_CHARACTERS.search(text, limits.SHOWN_CODED_LENGTH)
    return text[: cut.start()] if cut else text


def _preview(sample: str, mode: str, charset: str) -> str:
    return show(decode(sample[:600], mode, charset), 60)


def _whole_characters(text: str, charset: str) -> str:
    """The text without the incomplete characters at the ends of its values."""
    codec = charset_named(charset)
    if not codec.name.startswith("utf-") and codec.name not in MULTIBYTE:
        return text
    parts = _PARTS_OF_UTF8 if codec.name == "utf-8" else _LAST_BYTE
    pieces = _AROUND_VALUES.split(text)
    pieces[::2] = [parts.sub("", each) if has_invalid_bytes(each, charset) else each for each in pieces[::2]]
    return "".join(pieces)


def _cut(text: str, sample: str, charset: str) -> Cut | None:
    whole = _whole_characters(sample, charset)
    if has_invalid_bytes(whole, charset):
        return None
    is_sure = charset != "utf-8" or len(_HIGH_ESCAPE.findall(whole)) >= _CONVINCING_BYTES
    return {"text": _whole_characters(text, charset), "is_sure": is_sure}


def _may_be_in(sample: str, charset: str) -> bool:
    """Whether it is valid there but for a cut, and has no control or private characters beyond ASCII."""
    whole = _whole_characters(sample, charset) if has_invalid_bytes(sample, charset) else sample
    characters = [each for each in set(decode(whole, charset=charset)) if not each.isascii()]
    is_text = all(each.isprintable() or each in "\xa0\xad\u3000" for each in characters)
    return bool(characters) and is_text and not has_invalid_bytes(whole, charset)


def _as_utf8(sample: str, mode: str, charset: str) -> str | None:
    """Text in another charset is hardly ever valid UTF-8 by chance."""
    reading = "percent" if mode == "legacy" else mode
    has_non_ascii = _HIGH_ESCAPE.search(sample) or (charset_named(charset).is_utf16 and "%00" not in sample)
    if not has_non_ascii or has_invalid_bytes(sample):
        return None
    plain = decode(sample, reading)
    return None if plain == decode(sample, mode, charset) else show(plain, 60)


def _may_be_form(line: str) -> bool:
    """In a link, only the query can be."""
    return "+" in (line.partition("?")[2] if _LINK_START.match(line) else line)


def offers_for(text: str, mode: str, charset: str) -> Offers:
    sample, charset, reads_bytes = _sample(text), charset_named(charset).name, mode != "legacy"
    is_invalid = reads_bytes and has_invalid_bytes(sample, charset)
    cut = _cut(text, sample, charset) if is_invalid else None
    others = _LIKELY_CHARSETS if is_invalid and not (cut and cut["is_sure"]) else ()
    is_legacy = "%u" in text and decode(text, "legacy").count("%u") < text.count("%u")
    is_japanese = reads_bytes and charset != "iso-2022-jp" and _JAPANESE_SHIFT.search(decode_bytes(sample))
    is_form = mode == "percent" and any(map(_may_be_form, sample.split("\n")))
    return {
        "is_invalid": is_invalid,
        "cut": cut,
        "others": [(name, _preview(sample, mode, name)) for name in others if _may_be_in(sample, name)],
        "as_utf8": None if is_legacy and not reads_bytes else _as_utf8(sample, mode, charset),
        "as_iso_2022_jp": _preview(sample, mode, "iso-2022-jp") if is_japanese else None,
        "as_form": _preview(sample, "form", charset) if is_form else None,
        "has_stray": reads_bytes and STRAY_PERCENT.search(cut["text"] if cut else text) is not None,
        "is_legacy": reads_bytes and is_legacy,
    }
