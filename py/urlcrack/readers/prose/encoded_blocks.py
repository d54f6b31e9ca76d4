"""Blocks in plain text that only another program can open."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from urlcrack.readers.events import Unread

# A word that each holds, how it starts, and what to say.
_BLOCKS = (
    ("BEGIN PGP MESSAGE", r"^-----BEGIN PGP MESSAGE-----", "It is encrypted with PGP. Decrypt it and scan the result."),
    (
        "begin",
        r"^begin(?: [0-7]{3} .+\n[!-M][ -`]{4,61}|-base64 [0-7]{3} .+\n[A-Za-z0-9+/=]{4,}+)$",
        "A uuencoded file starts here. Decode it and scan the result.",
    ),
    ("=ybegin ", r"^=ybegin .*name=", "A file in yEnc starts here. Decode it and scan the result."),
    (
        "#@~^",
        r"#@~\^[A-Za-z0-9+/]{6}==",
        "A script in Microsoft's encoding starts here. Decode it and scan the result.",
    ),
    (";ENCODING=B", r"^ATTACH;.*ENCODING=BASE64", "A file is attached here. Save the calendar as .ics and scan it."),
)
_ENCODED_PART = "This is an encoded part of an email. Save that email as .eml and scan it."
# In a quoted reply, each line starts with its marks.
_LINE_START = r"^(?:> ?)*+"
_ENCODING = re.compile(
    rf"{_LINE_START}Content-Transfer-Encoding:[ \t]*+(?:(base64)|quoted-printable)", re.IGNORECASE | re.MULTILINE
)
_END_OF_HEADERS = re.compile(rf"{_LINE_START}[ \t]*+$", re.MULTILINE)
_BASE64_LINE = re.compile(rf"{_LINE_START}[A-Za-z0-9+/]{{16,}}+=*+[ \t]*+$", re.MULTILINE)
_ESCAPE = re.compile(r"=(?:[0-9A-F]{2}|[ \t]*+\n)")


def _has_encoded_body(text: str, header: re.Match[str], end: int) -> bool:
    """A bounce quotes the headers of an email, and mostly not its body."""
    if header[1]:
        return bool(_BASE64_LINE.search(text, header.end(), end))
    empty_line = _END_OF_HEADERS.search(text, header.end(), end)
    return bool(empty_line and _ESCAPE.search(text, empty_line.end(), end))


def _encoded_parts(text: str) -> Iterator[re.Match[str]]:
    headers = list(_ENCODING.finditer(text)) if "ncoding:" in text or "NCODING:" in text else []
    spans = pairwise([*(header.start() for header in headers), len(text)])
    return (header for header, (_, end) in zip(headers, spans, strict=True) if _has_encoded_body(text, header, end))


def has_encoded_part(text: str) -> bool:
    return next(_encoded_parts(text), None) is not None


def _unread(text: str, blocks: Iterable[re.Match[str]], advice: str, line: int, end: int) -> Iterator[Unread]:
    counted = 0
    for block in takewhile(lambda block: block.start() < end, blocks):
        line, counted = line + text.count("\n", counted, block.start()), block.start()
        yield Unread(f"line {line}", advice)


def encoded_blocks(text: str, line: int = 1, end: int = sys.maxsize, *, with_parts: bool = True) -> Iterator[Unread]:
    """Those that start before `end`, in a text that starts at `line`."""
    for word, start, advice in _BLOCKS:
        if word in text:
            yield from _unread(text, re.finditer(start, text, re.MULTILINE), advice, line, end)
    yield from _unread(text, _encoded_parts(text) if with_parts else (), _ENCODED_PART, line, end)
