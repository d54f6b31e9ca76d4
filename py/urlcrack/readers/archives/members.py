"""A member of an archive as an attachment."""

from collections.abc import Iterator

from urlcrack.readers.binary.cursor import strings_in
from urlcrack.readers.events import Attachment, Event

# macOS adds these beside the files that it packs: a file's attributes, and a folder's view.
_SIDE_FILES = (b"\0\x05\x16\x07", b"\0\0\0\x01Bud1")


def member_events(name: str, content: bytes) -> Iterator[Event]:
    if content.startswith(_SIDE_FILES) and name.rpartition("/")[2].startswith(("._", ".DS_Store")):
        yield from strings_in(content, name)
    elif content:
        yield Attachment(content, name or "unnamed", name)
