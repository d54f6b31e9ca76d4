"""What every reader gets beside a file's content."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.events import Embedding
from urlcrack.readers.native import NativeRunner


class ReadContext(NamedTuple):
    # The file's name, or nothing if it has none.
    name: str
    embedding: Embedding
    # To try on whatever is encrypted. If none fits, the reader gives `password_needed`.
    passwords: tuple[str, ...]
    # To ask before anything is unpacked. A file shares it with all the files inside it.
    budget: SizeBudget
    runner: NativeRunner
    # The blocks that follow the content, if the file is streamed. They are of the same type as it.
    rest: Iterator[Any] | None = None
    # The caller has no use for features and forwarded emails' headers, which take time to find.
    wants_only_links: bool = False
    # The -wal file that came with a database.
    write_ahead_log: bytes | None = None

    def blocks[Content](self, content: Content) -> Iterator[Content]:
        return chain([content], self.rest or ())
