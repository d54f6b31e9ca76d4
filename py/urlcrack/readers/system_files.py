"""The files that macOS and Windows leave in folders. A scan counts them, and lists none."""

import re

# macOS keeps a file's attributes in ._NAME. Any other content under such a name is read.
_APPLE_DOUBLE = b"\0\x05\x16\x07"
# No program opens these as documents.
_NAMES = frozenset({".ds_store", ".localized", "thumbs.db", "ehthumbs.db", "icon\r"})
# Windows fetches a folder's icon from where desktop.ini says, which may be another host.
_REMOTE_PATH = re.compile(rb"[/\\]\0?[/\\]")


def is_system_file(path: str, content: str | bytes) -> bool:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    if not isinstance(content, bytes):
        return False
    if name == "desktop.ini":
        return not _REMOTE_PATH.search(content)
    return name in _NAMES or (name.startswith("._") and content.startswith(_APPLE_DOUBLE))
