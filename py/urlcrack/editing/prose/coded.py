"""Links that stand percent-encoded in a text, as in a log or a report that quotes a query."""

import re
from collections.abc import Iterable, Iterator

from urlcrack.editing.prose.found import Found
from urlcrack.text.percent import unescape

# Each layer of encoding puts another 25 after the percent sign.
_CODED = re.compile(
    r"h[tx]{2}ps?(?:%((?:25){0,3})3A(?://|%\1?2F%\1?2F)|:%((?:25){0,3})2F%\2?2F)[\w%\[][\w%.~+*!/:=?@$\[\]-]*+",
    re.IGNORECASE,
)
_has_sign = re.compile(r"%(?:25){0,3}(?:3[Aa]|2[Ff])").search


def _coded_links(text: str, start: int, end: int) -> Iterator[Found]:
    for coded in _CODED.finditer(text, start, end):
        written = coded[0].rstrip(".!:?*]")
        url = written
        for _ in range(len(coded[1] or coded[2] or "") // 2 + 1):
            url = unescape(url)
        yield Found(coded.start(), coded.start() + len(written), url)


def _between(text: str, links: Iterable[Found]) -> Iterator[Found]:
    position = 0
    for link in links:
        yield from _coded_links(text, position, link.start)
        yield link
        position = max(position, link.end)
    yield from _coded_links(text, position, len(text))


def with_coded_links(text: str, links: Iterable[Found]) -> Iterable[Found]:
    """`links` and, in order, the coded ones outside them. Those inside a link are left to its analysis."""
    return _between(text, links) if "%" in text and _has_sign(text) else links
