"""Text in which a pattern marks some links, and the rest is prose."""

import re
from collections.abc import Callable, Iterator

from urlcrack.editing.refanging import refanged
from urlcrack.readers.events import Event, Link, Progress, Prose, Role
from urlcrack.syntax.split import scheme_of


def marked_links(
    text: str, pattern: re.Pattern[str], link_in: Callable[[re.Match[str]], tuple[str, str, Role]]
) -> Iterator[Event]:
    """`link_in` gives a match's address, label and role. An address without a scheme or host is prose."""
    text = re.sub(r"\r\n?", "\n", text)
    done, line = 0, 1
    for count, match in enumerate(pattern.finditer(text), 1):
        address, label, role = link_in(match)
        address = refanged(address.strip())
        if not ((scheme_of(address) and ("://" in address or address.startswith("mailto:"))) or address[:2] == "//"):
            continue
        yield from _prose(text, done, match.start(), line)
        line += text.count("\n", done, match.start())
        yield Link(address, f"line {line}", " ".join(label.split()) or None, role=role)
        line, done = line + match[0].count("\n"), match.end()
        if count % 1000 == 0:
            yield Progress(done / len(text))
    yield from _prose(text, done, len(text), line)


def _prose(text: str, start: int, end: int, line: int) -> Iterator[Prose]:
    """A word beside a link does not stand alone on its line, so the lines at the edges are searched apart."""
    first = (text.find("\n", start, end) + 1 or end) if start else 0
    last = max(text.rfind("\n", first, end) + 1, first) if end < len(text) else end
    for left, right, has_lines in ((start, first, False), (first, last, True), (last, end, False)):
        if left < right:
            yield Prose(text[left:right], line=line + text.count("\n", start, left), has_lines=has_lines)
