"""The QR, Data Matrix and Aztec codes in an image, as events.

Theory of operation. zxing-cpp reads a sharp code of any angle or color. A phone reads more, because its camera blurs
and its owner zooms. So three kinds of image get a second look: a bare code, with no margin and a pixel or two a
module, is enlarged and framed; a code that was seen and not decoded is cut out and enlarged; and for a code of dots,
glyphs or tiles, the gaps in the ink are closed, at each halving of the image.
"""

import re
from collections.abc import Iterable, Iterator

from urlcrack.editing.prose.links import find_links
from urlcrack.editing.prose.whole import is_one_link
from urlcrack.readers.events import Attachment, Event, Link, Notice, Prose, Role, Unread, detailed
from urlcrack.readers.formats.calendar import calendar_events
from urlcrack.readers.images.decoder import ImageDecoder
from urlcrack.readers.images.grayscale import Code, Grayscale
from urlcrack.readers.images.sequences import joined_text, lacks_last_codes
from urlcrack.text import limits

# The rarer kinds take three times as long to look for, so they get no second look.
_QR, _ALL_FORMATS = "QRCode", "QRCode,DataMatrix,Aztec"
_OTHER_NAMES = {"DataMatrix": "Data Matrix code", "Aztec": "Aztec code", "AztecCode": "Aztec code"}
# Sizes in pixels.
_BARE, _MARGIN, _SMALL, _SMALLEST_OF_DOTS = 200, 16, 400, 63
# Half of a code is ink, and a quarter of the box around a turned one.
_LEAST_INK = 0.2
_DARK, _LIGHT = bytes(255 * (shade < 176) for shade in range(256)), bytes(255 * (shade > 112) for shade in range(256))
# A phone opens such a text whole.
_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://\S+|(?i:data:text/|javascript:).+")
# A browser drops the line break, and so reaches another host.
_BROKEN_HOST = re.compile(r"(?i:https?)://[^/?#\s]++[\r\n]++[.@]\S++")
# DoCoMo's cards and bookmarks: fields end at a semicolon, and a backslash escapes.
_CARD = re.compile(r"(?:MECARD|MEBKM|MATMSG|BIZCARD):", re.IGNORECASE)
_VCARD_OR_EVENT = re.compile("BEGIN:V(?:CARD|CALENDAR|EVENT)", re.IGNORECASE)
_CARD_MARK = re.compile(r"\\(.)|;", re.DOTALL)


