"""Plain text and logs."""

import re
from collections.abc import Iterator

from urlcrack.readers.events import Attachment, Event, Progress, Prose, Unread
from urlcrack.readers.pictures.drawn import has_blocks, picture_of, pictures_in_text
from urlcrack.readers.record import Format
from urlcrack.readers.web.inline_files import base64_file

_PIECE = 128 * 1024
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}[mK]")
_BLANK = re.compile(r"[ \t\n]")
# Blocks that only another program can open: a word that each holds, how it starts, and what to say.
_CLOSED_BLOCKS = (
    ("BEGIN PGP MESSAGE", r"-----BEGIN PGP MESSAGE-----", "It is encrypted with PGP. Decrypt it and scan the result."),
    ("begin ", r"begin [0-7]{3} .+\n[!-M][ -`]{4,61}$", "A uuencoded file starts here. Decode it and scan the result."),
    (
        "ncoding:",
        r"(?i:Content-Transfer-Encoding:[ \t]*(?:base64|quoted-printable))",
        "An encoded part of a mail stands here as plain text. Save that mail as .eml and scan it.",
    ),
    (";ENCODING=B", r"ATTACH;.*ENCODING=BASE64", "A file is attached here. Save the calendar as .ics and scan it."),
)


def closed_blocks(text: str) -> Iterator[Unread]:
    for word, start, advice in _CLOSED_BLOCKS:
        line, counted = 1, 0
        for block in re.finditer(f"(?m)^{start}", text) if word in text else ():
            line, counted = line + text.count("\n", counted, block.start()), block.start()
            yield Unread(f"line {line}", advice)


def read(text: str) -> Iterator[Event]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b[" in text:
        text = _COLOUR.sub("", text)
    if text.startswith(("BEGIN:VCALENDAR", "BEGIN:VCARD")):
        yield Attachment(text, "", format="calendar")
        return
    if file := base64_file(text, "base64"):
        yield file
        return
    yield from closed_blocks(text)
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
    for index, rows in pictures_in_text(text) if has_blocks(text) else ():
        yield from picture_of(rows, f"line {index + 1}")


FORMAT = Format("text", read, ("log",))
