"""What readers say of a file, or a part of one, that they cannot read."""

from collections.abc import Iterator
from contextlib import contextmanager

from urlcrack.readers.events import Event, Unread
from urlcrack.text.errors import URLError


def password_needed(where: str, passwords: tuple[str, ...]) -> Unread:
    advice = "No password that was given opens it." if passwords else "Give its password to read it."
    return Unread(where, f"It is password-protected. {advice}", needs_password=True)


@contextmanager
def errors_as_damage(format_name: str) -> Iterator[None]:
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
