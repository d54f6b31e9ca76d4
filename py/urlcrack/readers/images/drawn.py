"""QR codes that are drawn with characters, cells or shapes, as images for the image reader.

Whatever has the size and shape of a code is handed on. If it is none, that costs only the search.
"""

import struct
from collections.abc import Iterator, Sequence

from urlcrack.readers.events import Attachment
from urlcrack.readers.images.bitmaps import bitmap_file
from urlcrack.readers.images.grayscale import Grayscale
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

INK, PAPER = b"\0", b"\xff"
# The smallest QR code is this many modules wide and high.
LEAST_MODULES = 21
# A module may be drawn with a few characters or cells side by side.
_MOST_STRETCH = 4
_MODULE_PIXELS = 3
_PALETTE = b"".join(bytes([shade] * 3 + [0]) for shade in range(256))

_FULL, _UPPER, _LOWER = "█■⬛▓", "▀", "▄"
BLOCKS = _FULL + _UPPER + _LOWER
_LINE_OF_BLOCKS = lazy_pattern(rf"[{BLOCKS}].*[{BLOCKS}]")
_NO_BLOCK = lazy_pattern(f"[^{BLOCKS}]")
_HALVES = [
    str.maketrans(dict.fromkeys(BLOCKS, "\xff") | dict.fromkeys(_FULL + half, "\0")) for half in (_UPPER, _LOWER)
]


def image_of(rows: Sequence[bytes], where: str) -> Iterator[Attachment]:
    """Each row has a byte of `INK` or `PAPER` for a cell. The image is made square, as the code is on a screen."""
    width, height = max(map(len, rows), default=0), len(rows)
    shorter, longer = sorted((width, height))
    if shorter < LEAST_MODULES or longer > min(limits.DRAWN_CODE_CELLS, _MOST_STRETCH * shorter):
        return
    rows = [row.ljust(width, PAPER) for row in rows]
    if len(set(rows)) < LEAST_MODULES // 2:
        return
    across, down = (round(_MODULE_PIXELS * longer / side) for side in (width, height))
    wide = (row.replace(INK, INK * across).replace(PAPER, PAPER * across) for row in rows)
    gray = Grayscale(width * across, height * down, b"".join(row * down for row in wide)).framed(
        4 * _MODULE_PIXELS, 255
    )
    # A bitmap's rows run from the bottom up, and are filled up to whole words.
    starts = reversed(range(0, len(gray.pixels), gray.width))
    pixels = b"".join(gray.pixels[start : start + gray.width] + bytes(-gray.width % 4) for start in starts)
    header = struct.pack("<IiiHH24x", 40, gray.width, gray.height, 1, 8)
    yield Attachment(bitmap_file(header + _PALETTE + pixels), where)


def has_blocks(text: str) -> bool:
    return any(block in text for block in BLOCKS)


def images_in_text(text: str) -> Iterator[tuple[int, list[bytes]]]:
    """For each run of lines with block characters: the index of its first line, and two rows for each line."""
    rows: list[bytes] = []
    for index, line in enumerate([*text.split("\n"), ""]):
        if len(line) <= limits.DRAWN_CODE_CELLS and _LINE_OF_BLOCKS.search(line):
            cells = _NO_BLOCK.sub("\xff", line)
            rows += [cells.translate(half).encode("latin-1") for half in _HALVES]
        elif rows:
            yield index - len(rows) // 2, rows
            rows = []
