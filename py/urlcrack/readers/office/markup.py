"""The XML parts of a document, read as a stream so that memory stays flat."""

from collections.abc import Iterator
from typing import Protocol

from urlcrack.readers.errors import cause_of, damaged
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_STRETCH = 256 * 1024


class Listener(Protocol):
    """Names come without their namespace, which differs between editions of a format."""

    def start(self, name: str, attributes: dict[str, str]) -> None: ...
    def end(self, name: str) -> None: ...
    def text(self, text: str) -> None: ...


class _LocalNames(dict[str, str]):
    def __missing__(self, name: str) -> str:
        self[name] = name.rpartition(" ")[2]
        return self[name]


class _AttributeNames(dict[str, str]):
    def __missing__(self, name: str) -> str:
        namespace, _, local = name.rpartition(" ")
        # An id that names a relationship often stands beside an id of the element's own.
        self[name] = f"r:{local}" if namespace.endswith("/relationships") else local
        return self[name]


def feed(xml: bytes, listener: Listener, format_name: str) -> Iterator[float]:
    """Gives how much has been read after each stretch."""
    from xml.parsers import expat

    names, attribute_names, depth, has_begun = _LocalNames(), _AttributeNames(), 0, False

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, has_begun
        depth, has_begun = depth + 1, True
        if depth > limits.XML_DEPTH:
            raise URLError("too-deep", f"Markup is read {limits.XML_DEPTH:,} levels deep, so the rest was not.")
        listener.start(names[name], attributes and {attribute_names[key]: value for key, value in attributes.items()})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        listener.end(names[name])

    def refuse_entity(*declaration: object) -> None:
        raise damaged(format_name, "it declares XML entities, which no office program does")

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = listener.text, refuse_entity
    position, size = 0, _STRETCH
    while position < len(xml):
        piece = xml[position : position + size]
        position += len(piece)
        try:
            parser.Parse(piece, position == len(xml))
        except (expat.ExpatError, LookupError, ValueError) as error:
            # The last two come from an encoding that the parser lacks. Later on they are the listener's.
            if isinstance(error, URLError) or (has_begun and not isinstance(error, expat.ExpatError)):
                raise
            raise damaged(format_name, cause_of(error)) from error
        # An unfinished tag is parsed again with each stretch, so a long one gets longer stretches.
        size = max(_STRETCH, position - parser.CurrentByteIndex)
        yield position / len(xml)


class _Collector:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self.found: list[dict[str, str]] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in self._names:
            self.found.append(attributes)

    def end(self, name: str) -> None:
        """Only attributes are collected."""

    def text(self, text: str) -> None:
        """Only attributes are collected."""


def attributes_of(xml: bytes, format_name: str, *names: str) -> list[dict[str, str]]:
    """Those of each element that has one of the names."""
    collector = _Collector(names)
    list(feed(xml, collector, format_name))
    return collector.found
