"""Plain text, logs, Markdown and calendar invitations."""

import re
from collections.abc import Iterator

from urlcrack.readers.events import Event, Progress, Prose
from urlcrack.readers.record import Format

_PIECE = 128 * 1024
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}[mK]")
_BLANK = re.compile(r"[ \t\n]")


def read(text: str) -> Iterator[Event]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b[" in text:
        text = _COLOUR.sub("", text)
    if text.startswith(("BEGIN:VCALENDAR", "BEGIN:VCARD")):
        # These formats fold long lines, and escape line breaks, commas and semicolons.
        text = re.sub(r"\\([,;])|\\[nN]", lambda escape: escape[1] or " ", re.sub(r"\n[ \t]", "", text))
    start, line = 0, 1
    while start < len(text):
        end = text.find("\n", start + _PIECE, start + 2 * _PIECE) + 1
        if not end:
            blank = _BLANK.search(text, start + 2 * _PIECE)
            end = blank.end() if blank else len(text)
        yield Prose(text[start:end], line=line)
        yield Progress(end / len(text))
        line += text.count("\n", start, end)
        start = end


FORMAT = Format("text", read, ("md", "markdown", "log"), ("text/calendar",))
