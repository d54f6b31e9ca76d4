"""The content of a PDF's attached files and scripts, unpacked only as far as the limits allow."""

import base64
import binascii
import re
import zlib

from urlcrack.readers.errors import damaged
from urlcrack.readers.pdf.objects import DATA, Dictionary, Objects
from urlcrack.text import limits
from urlcrack.text.errors import URLError


def _decoded(data: bytes, name: object, room: int) -> bytes:
    if name in ("FlateDecode", "Fl"):
        return zlib.decompressobj().decompress(data, room + 1)
    if name in ("ASCII85Decode", "A85"):
        return base64.a85decode(data.partition(b"~")[0], ignorechars=b" \t\n\r\f\0")
    if name in ("ASCIIHexDecode", "AHx"):
        digits = re.sub(rb"[^0-9A-Fa-f]+", b"", data.partition(b">")[0])
        return binascii.a2b_hex(digits + b"0" * (len(digits) % 2))
    # PDFium has decrypted it, and a JPEG is a file as it stands.
    if name in ("Crypt", "DCTDecode", "DCT"):
        return data
    raise _not_unpacked(str(name)[:40])


def _not_unpacked(how: str) -> URLError:
    return URLError("unsupported-format", f"It is encoded with {how}, which is not read. Save it from a PDF viewer.")


class Streams:
    def __init__(self, objects: Objects) -> None:
        self._objects, self._left = objects, limits.UNPACKED_SIZE

    def content(self, stream: Dictionary) -> bytes:
        objects, data = self._objects, bytes(stream.get(DATA, b""))
        filters = objects.items(stream.get("Filter"))
        if len(filters) > limits.PDF_FILTERS:
            raise _not_unpacked(f"more than {limits.PDF_FILTERS} filters")
        for settings in objects.items(stream.get("DecodeParms")):
            if objects.get(objects.dictionary(settings), "Predictor") not in (None, 1):
                raise _not_unpacked("a predictor")
        for name in filters:
            room = max(min(limits.FILE_SIZE, self._left), 0)
            try:
                data = _decoded(data, name, room)
            except URLError:
                raise
            except (zlib.error, ValueError) as error:
                raise damaged("PDF", "this part cannot be unpacked") from error
            self._left -= len(data)
            if len(data) > room:
                most = f"{limits.FILE_SIZE // limits.MB} MB a file and {limits.UNPACKED_SIZE // limits.MB} MB in all"
                raise URLError("too-large", f"It unpacks to more than the limit of {most}.")
        return data
