"""What another parser declares, and what it makes of a text. Each module beside this one ends with its `PARSER`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from urlcrack.syntax.parsed import Parsed


class Reading(NamedTuple):
    parser: str
    version: str | None
    host: str | None = None
    port: int | None = None
    user: str | None = None
    path: str | None = None
    # The parser's own message is left out: it quotes the URL, passwords included.
    error: str | None = None
    # Which of host, port, user and path differ from the URL Standard's, spelling aside.
    differs: tuple[str, ...] = ()

    # It gave up before it had a host, so a filter built on it lets nothing through.
    refuses: bool = False

    def to_dict(self) -> dict[str, Any]:
        shown = self._asdict() | {"differs": list(self.differs)}
        del shown["refuses"]
        return shown


class Parser(NamedTuple):
    read: Callable[[str], Reading]
    # Whether it might read another host than a browser does. Where not, it need not even be loaded.
    may_differ: Callable[[Parsed], bool]
    # Its place in the list of readings.
    rank: int


def has_odd_authority(link: Parsed) -> bool:
    """Whether there is anything but a plain host and port between :// and the first slash."""
    host, end = link.host.ascii if link.host else "", link.reference.span("authority")[1]
    port = f":{link.reference.port}" if link.reference.port else ""
    plain = (f"{link.scheme}://" if link.reference.scheme else "") + host + port
    front = link.text[:end]
    return front.lower() != plain or not front.isascii() or link.text.startswith("\\", end)