def _sample(gray: Grayscale) -> bytes:
    return gray.pixels[:: len(gray.pixels) // 1000 | 1]


def _is_likely(gray: Grayscale, seen: Code) -> bool:
    """Print often resembles the one finder pattern of the small kinds, and now and then all three. It has less ink."""
    if seen.format != _QR or not (shades := _sample(gray.around(seen, 0))):
        return False
    middle = (min(shades) + max(shades)) / 2
    return _LEAST_INK < sum(shade < middle for shade in shades) / len(shades) < 1 - _LEAST_INK


def _codes(decoder: ImageDecoder, gray: Grayscale) -> list[Code]:
    return [code for code in decoder.codes(gray, _ALL_FORMATS) if code.text is not None or _is_likely(gray, code)]


def _decoded(decoder: ImageDecoder, gray: Grayscale) -> list[Code]:
    return [code for code in decoder.codes(gray, _QR) if code.text is not None]


def _bare(decoder: ImageDecoder, gray: Grayscale) -> list[Code]:
    larger = gray.enlarged(3)
    return [
        code.moved(-_MARGIN, -_MARGIN, 1 / 3)
        for shade in (255, 0)
        for code in _codes(decoder, larger.framed(_MARGIN, shade))
    ]


def _close_up(decoder: ImageDecoder, gray: Grayscale, seen: Code) -> list[Code]:
    part = gray.around(seen, 1 / 4)
    for factor in (2, 3) if part.pixels and max(part.width, part.height) <= 2 * _SMALL else ():
        if found := _decoded(decoder, part.enlarged(factor)):
            return [code._replace(left=seen.left, top=seen.top, right=seen.right, bottom=seen.bottom) for code in found]
    return []


def _of_dots(decoder: ImageDecoder, gray: Grayscale) -> Iterator[Code]:
    sample = sorted(_sample(gray))
    inks = (_DARK, _LIGHT) if sample[len(sample) // 2] < 128 else (_DARK,)
    scale = 1
    while min(gray.width, gray.height) >= _SMALLEST_OF_DOTS:
        for ink in inks if scale > 1 or max(gray.width, gray.height) <= _SMALL else ():
            yield from (code.moved(0, 0, scale) for code in _decoded(decoder, gray.closed(ink)))
        gray, scale = gray.halved(), 2 * scale


def codes_in(decoder: ImageDecoder, gray: Grayscale, may_have_dots: bool = True) -> list[Code]:
    """A code may be given more than once, and also as one that was not decoded."""
    found = _codes(decoder, gray)
    shorter, longer = sorted((gray.width, gray.height))
    if longer <= min(_BARE, 1.5 * shorter) and all(code.text is None for code in found):
        found = _bare(decoder, gray) or found
    if len(found) >= limits.QR_CODES:
        return found
    failed = [code for code in found if code.text is None][: limits.CLOSE_UPS]
    more = [code for seen in failed for code in _close_up(decoder, gray, seen)] + [
        *(_of_dots(decoder, gray) if may_have_dots else ())
    ]
    return found + [code for code in more if not any(code.text == each.text and code.overlaps(each) for each in found)]


def _text_events(text: str, where: str) -> Iterator[Event]:
    if _ADDRESS.fullmatch(text) and text.isprintable():
        yield Link(text, where, role=Role.QR)
        return
    if _BROKEN_HOST.fullmatch(text):
        yield Link(text, where, role=Role.QR)
    if _VCARD_OR_EVENT.match(text):
        events = [each for each in calendar_events(text) if isinstance(each, Prose | Attachment)]
        yield from (each._replace(where=where) for each in events if isinstance(each, Attachment))
        yield from (each._replace(where=where, line=None, role=Role.QR) for each in events if isinstance(each, Prose))
        return
    if _CARD.match(text):
        text = _CARD_MARK.sub(lambda mark: mark[1] or "\n", text)
    yield Prose(text, where, role=Role.QR)
    if not is_one_link(text, is_cell=True) and next(find_links(text), None) is None:
        # The text is not quoted, since it may be a Wi-Fi password or a key.
        yield Notice(where, f"It holds {len(text):,} characters of text, and no link.")


def code_events(codes: Iterable[Code], where: str, seen: set[str | None]) -> Iterator[Event]:
    """For one image's codes, each text once. Their order is that of their texts, however the image is turned."""
    codes = list(codes)
    read = [code for code in codes if code.text is not None]
    names = {code.text or "": _OTHER_NAMES.get(code.format, "QR code") for code in read}
    # Most phones open the part of a sequence that they see, and some join the parts, so both are searched.
    if parts := [code for code in read if code.sequence_index is not None and code.text not in seen]:
        if whole := joined_text(parts):
            names[whole] = "QR codes in sequence"
        if not whole or lacks_last_codes(parts):
            message = "It is one of a sequence of codes that hold one text. Scan an image that shows them all."
            yield Unread(detailed(where, "QR code"), message)
    for text in sorted(names.keys() - seen):
        seen.add(text)
        yield from _text_events(text.strip(), detailed(where, names[text]))
    where = detailed(where, "QR code")
    if len(codes) >= limits.QR_CODES:
        yield Unread(
            where, f"An image is searched for up to {limits.QR_CODES} codes. Cut it into parts and scan those."
        )
    elif None not in seen and any(not any(map(code.overlaps, read)) for code in codes if code.text is None):
        seen.add(None)
        yield Unread(where, "This looks like a QR code, but it could not be decoded. Scan a sharper or larger copy.")
