"""Firefox's compressed JSON, such as its bookmark backups and saved sessions."""

from collections.abc import Iterator

from urlcrack.readers.binary.cursor import Cursor
from urlcrack.readers.binary.lz4 import unpacked_block
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, Event
from urlcrack.readers.format import Format

_SIGNATURE = b"mozLz40\0"


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    block = Cursor(data, "LZ4", len(_SIGNATURE))
    context.budget.take(size := block.number())
    yield Attachment(unpacked_block(block, size), "")


FORMAT = Format("mozlz4", read, ("jsonlz4",), signature=_SIGNATURE)
