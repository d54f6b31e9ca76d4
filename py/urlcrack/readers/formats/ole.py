"""Compound files that are no document of their own: an embedded object, or a locked Office file."""

from collections.abc import Iterator

from urlcrack.readers.allowance import Allowance
from urlcrack.readers.binary import strings_in
from urlcrack.readers.containers import OLE
from urlcrack.readers.events import Attachment, Event, Unread
from urlcrack.readers.record import Format, locked, or_unread

_WHOLE_FILES = ("package", "package_stream", "contents")
_PACKAGED, _EQUATION = "\x01ole10native", "equation native"


def read(data: bytes, passwords: tuple[str, ...], allowance: Allowance) -> Iterator[Event]:
    from urlcrack.readers.office import objects
    from urlcrack.readers.office.encryption import decrypted
    from urlcrack.readers.packing.compound import open_compound

    root = open_compound(data, "OLE", allowance)
    if root.has_stream("encryptedpackage"):
        if not root.has_stream("encryptioninfo"):
            yield Unread("", "It is encrypted for certain people. Save it without that protection and scan that.")
            return
        content = decrypted(root.stream("encryptioninfo"), root.stream("encryptedpackage"), passwords)
        yield locked("", passwords) if content is None else Attachment(content, "")
        return
    if packaged := root.stream(_PACKAGED)[4:]:
        yield from or_unread("", objects.packaged_events(packaged))
    # A name that starts with a control character is the container's own, and describes the object.
    others = [name for name in root.names if name >= " " and name not in objects.MACRO_FOLDERS]
    for name in others:
        content = root.stream(name)
        yield from [Attachment(content, "")] if content and name in _WHOLE_FILES else strings_in(content, "")
    yield from objects.side_events(root)
    if not objects.MACRO_FOLDERS & root.names.keys() and set(others) - {*_WHOLE_FILES, _EQUATION}:
        yield Unread("", "It is another program's data, in which only plain text was searched. Open it and export it.")


FORMAT = Format(
    "ole",
    read,
    container=OLE,
    has_members=lambda names: True,
    rank=9,
    takes_passwords=True,
    takes_allowance=True,
    loads=("olefile",),
)
