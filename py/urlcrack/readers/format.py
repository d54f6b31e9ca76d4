"""What a format declares about itself. Each module in `formats/` ends with its `FORMAT`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from urlcrack.readers.archives.containers import Container
from urlcrack.readers.events import Event, Unread
from urlcrack.text.errors import URLError


class Format(NamedTuple):
    name: str
    # Gets text, unless the format is binary or `takes_bytes`.
    read: Callable[..., Iterator[Event]]
    extensions: tuple[str, ...] = ()
    media_types: tuple[str, ...] = ()
    # A binary format is known by its first bytes, by a test of its bytes, or by the members of its container.
    signature: bytes | None = None
    # It is asked of every file, so it must be quick and import nothing.
    matches_bytes: Callable[[bytes], bool] | None = None
    container: Container | None = None
    has_members: Callable[[list[str]], bool] | None = None
    # A text format is known by its start. Those of a lower `rank` are asked first.
    looks_like: Callable[[str], bool] | None = None
    rank: int = 0
    # Its parts have charsets of their own, so a file is not turned into text first.
    takes_bytes: bool = False
    # `read` also gets the `Surroundings`.
    takes_surroundings: bool = False
    # `read` also gets `passwords`, a tuple of those to try. If none fits, it gives `locked`.
    takes_passwords: bool = False
    # `read` also gets the `allowance`, to ask before it unpacks anything.
    takes_budget: bool = False
    # `read` also gets the file's `name`.
    takes_name: bool = False
    # A browser believes the file's name, whatever its first bytes are.
    outranks_signature: bool = False
    # What only seemed to be in this format is searched as plain text.
    falls_back_to_text: bool = False
    # The libraries that `read` imports. They load with the first such file.
    loads: tuple[str, ...] = ()

    @property
    def is_binary(self) -> bool:
        return self.signature is not None or self.matches_bytes is not None or self.container is not None

    def has_signature(self, data: bytes) -> bool:
        if self.signature and data.startswith(self.signature):
            return True
        return self.matches_bytes is not None and self.matches_bytes(data)


def locked(where: str, passwords: tuple[str, ...]) -> Unread:
    advice = "No password that was given opens it." if passwords else "Give its password to read it."
    return Unread(where, f"It is locked. {advice}", needs_password=True)


@contextmanager
def blaming_the_file(format_name: str) -> Iterator[None]:
    """Goes around a library's work on a file, since libraries raise all kinds of exception on damaged ones.

    Only the library's calls go inside: a fault in a reader's own code must not pass for damage.
    """
    try:
        yield
    except URLError, ImportError, NameError, MemoryError:
        raise
    except Exception as error:
        raise damaged(format_name, cause_of(error)) from error


def damaged(format_name: str, cause: str) -> URLError:
    return URLError("damaged-file", f"This {format_name} file is damaged ({cause}). Save it again.")


def or_unread(where: str, events: Iterator[Event]) -> Iterator[Event]:
    """Damage in one part of a file costs no other part."""
    try:
        yield from events
    except URLError as error:
        yield Unread(where, error.message)


def cause_of(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error)[:100]}"
