"""ZIP and OLE files, whose members tell which format they hold."""

from collections.abc import Callable
from typing import NamedTuple


class Container(NamedTuple):
    signature: bytes
    members: Callable[[bytes], list[str]]


def _zip_members(data: bytes) -> list[str]:
    from urlcrack.readers.archives.zips import Zip

    return [member.filename for member in Zip(data).members]


def _ole_members(data: bytes) -> list[str]:
    from urlcrack.readers.binary.compound import open_compound

    return list(open_compound(data, "OLE").names)


def is_package(names: list[str], folder: str, main_part: str) -> bool:
    """Whether these are an Office file's members, and not an archive's that happens to have such a folder."""
    lower = [name.lower().lstrip("/") for name in names]
    return main_part in lower or ("[content_types].xml" in lower and any(name.startswith(folder) for name in lower))


ZIP = Container(b"PK\x03\x04", _zip_members)
# Its members are the names at the top, in lower case.
OLE = Container(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", _ole_members)
CONTAINERS = (ZIP, OLE)
