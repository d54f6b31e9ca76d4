"""What callers may pass for a link or a value. Anything else is refused, so that no repr ends up in a link."""

from typing import Protocol


class HasHref(Protocol):
    """A `URL`, as the layers below its class know it."""

    @property
    def href(self) -> str: ...


type URLOrText = str | HasHref


def as_text(url: URLOrText) -> str:
    if type(url) is str:
        return url
    text = url if isinstance(url, str) else getattr(url, "href", None)
    if not isinstance(text, str):
        advice = " Decode it first." if isinstance(url, bytes | bytearray) else ""
        raise TypeError(f"Expected a str or a urlcrack.URL, not {type(url).__name__}.{advice}")
    # A subclass may print as something else than its content, as an enum does.
    return str.__str__(text)


def value_text(value: object) -> str:
    """The text of one value: a str, a number, or something with a text of its own, such as a UUID, a date or a URL."""
    if type(value) is str:
        return value
    if isinstance(value, str):
        return as_text(value)
    if type(value) is int:
        return str(value)
    from enum import Enum
    from numbers import Number

    if isinstance(value, Enum):
        return value_text(value.value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, Number) and (hasattr(value, "__iter__") or type(value).__str__ is object.__str__):
        raise TypeError(f"A value in a link must be a str or a number, not {type(value).__name__}.")
    if value != value:
        raise TypeError(f"{value} stands for a missing value, and cannot go into a link.")
    return str(value)
