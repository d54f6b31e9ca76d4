"""gzip: one file, whose name is that of the whole without its extension."""

import io
import re
from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import errors_as_damage
from urlcrack.readers.events import Attachment, Event, Unread
from urlcrack.readers.format import Format
from urlcrack.text.errors import URLError

_CHUNK = 64 * 1024
_EXTENSION = re.compile(r"\.gz(?:ip)?\Z|(?<=\.svg)z\Z|((?<=\.t)gz)\Z", re.IGNORECASE)
# The header of a file that records its name and no extra field.
_NAMED = re.compile(rb"...[\x08-\x0b\x18-\x1b].{6}([^\0]{1,255})\0", re.DOTALL)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    import gzip

    recorded = named[1].decode("utf-8", "replace") if (named := _NAMED.match(data)) else ""
    stream, unpacked, damage = gzip.GzipFile(fileobj=io.BytesIO(data)), io.BytesIO(), None
    try:
        with errors_as_damage("gzip"):
            while unpacked.tell() <= context.budget.room and (piece := stream.read1(_CHUNK)):
                unpacked.write(piece)
    except URLError as error:
        # What came before the damage is still read, as in a log that was cut off.
        damage = error
    content = context.budget.take_unpacked(unpacked.getvalue())
    if content:
        # The name on the outside is the one that unpacking gives.
        inner_name = _EXTENSION.sub(lambda extension: "ar" if extension[1] else "", context.name.rpartition("/")[2])
        yield Attachment(content, recorded, inner_name if _EXTENSION.search(context.name) else recorded)
    if damage:
        yield Unread("", damage.message)


FORMAT = Format("gzip", read, ("gz", "tgz"), signature=b"\x1f\x8b\x08")
