"""Plain text and logs."""

import re
from collections.abc import Generator, Iterator

from urlcrack.editing.prose.links import find_links
from urlcrack.readers.context import ReadContext
from urlcrack.readers.email.quoted import start_of_quoted_email
from urlcrack.readers.events import Attachment, Event, Feature, Progress, Prose
from urlcrack.readers.format import Format
from urlcrack.readers.images.drawn import has_blocks, image_of, images_in_text
from urlcrack.readers.logs.layouts import values_in
from urlcrack.readers.logs.lines import LogLines
from urlcrack.readers.prose.encoded_blocks import encoded_blocks, has_encoded_part
from urlcrack.readers.web.inline_files import base64_file
from urlcrack.text.spans import Span

_CALENDAR_STARTS = ("BEGIN:VCALENDAR", "BEGIN:VCARD")
_PIECE = 128 * 1024
_NEAR_CUT = 4096
_COLOR = re.compile(r"\x1b\[[0-9;]{0,30}[mK]")
_SPACE = re.compile(r"[ \t\n]")


def _after_broken_link(text: str, cut: int, may_be_log: bool) -> int:
    """A piece must not end inside a link that goes on in the next line."""
    start = max(cut - _NEAR_CUT, 0)
    # The record of a log ends with its line.
    if cut == len(text) or (
        may_be_log and text[cut - 1] == "\n" and values_in(text[start : cut - 1].rpartition("\n")[2])
    ):
        return cut
    # The line in which one such link ends may start the next.
    for link in find_links(text[start : cut + _NEAR_CUT]):
        if start + link.start < cut < (end := start + link.end):
            cut = text.find("\n", end, end + _PIECE) + 1 or end
    return cut


def _plain(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _COLOR.sub("", text) if "\x1b[" in text else text


def _pieces(text: str, stop: int, may_be_log: bool) -> Iterator[Span]:
    """The last is the one that reaches `stop`."""
    start = 0
    while start < stop:
        end = text.find("\n", start + _PIECE, start + 2 * _PIECE) + 1
        if not end:
            space = _SPACE.search(text, start + 2 * _PIECE)
            end = space.end() if space else len(text)
        end = _after_broken_link(text, end, may_be_log)
        yield start, end
        start = end


def _read_up_to(
    text: str, stop: int, first_line: int, log: LogLines | None, reports_parts: bool = True
) -> Generator[Event, None, tuple[str, int]]:
    """Returns the text that is left, and its first line."""
    pieces, line = list(_pieces(text, stop, log is not None)), first_line
    done = pieces[-1][1] if pieces else 0
    yield from encoded_blocks(text, line, done, with_parts=reports_parts)
    for start, end in pieces:
        yield from log.events(text[start:end], line) if log else [Prose(text[start:end], line=line)]
        yield Progress(end / len(text))
        line += text.count("\n", start, end)
    for index, rows in images_in_text(text) if has_blocks(text) else ():
        if first_line + index < line or done == len(text):
            yield from image_of(rows, f"line {first_line + index}")
    return text[done:], line


def read(text: str, context: ReadContext) -> Iterator[Event]:
    text, line = _plain(text), 1
    if text.startswith(_CALENDAR_STARTS):
        yield Attachment(text, "", format="calendar")
        return
    if file := base64_file(text, "base64"):
        yield file
        return
    if context.embedding.in_email:
        yield Feature.of_text(text)
        start = start_of_quoted_email(text)
        if start and has_encoded_part(text[start:]) and not has_encoded_part(text[:start]):
            # The recipient sees it as it stands, so it is searched in that form too.
            yield from _read_up_to(text, len(text), line, None, reports_parts=False)
            yield Attachment(text[start:], f"quoted email at line {text.count('\n', 0, start) + 1}", format="eml")
            return
    # Whoever writes an email must not be able to pass its links off as recorded traffic.
    log = None if context.embedding.in_email else LogLines()
    for block in context.rest or ():
        # The end waits for the next block, so that nothing is cut in two.
        text, line = yield from _read_up_to(text, len(text) - 3 * _PIECE, line, log)
        text += _plain(block)
    yield from _read_up_to(text, len(text), line, log)


def _streams(start: str) -> bool:
    return not start.startswith(_CALENDAR_STARTS) and base64_file(start, "") is None


FORMAT = Format("text", read, ("log",), streams=_streams)
