"""Compound files ([MS-CFB]): the folders and streams inside .doc, .xls, .ppt and .msg.

Two private names of olefile are used, since its public interface takes quadratic time. So its version is bounded.
"""

import io
import struct
from typing import Any

from urlcrack.readers.binary.cursor import number_at
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.errors import damaged, errors_as_damage

_STORAGE, _STREAM, _ROOT = 1, 2, 5
_SECTOR, _SMALL_SECTOR = 4096, 64
_TABLE_SECTOR, _END, _NONE = 0xFFFFFFFD, 0xFFFFFFFE, 0xFFFFFFFF
_TABLE_SECTORS_IN_HEADER = 109
_COUNTS_OF_TABLES = (44, 64, 72)
# What olefile reports although nothing is lost.
_HARMLESS = ("header", "empty stream", "storage with size", "incorrect OLE stream size")


class Storage:
    """A folder of a compound file. Names are asked for in lower case."""

    def __init__(self, file: Any, entry: Any, format_name: str, budget: SizeBudget) -> None:
        self._file, self._format_name, self._budget = file, format_name, budget
        self._entries = {child.name.lower(): child for child in entry.kids}
        # Each as it is written.
        self.names: dict[str, str] = {name: child.name for name, child in self._entries.items()}

    @property
    def is_whole(self) -> bool:
        """Of what has been read so far. An odd field in the header, such as a transaction signature, loses nothing."""
        return all(any(words in message for words in _HARMLESS) for _, message in self._file.parsing_issues)

    def has_stream(self, name: str) -> bool:
        return name in self._entries and self._entries[name].entry_type == _STREAM

    def stream(self, name: str) -> bytes:
        """Empty if there is none."""
        if not self.has_stream(name):
            return b""
        entry = self._entries[name]
        # Many streams can claim the same sectors.
        self._budget.take(entry.size)
        with errors_as_damage(self._format_name):
            # Opening by name searches all of the folder for each stream.
            return bytes(self._file._open(entry.isectStart, entry.size).read())

    def storages(self) -> dict[str, Storage]:
        return {
            name: Storage(self._file, entry, self._format_name, self._budget)
            for name, entry in self._entries.items()
            if entry.entry_type == _STORAGE
        }

    def as_file(self) -> bytes:
        """An embedded document is a folder, and its reader takes a file."""
        return _Writer().file_of(self)


def open_compound(data: bytes, format_name: str, budget: SizeBudget | None = None) -> Storage:
    import olefile

    # olefile believes these counts, and follows a chain of sectors that loops for as long as they say.
    if max(number_at(data, field) for field in _COUNTS_OF_TABLES) > len(data) // 16384 + 256:
        raise damaged(format_name, "its tables are larger than the file")
    with errors_as_damage(format_name):
        file: Any = olefile.OleFileIO()
        # This check takes quadratic time. The budget bounds streams that share sectors.
        file._check_duplicate_stream = lambda *sector, minifat=False: None
        file.open(io.BytesIO(data))
    file.root.size = min(file.root.size, len(data))
    return Storage(file, file.root, format_name, budget or SizeBudget())


class _Sectors:
    def __init__(self, size: int) -> None:
        self._size = size
        self.data = bytearray()
        self.table: list[int] = []

    def add(self, content: bytes | bytearray) -> int:
        """Gives the first sector."""
        first, count = len(self.table), -(-len(content) // self._size)
        self.data += content.ljust(count * self._size, b"\0")
        self.table += [*range(first + 1, first + count), _END] if count else []
        return first if count else _END


def _table(numbers: list[int], size: int = _SECTOR) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers) + b"\xff" * (-4 * len(numbers) % size)


def _entry(name: str, kind: int, links: tuple[int, int, int], start: int, size: int) -> bytes:
    written = name.encode("utf-16-le", "replace")[:62]
    return struct.pack("<64sHBB3I36xIQ", written, len(written) + 2, kind, 1, *links, start, size)


class _Writer:
    def __init__(self) -> None:
        self._large, self._small = _Sectors(_SECTOR), _Sectors(_SMALL_SECTOR)
        self._entries = [b""]

    def _add_tree(self, storage: Storage, names: list[str], folders: dict[str, Storage]) -> int:
        """The entries of a folder form a binary tree. Gives the number of its top."""
        if not names:
            return _NONE
        middle = len(names) // 2
        name = names[middle]
        left, right = (self._add_tree(storage, half, folders) for half in (names[:middle], names[middle + 1 :]))
        if name in folders:
            entry = _entry(storage.names[name], _STORAGE, (left, right, self._add_folder(folders[name])), 0, 0)
        else:
            content = storage.stream(name)
            start = (self._small if len(content) < _SECTOR else self._large).add(content)
            entry = _entry(storage.names[name], _STREAM, (left, right, _NONE), start, len(content))
        self._entries.append(entry)
        return len(self._entries) - 1

    def _add_folder(self, storage: Storage) -> int:
        return self._add_tree(storage, list(storage.names), storage.storages())

    def file_of(self, storage: Storage) -> bytes:
        from olefile import MAGIC

        large, small, top = self._large, self._small, self._add_folder(storage)
        self._entries[0] = _entry("Root Entry", _ROOT, (_NONE, _NONE, top), large.add(small.data), len(small.data))
        small_table = _table(small.table)
        small_table_start, directory_start = large.add(small_table), large.add(b"".join(self._entries))
        # The table lists its own sectors too.
        first, count = len(large.table), -(-len(large.table) // (_SECTOR // 4 - 1))
        header = struct.pack("<8s16x5H6x", MAGIC, 0x3E, 4, 0xFFFE, 12, 6)
        header += struct.pack("<5I", first - directory_start, count, directory_start, 0, _SECTOR)
        header += struct.pack("<4I", small_table_start, len(small_table) // _SECTOR, _END, 0)
        header += _table([*range(first, first + count)], 4 * _TABLE_SECTORS_IN_HEADER)
        return header.ljust(_SECTOR, b"\0") + large.data + _table(large.table + [_TABLE_SECTOR] * count)
