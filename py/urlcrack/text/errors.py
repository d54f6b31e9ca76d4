"""The one exception of the package, and its form as plain data."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from urlcrack.text.spans import Span


class Problem(NamedTuple):
    code: str
    message: str
    span: Span


class URLError(ValueError):
    """Bad input, with a stable `code`, a `message` for people and the `span` at fault."""

    # Tracebacks and pickles name it by its public place.
    __module__ = "urlcrack"

    def __init__(self, code: str, message: str, span: Span = (0, 0)) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.span = span

    @property
    def problem(self) -> Problem:
        return Problem(self.code, self.message, self.span)

    def __reduce__(self) -> tuple[type[Self], tuple[str, str, Span]]:
        return type(self), (self.code, self.message, self.span)


def unknown_choice(kind: str, given: str, choices: Iterable[str]) -> URLError:
    return URLError(f"unknown-{kind}", f"There is no {kind} {given!r}. Use one of: {', '.join(choices)}.")
