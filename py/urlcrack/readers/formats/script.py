"""JavaScript: its strings and comments. Nothing is run."""

from collections.abc import Iterator

from urlcrack.readers.events import Event, Surroundings
from urlcrack.readers.format import Format


def read(code: str, surroundings: Surroundings) -> Iterator[Event]:
    from urlcrack.readers.scripts.reading import Scripts

    return Scripts(surroundings).events(code, 1)


FORMAT = Format(
    "script",
    read,
    ("js", "mjs", "cjs"),
    ("text/javascript", "application/javascript", "application/x-javascript"),
    takes_surroundings=True,
)
