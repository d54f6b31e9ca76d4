"""ZIP and OLE files, whose members tell which format they hold."""

import io
from collections.abc import Callable
from typing import NamedTuple


class Container(NamedTuple):
    name: str
    signature: bytes
    members: Callable[[bytes], list[str]]
    # What to say of one that no reader takes, by the start of a member's name.
    advice: dict[str, str]


def _zip_members(data: bytes) -> list[str]:
    import zipfile

    return zipfile.ZipFile(io.BytesIO(data)).namelist()


def _ole_members(data: bytes) -> list[str]:
    import olefile

    with olefile.OleFileIO(io.BytesIO(data)) as file:
        return ["/".join(path) for path in file.listdir()]


_SAVE_AS = "which is not read. Save it as a web page or as .xlsx, or copy its content and paste it."
ZIP = Container(
    "ZIP",
    b"PK\x03\x04",
    _zip_members,
    {
        "word/": f"a Word document, {_SAVE_AS}",
        "ppt/": f"a PowerPoint file, {_SAVE_AS}",
        "content.xml": f"an OpenDocument file, {_SAVE_AS}",
        "": "a ZIP archive, which is not read. Unpack it and scan the files.",
    },
)
OLE = Container(
    "OLE",
    b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    _ole_members,
    {
        "": "an old or password-protected Office file, not an Outlook mail. "
        "Save it as .xlsx or as a web page, without a password."
    },
)
CONTAINERS = (ZIP, OLE)
