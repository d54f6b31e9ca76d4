"""An LZ4 block: https://github.com/lz4/lz4/blob/dev/doc/lz4_Block_format.md. No library for it is pure Python."""

from urlcrack.readers.binary.cursor import Cursor
from urlcrack.readers.errors import damaged

_SHORTEST_MATCH = 4


def _length(start: int, block: Cursor) -> int:
    length, more = start, 255 if start == 15 else 0
    while more == 255:
        length += (more := block.number(1))
    return length


def unpacked_block(block: Cursor, size: int) -> bytes:
    output = bytearray()
    while True:
        token = block.number(1)
        output += block.take(_length(token >> 4, block))
        if len(output) >= size:
            return bytes(output)
        distance, length = block.number(2), _length(token & 15, block) + _SHORTEST_MATCH
        if not 0 < distance <= len(output) or len(output) + length > size:
            raise damaged("LZ4", "it refers to data that it does not hold")
        # A match that is longer than its distance repeats itself.
        start = len(output) - distance
        output += (output[start : start + length] * (length // distance + 1))[:length]
