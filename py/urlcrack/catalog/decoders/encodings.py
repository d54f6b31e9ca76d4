"""Decoders for layers of encoding: percent, base64, hex and compression."""

import re
from typing import NamedTuple

from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape, decoder
from urlcrack.syntax.packing import DEFLATE, GZIP, ZLIB, from_base64, inflate
from urlcrack.text.percent import ESCAPE, has_invalid_bytes, unescape

_BASE64 = re.compile(r"(?:[A-Za-z0-9+/ ]{7,}+|[A-Za-z0-9_-]{7,}+)={0,2}")
_HEX = re.compile("(?:0x)?([0-9a-f]{10,}+|[0-9A-F]{10,}+)")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_WORDS = re.compile(r"[A-Za-z][a-z]+(?:[ :._/-]{1,2}[A-Za-z0-9]+)*[.!?]?")
# Random bytes are this much printable text about once in a million times.
_TEXT_BEYOND_CHANCE = 14


def as_text(data: bytes) -> str | None:
    text = data.decode("utf-8", "replace").removeprefix("\ufeff")
    return None if "\ufffd" in text or _CONTROL.search(text) else text


def _unpacked(kind: NodeKind, label: str, data: bytes, is_marked: bool = False) -> Decoded:
    """`is_marked` says that the encoded form was unmistakable in itself."""
    text = as_text(data)
    if text is None:
        return Decoded(kind, label, f"{len(data):,} bytes", [(None, data)], convincing=False)
    is_long = len(data) >= _TEXT_BEYOND_CHANCE and len(set(text)) > 4
    is_words = len(text) >= (5 if is_marked else 8) and len(text) < 100 and _WORDS.fullmatch(text) is not None
    return Decoded(kind, label, text, [(None, text)], convincing=is_long or is_words or (is_marked and len(data) > 6))


@decoder(Shape.OTHER)
def percent(value: str, hints: Hints) -> Decoded | None:
    if "%" not in value or not ESCAPE.search(value) or has_invalid_bytes(value):
        return None
    text = unescape(value)
    return Decoded(NodeKind.ESCAPES, "percent-encoding", text, [(None, text)])


@decoder(Shape.WORD, Shape.OTHER, is_last_resort=True)
def base64(value: str, hints: Hints) -> Decoded | None:
    if not _BASE64.fullmatch(value) or len(value.rstrip("=")) % 4 == 1:
        return None
    # Encoded data has both cases of letters; words and most ids have one.
    if (value.islower() or value.isupper() or value.isdigit()) and not value.endswith("="):
        return None
    label = "base64url" if "-" in value or "_" in value else "base64"
    return _unpacked(
        NodeKind.ENCODING, label, from_base64(value), is_marked=value.endswith("=") and len(value) % 4 == 0
    )


@decoder(Shape.DIGITS, Shape.WORD)
def hexadecimal(value: str, hints: Hints) -> Decoded | None:
    match = _HEX.fullmatch(value)
    if match is None or len(match[1]) % 2:
        return None
    decoded = _unpacked(NodeKind.ENCODING, "hex", bytes.fromhex(match[1]))
    # Decimal digits from 20 to 79 all spell printable characters.
    return (
        decoded._replace(convincing=False) if value.isdigit() and not _WORDS.fullmatch(decoded.text[:99]) else decoded
    )


class Compression(NamedTuple):
    label: str
    container: int
    # Without one, random bytes pass for compressed data now and then.
    has_checksum: bool

    def decoded(self, data: bytes) -> Decoded:
        decoded = _unpacked(NodeKind.COMPRESSION, self.label, data)
        return decoded._replace(convincing=True) if self.has_checksum else decoded


def decompress(data: bytes, limit: int) -> tuple[Compression, bytes] | None:
    """The data is longer than `limit` if it was cut."""
    if data[:2] == b"\x1f\x8b":
        compression = Compression("gzip", GZIP, True)
    elif len(data) > 2 and data[0] & 0x0F == 8 and int.from_bytes(data[:2]) % 31 == 0:
        compression = Compression("zlib", ZLIB, True)
    else:
        compression = Compression("deflate", DEFLATE, False)
    try:
        return compression, inflate(data, compression.container, limit)
    except ValueError:
        return None
