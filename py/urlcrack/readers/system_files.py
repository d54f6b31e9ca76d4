"""The files that macOS, Windows and SQLite leave in folders. A scan counts them, and lists none."""

import re

# macOS keeps a file's attributes in ._NAME. Any other content under such a name is read.
_APPLE_DOUBLE = b"\0\x05\x16\x07"
# No program opens these as documents.
_NAMES = frozenset({".ds_store", ".localized", "thumbs.db", "ehthumbs.db", "icon\r"})
# Windows fetches a folder's icon from where desktop.ini says, which may be another host.
_REMOTE_PATH = re.compile(rb"[/\\]\0?[/\\]")


def is_database_index(path: str, content: bytes) -> bool:
    """SQLite's index to a write-ahead log, which starts with its version and holds only numbers."""
    return path.endswith("-shm") and content.startswith((3007000).to_bytes(4, "little"))


def is_system_file(path: str, content: str | bytes) -> bool:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    if not isinstance(content, bytes):
        return False
    if name == "desktop.ini":
        return not _REMOTE_PATH.search(content)
    if is_database_index(name, content):
        return True
    return name in _NAMES or (name.startswith("._") and content.startswith(_APPLE_DOUBLE))
