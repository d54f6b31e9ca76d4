"""What every reader gets beside a file's content."""

from typing import NamedTuple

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
