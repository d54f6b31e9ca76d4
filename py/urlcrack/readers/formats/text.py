"""Plain text and logs."""

import re
from collections.abc import Iterator

from urlcrack.editing.prose.links import find_links
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, Event, Feature, Progress, Prose
from urlcrack.readers.format import Format
from urlcrack.readers.images.drawn import has_blocks, image_of, images_in_text
from urlcrack.readers.prose.encoded_blocks import encoded_blocks
from urlcrack.readers.web.inline_files import base64_file

_PIECE = 128 * 1024
_NEAR_CUT = 4096
_COLOR = re.compile(r"\x1b\[[0-9;]{0,30}[mK]")
_SPACE = re.compile(r"[ \t\n]")


def _after_broken_link(text: str, cut: int) -> int:
    """A piece must not end inside a link that goes on in the next line."""
    start = max(cut - _NEAR_CUT, 0)
    links = find_links(text[start : cut + _NEAR_CUT]) if cut < len(text) else ()
    end = next((start + each.end for each in links if each.start < cut - start < each.end), None)
    return cut if end is None else text.find("\n", end, end + _PIECE) + 1 or end


def read(text: str, context: ReadContext) -> Iterator[Event]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b[" in text:
        text = _COLOR.sub("", text)
    if text.startswith(("BEGIN:VCALENDAR", "BEGIN:VCARD")):
        yield Attachment(text, "", format="calendar")
        return
    if file := base64_file(text, "base64"):
        yield file
        return
    if context.embedding.in_email:
        yield Feature.of_text(text)
    yield from encoded_blocks(text)
    start, line = 0, 1
    while start < len(text):
        end = text.find("\n", start + _PIECE, start + 2 * _PIECE) + 1
        if not end:
            space = _SPACE.search(text, start + 2 * _PIECE)
            end = space.end() if space else len(text)
        end = _after_broken_link(text, end)
        yield Prose(text[start:end], line=line)
        yield Progress(end / len(text))
        line += text.count("\n", start, end)
        start = end
    for index, rows in images_in_text(text) if has_blocks(text) else ():
        yield from image_of(rows, f"line {index + 1}")


FORMAT = Format("text", read, ("log",))
