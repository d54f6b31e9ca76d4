"""Windows keeps bitmaps inside other files without the header that makes them a BMP file."""

import struct

from urlcrack.readers.binary.cursor import number_at

_OLD_HEADER, _USUAL_HEADER, _FILE_HEADER = 12, 40, 14
_HAS_MASKS, _JPEG, _PNG = 3, 4, 5


def bitmap_file(bitmap: bytes) -> bytes:
    header = number_at(bitmap, 0)
    is_old = header == _OLD_HEADER
    depth = number_at(bitmap, 10 if is_old else 14, 2)
    packing, colors = (0, 0) if is_old else (number_at(bitmap, 16), number_at(bitmap, 32))
    if packing in (_JPEG, _PNG):
        return bitmap[header:]
    colors = colors or (1 << depth if depth <= 8 else 0)
    masks = 12 if packing == _HAS_MASKS and header == _USUAL_HEADER else 0
    pixels = min(header + masks + colors * (3 if is_old else 4), len(bitmap))
    return struct.pack("<2sI4xI", b"BM", _FILE_HEADER + len(bitmap), _FILE_HEADER + pixels) + bitmap
