"""What a format declares about itself. Each module in `formats/` ends with its `FORMAT`."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from urlcrack.readers.containers import Container
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event


class Format(NamedTuple):
    name: str
    # Its content is text, unless the format is binary or `decodes_itself`.
    read: Callable[[Any, ReadContext], Iterator[Event]]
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
    decodes_itself: bool = False
    # A browser believes the file's name, whatever its first bytes are.
    outranks_signature: bool = False
    # What only seemed to be in this format is searched as plain text.
    falls_back_to_text: bool = False
    # Whether a file with this start can be read in blocks. Its reader then goes on with `context.rest`.
    streams: Callable[[Any], bool] | None = None
    # The libraries that `read` imports. They load with the first such file.
    loads: tuple[str, ...] = ()

    @property
    def is_binary(self) -> bool:
        return self.signature is not None or self.matches_bytes is not None or self.container is not None

    def has_signature(self, data: bytes) -> bool:
        if self.signature and data.startswith(self.signature):
            return True
        return self.matches_bytes is not None and self.matches_bytes(data)
