"""PDF files. The work is done in `readers/pdf/`."""

import re
from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Attachment, Event, Prose
from urlcrack.readers.format import Format
from urlcrack.readers.formats import all_formats
from urlcrack.text import limits

_HEADER = b"%PDF-"
_END = b"%%EOF"
_FIRST_OBJECT = re.compile(rb"[0-9]\s+obj")
_NEAR = 2048


def _is_pdf(data: bytes) -> bool:
    """Viewers skip what stands before the header. A text that only mentions one does not go on as a PDF does."""
    start = data.find(_HEADER, 0, limits.RECOGNISED_LENGTH)
    if start <= 0:
        return start == 0
    if not _FIRST_OBJECT.search(data, start, start + _NEAR) or (start > 1024 and _END not in data[-_NEAR:]):
        return False
    # An email may hold a PDF that is not encoded, and hands it on itself.
    is_email = all_formats()["eml"].looks_like
    return not (is_email and is_email(data[:start].decode("latin-1").lstrip()))


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.pdf.document import read_document

    start = data.find(_HEADER)
    events = context.runner.read(read_document, data[start:], context.runner.decoder, context.passwords)
    if not data[:start].strip(b"\xef\xbb\xbf\0 \t\r\n"):
        yield from events
        return
    yield from or_unread("", events)
    # Another program would open it as what it starts as.
    other = data.replace(_HEADER, b"%pdf-")
    if any(each.has_signature(other) for each in all_formats().values()):
        yield Attachment(other, "")
    else:
        end = data.rfind(_END)
        yield Attachment(data[:start].decode("utf-8", "replace"), "before the PDF")
        yield Prose(data[end if end > start else start :].decode("utf-8", "replace"), "after the PDF", has_lines=False)


FORMAT = Format("pdf", read, ("pdf",), matches_bytes=_is_pdf, rank=20, loads=("pypdfium2",))
