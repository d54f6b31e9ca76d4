"""Decoders for layers of encoding: percent, base64, hex and compression."""

import re

from urlcrack.catalog.decoders.record import Hints, Step
from urlcrack.syntax.packing import DEFLATE, GZIP, ZLIB, from_base64, inflate
from urlcrack.text.percent import ESCAPE, has_invalid_bytes, unescape

_BASE64 = re.compile(r"(?:[A-Za-z0-9+/ ]{7,}+|[A-Za-z0-9_-]{7,}+)={0,2}")
_HEX = re.compile("(?:0x)?([0-9a-f]{10,}+|[0-9A-F]{10,}+)")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_WORDS = re.compile(r"[A-Za-z][a-z]+(?:[ :._/-]{1,2}[A-Za-z0-9]+)*[.!?]?")
# Random bytes are this much printable text about once in a million times.
_TEXT_BEYOND_CHANCE = 14


def as_text(data: bytes) -> str | None:
    text = data.decode("utf-8", "replace")
    return None if "\ufffd" in text or _CONTROL.search(text) else text


def _unpacked(kind: str, data: bytes, is_marked: bool = False) -> Step:
    """`is_marked` says that the encoded form was unmistakable in itself."""
    text = as_text(data)
    if text is None:
        return Step(kind, f"{len(data):,} bytes", [(None, data)], convincing=False)
    is_long = len(data) >= _TEXT_BEYOND_CHANCE and len(set(text)) > 4
    is_words = len(text) >= (5 if is_marked else 8) and len(text) < 100 and _WORDS.fullmatch(text) is not None
    return Step(kind, text, [(None, text)], convincing=is_long or is_words or (is_marked and len(data) > 6))


def percent(value: str, hints: Hints) -> Step | None:
    if "%" not in value or not ESCAPE.search(value) or has_invalid_bytes(value):
        return None
    text = unescape(value)
    return Step("percent-encoding", text, [(None, text)])


def base64(value: str, hints: Hints) -> Step | None:
    if not _BASE64.fullmatch(value) or len(value.rstrip("=")) % 4 == 1:
        return None
    # Encoded data has both cases of letters; words and most ids have one.
    if (value.islower() or value.isupper() or value.isdigit()) and not value.endswith("="):
        return None
    kind = "base64url" if "-" in value or "_" in value else "base64"
    return _unpacked(kind, from_base64(value), is_marked=value.endswith("=") and len(value) % 4 == 0)


def hexadecimal(value: str, hints: Hints) -> Step | None:
    match = _HEX.fullmatch(value)
    if match is None or len(match[1]) % 2:
        return None
    step = _unpacked("hex", bytes.fromhex(match[1]))
    # Decimal digits from 20 to 79 all spell printable characters.
    return step._replace(convincing=False) if value.isdigit() and not _WORDS.fullmatch(step.text[:99]) else step


def decompress(data: bytes, limit: int) -> tuple[str, bytes] | None:
    """The kind of compression and the data, which is longer than `limit` if it was cut."""
    is_zlib = len(data) > 2 and data[0] & 0x0F == 8 and int.from_bytes(data[:2]) % 31 == 0
    kind, container = ("gzip", GZIP) if data[:2] == b"\x1f\x8b" else ("zlib", ZLIB) if is_zlib else ("deflate", DEFLATE)
    try:
        return kind, inflate(data, container, limit)
    except ValueError:
        return None


def decompressed(kind: str, data: bytes) -> Step:
    # zlib and gzip carry a checksum; random bytes pass for bare deflate now and then.
    step = _unpacked(kind, data)
    return step if kind == "deflate" else step._replace(convincing=True)
