"""What another parser declares, and what it makes of a text."""

from collections.abc import Callable
from typing import Any, NamedTuple

from urlcrack.syntax.parsed import Parsed
from urlcrack.text.vocabulary import Vocabulary


class Outcome(Vocabulary):
    READ = "read"
    # It gave up before it had a host, so a filter built on it lets nothing through.
    REFUSED = "refused"
    # The text is outside what a model was found to get right.
    UNKNOWN = "unknown"


READ, REFUSED, UNKNOWN = Outcome


class Fields(NamedTuple):
    host: str | None = None
    port: int | None = None
    user: str | None = None
    path: str | None = None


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
    outcome: Outcome = READ
    modelled: bool = False

    def to_dict(self) -> dict[str, Any]:
        parser, version, host, port, user, path, error, differs, outcome, modelled = self
        return {
            "parser": parser,
            "version": version,
            "modelled": modelled,
            "outcome": str(outcome),
            "host": host,
            "port": port,
            "user": user,
            "path": path,
            "error": error,
            "differs": [*differs],
        }


class Parser(NamedTuple):
    """One that runs here."""

    name: str
    language: str
    read: Callable[[str], Reading]
    # Whether it might read another host than a browser does. Where not, it need not even be loaded.
    may_differ: Callable[[Parsed], bool]
    # Its place in the list of readings.
    rank: int
    version: Callable[[], str | None]
    lowers_host: bool = True


class Model(NamedTuple):
    """One that cannot run here, written from what the real one was seen to do."""

    name: str
    language: str
    version: str
    predict: Callable[[str], Fields | Outcome]
    # How the real one refuses.
    refusal: str
    may_differ: Callable[[Parsed], bool]
    rank: int
    # All that sets it apart on a plain link.
    lowers_host: bool = False
    empty_path: str = ""

    def read(self, text: str) -> Reading:
        fields = self.predict(text)
        if isinstance(fields, Outcome):
            error = self.refusal if fields is REFUSED else "The model does not know how this text is read."
            return Reading(self.name, self.version, error=error, outcome=fields, modelled=True)
        host, port, user, path = fields
        return Reading(self.name, self.version, host or None, port, user or None, path, None, (), READ, True)
