"""JavaScript: its strings and comments. Nothing is run."""

from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event
from urlcrack.readers.format import Format


def read(code: str, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.scripts.reading import Scripts

    return Scripts(context.embedding).events(code.replace("\r\n", "\n").replace("\r", "\n"), 1)


FORMAT = Format(
    "script",
    read,
    ("js", "mjs", "cjs"),
    ("text/javascript", "application/javascript", "application/x-javascript"),
)
