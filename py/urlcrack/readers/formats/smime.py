"""S/MIME (RFC 8551): a signed email lies inside smime.p7m as it is. The signature is not checked."""

import re
from collections.abc import Iterator

from urlcrack.readers.binary.cursor import Cursor
from urlcrack.readers.context import ReadContext
from urlcrack.readers.email import mime
from urlcrack.readers.errors import damaged
from urlcrack.readers.events import Attachment, Event, Unread
from urlcrack.readers.format import Format

_NAME = "S/MIME"
# A sequence that starts with one of the content types of RFC 5652, and then that type.
_START = re.compile(
    rb"\x30(?:[\0-\x80]|\x81.|\x82..|\x83...|\x84....)"
    rb"\x06(?:\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07(.)|\x0b\x2a\x86\x48\x86\xf7\x0d\x01\x09\x10\x01(.))",
    re.DOTALL,
)
# Some programs save it in base64, with or without a first line that names it.
_AS_TEXT = re.compile(rb"(?:-----BEGIN (?:PKCS7|CMS)-----\s{1,4})?(M[\w+/]{31})")
_SIGNED, _COMPRESSED = (b"\x02", None), (None, b"\x09")
_HAS_PARTS, _OCTETS = 0x20, 0x04
_MIME_HEADER = re.compile(rb"(?:[!-9;-~]++:.*+\n(?:[ \t].*+\n)*+){0,50}?content-[\w-]++:", re.IGNORECASE)


def _header(cursor: Cursor) -> tuple[int, int | None]:
    """The tag and length of BER (X.690). Without a length, two zeros end the value."""
    tag, length = cursor.number(1), cursor.number(1)
    return tag, length if length < 0x80 else int.from_bytes(cursor.take(length - 0x80)) if length > 0x80 else None


def _octets(cursor: Cursor) -> bytes:
    """Passes over one value, and gives the bytes in it, which may be cut into many strings."""
    pieces: list[bytes] = []
    ends: list[int | None] = []
    while True:
        tag, length = _header(cursor)
        if tag & _HAS_PARTS:
            ends.append(None if length is None else cursor.position + length)
        elif length is None:
            raise damaged(_NAME, "a value has no length")
        elif tag == 0 and ends:
            ends.pop()
        else:
            piece = cursor.take(length)
            pieces += [piece] if tag == _OCTETS else []
        while ends and ends[-1] is not None and cursor.position >= ends[-1]:
            ends.pop()
        if not ends:
            return b"".join(pieces)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    if as_text := _AS_TEXT.match(data):
        data = mime.from_email_base64(data[as_text.start(1) :].partition(b"-----")[0])
    start = _START.match(data)
    if start is None or start.groups() not in (_SIGNED, _COMPRESSED):
        yield Unread("", "It is encrypted with S/MIME. Open it in your email client, save it decrypted and scan that.")
        return
    # Both kinds are [0] { sequence { version, algorithms, sequence { type, [0] content } ... } }.
    cursor = Cursor(data, _NAME, start.end())
    for step in (_header, _header, _octets, _octets):
        step(cursor)
    content = _octets(cursor)
    if start.groups() == _COMPRESSED:
        content = context.budget.inflated(content, _NAME)
    # A signature that stands beside the email has no content. A signed file, such as a PDF, has no headers.
    if content:
        yield Attachment(content, "signed content", format="eml" if _MIME_HEADER.match(content) else None)


def _is_smime(data: bytes) -> bool:
    as_text = _AS_TEXT.match(data)
    return bool(_START.match(mime.from_email_base64(as_text[1]) if as_text else data))


FORMAT = Format("smime", read, ("p7m", "p7s"), matches_bytes=_is_smime)
