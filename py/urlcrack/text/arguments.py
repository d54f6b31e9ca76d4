"""What callers may pass for a link or a value. Anything else is refused, so that no repr ends up in a link."""

from collections.abc import Buffer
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
        name = type(url).__name__
        # Another library's URL may well have the same name as ours.
        advice = {"bytes": " Decode it first.", "URL": " For another library's URL, pass str(url)."}.get(name, "")
        raise TypeError(f"Expected a str or a urlcrack.URL, not {name}.{advice}")
    # A subclass may print as something else than its content, as an enum does.
    return str.__str__(text)


def as_content(data: URLOrText | Buffer) -> str | bytes:
    """A text or the bytes of a file. `bytes` alone would take a path for its name, and a number for a length."""
    if isinstance(data, Buffer):
        return bytes(data)
    if isinstance(data, str) or hasattr(data, "href"):
        return as_text(data)
    raise TypeError(f"Expected a str or the bytes of a file, as from Path.read_bytes(), not {type(data).__name__}.")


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
