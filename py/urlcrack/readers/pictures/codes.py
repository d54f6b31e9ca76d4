"""The QR codes in a picture, as events."""

import re
from collections.abc import Iterable, Iterator

from urlcrack.readers.events import Event, Link, Notice, Prose, Unread
from urlcrack.readers.pictures import eyes
from urlcrack.readers.pictures.grey import Code, Grey
from urlcrack.readers.prose import find_links
from urlcrack.readers.whole import is_one_link

# zxing-cpp stops at this many codes in a picture.
CODES = 255
# Up to this size, a picture may be a bare code with a pixel or two a module and no margin.
_SMALL = 400
_MARGIN = 16
# A phone opens such a text whole.
_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://\S+")


def _codes(grey: Grey) -> list[Code]:
    # The small kinds have one finder pattern, which ordinary print resembles too often to warn of.
    return [code for code in eyes.eyes.codes(grey) if code.text is not None or not code.is_small_kind]


def codes_in(grey: Grey) -> list[Code]:
    found = _codes(grey)
    if max(grey.width, grey.height) > _SMALL or any(code.text is not None for code in found):
        return found
    larger = grey.enlarged(3)
    again = [code for shade in (255, 0) for code in _codes(larger.framed(_MARGIN, shade))]
    return [code.moved(-_MARGIN, 1 / 3) for code in again] or found


def _text_events(text: str, where: str) -> Iterator[Event]:
    if _ADDRESS.fullmatch(text) and text.isprintable():
        yield Link(text, where)
        return
    yield Prose(text, where)
    if not is_one_link(text, is_cell=True) and next(find_links(text), None) is None:
        # The text is not quoted, since it may be a Wi-Fi password or a key.
        yield Notice(where, f"It holds {len(text):,} characters of text, and no link.")


def code_events(codes: Iterable[Code], where: str, seen: set[str | None]) -> Iterator[Event]:
    """For one picture's codes, each text once. Their order is that of their texts, however the picture is turned."""
    codes, where = list(codes), f"{where}, QR code" if where else "QR code"
    read = [code for code in codes if code.text is not None]
    for text in sorted({code.text for code in read if code.text is not None} - seen):
        seen.add(text)
        yield from _text_events(text.strip(), where)
    if len(codes) >= CODES:
        yield Unread(where, f"A picture is searched for up to {CODES} codes. Cut it into parts and scan those.")
    elif None not in seen and any(not any(map(code.overlaps, read)) for code in codes if code.text is None):
        seen.add(None)
        yield Unread(where, "This looks like a QR code, but it could not be decoded. Scan a sharper or larger copy.")
