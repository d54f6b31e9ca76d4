"""ZIP and OLE files, whose members tell which format they hold."""

from collections.abc import Callable
from typing import NamedTuple

from urlcrack.readers.binary import compound


class Container(NamedTuple):
    signature: bytes
    members: Callable[[bytes], list[str]]


def _zip_members(data: bytes) -> list[str]:
    from urlcrack.readers.archives.zips import Zip

    return [member.filename for member in Zip(data).members]


def _ole_members(data: bytes) -> list[str]:
    return list(compound.open_compound(data, "OLE").names)


def is_package(names: list[str], folder: str, main_part: str) -> bool:
    """Whether these are an Office file's members, and not an archive's that happens to have such a folder."""
    lower = [name.lower().lstrip("/") for name in names]
    return main_part in lower or ("[content_types].xml" in lower and any(name.startswith(folder) for name in lower))


ZIP = Container(b"PK\x03\x04", _zip_members)
# Its members are the names at the top, in lower case.
OLE = Container(compound.SIGNATURE, _ole_members)
CONTAINERS = (ZIP, OLE)
