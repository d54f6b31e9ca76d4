"""Word, PowerPoint and Excel files that were saved as one XML file."""

import re
from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Progress
from urlcrack.readers.format import Format

_START = re.compile(
    r"<\?xml[^>]{0,200}+>\s*+<(?:\?mso-application\s|pkg:package\s|w:wordDocument\s|Workbook\s[^>]*office:spreadsheet)"
)


def read(text: str, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.markup import feed
    from urlcrack.readers.office.part_text import FlatText

    listener = FlatText("", {}, True, context.budget)
    # The text is decoded already, so the encoding that it declares no longer holds.
    xml = re.sub(r"\A\s*+<\?xml[^>]*+>", "", text).encode("utf-8", "replace")
    for fraction in feed(xml, listener, "Office"):
        yield from listener.flow.drain()
        yield Progress(fraction)
    listener.flow.end()
    yield from listener.flow.drain()


FORMAT = Format(
    "office-xml",
    read,
    looks_like=lambda start: bool(_START.match(start)),
    falls_back_to_text=True,
)
