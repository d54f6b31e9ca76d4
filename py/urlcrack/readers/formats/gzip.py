"""gzip: one file, whose name is that of the whole without its extension."""

import io
import re
from collections.abc import Buffer, Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import errors_as_damage
from urlcrack.readers.events import Attachment, Event, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.streams import in_blocks, with_content
from urlcrack.text.errors import URLError

_CHUNK = 64 * 1024
_EXTENSION = re.compile(r"\.gz(?:ip)?\Z|(?<=\.svg)z\Z|((?<=\.t)gz)\Z", re.IGNORECASE)
# The header of a file that records its name and no extra field.
_NAMED = re.compile(rb"...[\x08-\x0b\x18-\x1b].{6}([^\0]{1,255})\0", re.DOTALL)


class _BlocksAsFile(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block = blocks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        while not (size := self._block.readinto(buffer)) and (block := next(self._blocks, None)) is not None:
            self._block = io.BytesIO(block)
        return size


def _unpacked(blocks: Iterator[bytes], damage: list[Unread]) -> Iterator[bytes]:
    import gzip

    stream = gzip.GzipFile(fileobj=io.BufferedReader(_BlocksAsFile(blocks)))
    try:
        with errors_as_damage("gzip"):
            while piece := stream.read1(_CHUNK):
                yield piece
    except URLError as error:
        # What came before the damage is still read, as in a log that was cut off.
        damage.append(Unread("", error.message))


def _at_most(pieces: Iterator[bytes], size: int) -> bytes:
    unpacked = io.BytesIO()
    while unpacked.tell() < size and (piece := next(pieces, None)):
        unpacked.write(piece)
    return unpacked.getvalue()


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    damage: list[Unread] = []
    pieces = _unpacked(context.blocks(data), damage)
    recorded = named[1].decode("utf-8", "replace") if (named := _NAMED.match(data)) else ""
    # The name on the outside is the one that unpacking gives.
    inner_name = _EXTENSION.sub(lambda extension: "ar" if extension[1] else "", context.name.rpartition("/")[2])
    inner = Attachment(b"", recorded, inner_name if _EXTENSION.search(context.name) else recorded)
    if context.rest is None:
        inner = inner._replace(content=context.budget.take_unpacked(_at_most(pieces, context.budget.room + 1)))
    else:
        inner = with_content(inner, in_blocks(pieces), may_be_packed=False)
    if inner.content:
        yield inner
    yield from damage


FORMAT = Format("gzip", read, ("gz", "tgz"), signature=b"\x1f\x8b\x08", streams=lambda start: True)
