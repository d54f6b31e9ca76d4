"""Decoders for links that are spelled so that a filter does not see them. Each stands only if a link comes out."""

import re

from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape, decoder
from urlcrack.catalog.unpacking import entities
from urlcrack.editing.fang import refang
from urlcrack.syntax.packing import from_base64

# The base64 of "http://" or "https://", and the rest of its run.
_PACKED_LINK = re.compile(r"aHR0c(?:DovL|HM6Ly)[A-Za-z0-9+/ _-]++")
# A browser needs no semicolon after a number.
_UNENDED_NUMBER = re.compile(r"&#(?:[0-9]++|[xX][0-9A-Fa-f]++)(?!;)")
_PRINTABLE = re.compile(rb"[!-~]*")
_LINK = re.compile(r"https?://[^/\s]", re.IGNORECASE)


def _revealed(kind: NodeKind, label: str, value: str, plain: str) -> Decoded | None:
    is_news = len(_LINK.findall(plain)) > len(_LINK.findall(value))
    return Decoded(kind, label, plain, [(None, plain)]) if is_news else None


@decoder(Shape.OTHER, is_last_resort=True)
def character_references(value: str, hints: Hints) -> Decoded | None:
    if "&" not in value:
        return None
    plain = entities(_UNENDED_NUMBER.sub(r"\g<0>;", value))
    return _revealed(NodeKind.ESCAPES, "HTML character references", value, plain)


@decoder(Shape.OTHER, is_last_resort=True)
def defanged(value: str, hints: Hints) -> Decoded | None:
    # It is meant to be read, not followed, so it does not count as hidden.
    return _revealed(NodeKind.RECORD, "defanged", value, plain) if (plain := refang(value)) != value else None


@decoder(Shape.WORD, Shape.OTHER, is_last_resort=True)
def embedded_base64(value: str, hints: Hints) -> Decoded | None:
    """With other text before or after it, the value as a whole does not decode."""
    if "aHR0c" not in value:
        return None
    runs = (run[:-1] if len(run) % 4 == 1 else run for run in _PACKED_LINK.findall(value))
    links = [_PRINTABLE.findall(from_base64(run))[0].decode() for run in runs]
    inner = [(None, link) for link in links]
    return Decoded(NodeKind.ENCODING, "base64 within the value", " ".join(links), inner) if links else None
