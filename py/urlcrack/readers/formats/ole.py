"""Compound files that are no document of their own: an embedded object, or an encrypted Office file."""

from collections.abc import Iterator

from urlcrack.readers.binary.compound import open_compound
from urlcrack.readers.binary.cursor import strings_in
from urlcrack.readers.containers import OLE
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import or_unread, password_needed
from urlcrack.readers.events import Attachment, Event, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.recognition import has_signature

_NATIVE, _EQUATION = "\x01ole10native", "equation native"
_WHOLE_FILES = (_NATIVE, "package", "package_stream", "contents")
_IMAGES = (b"BM", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.encryption.office_aes import decrypted
    from urlcrack.readers.office import objects

    root = open_compound(data, "OLE", context.budget)
    if root.has_stream("encryptedpackage"):
        if not root.has_stream("encryptioninfo"):
            yield Unread("", "It is encrypted with rights management. Save it without that protection and scan that.")
            return
        content = decrypted(
            root.stream("encryptioninfo"), root.stream("encryptedpackage"), context.passwords, context.budget
        )
        yield password_needed("", context.passwords) if content is None else Attachment(content, "")
        return
    # A name that starts with a control character is the container's own, and describes the object.
    names = [name for name in root.names if name >= " " and name not in objects.MACRO_FOLDERS]
    contents = [(name, root.stream(name)) for name in names] + [(_NATIVE, root.stream(_NATIVE)[4:])]
    has_file = has_other_data = False
    for name, content in contents:
        if name == _NATIVE and objects.is_packaged(content):
            has_file = True
            yield from or_unread("", objects.packaged_events(content))
        elif name in _WHOLE_FILES and (has_signature(content) or content.startswith(_IMAGES)):
            has_file = True
            yield Attachment(content, "")
        elif content or name != _NATIVE:
            has_other_data = True
            yield from strings_in(content, "")
    yield from objects.side_events(root)
    is_equation = _EQUATION in names or b"Equation" in root.stream("\x01compobj")
    if has_other_data and not (has_file or is_equation or objects.MACRO_FOLDERS & root.names.keys()):
        yield Unread("", "It is another program's data, in which only plain text was searched. Open it and export it.")


FORMAT = Format(
    "ole",
    read,
    container=OLE,
    has_members=lambda names: True,
    rank=9,
    loads=("olefile",),
)
