"""The pages of a SQLite file as SQLite would see them, with the changes in its write-ahead log.

SQLite cannot open a log from memory. The layout of both files is at https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator

from urlcrack.readers.databases.files import is_write_ahead_log
from urlcrack.readers.errors import damaged

_HEADER_SIZE = 100
_PAGE_SIZES = frozenset(512 << power for power in range(8))
# The signature, version, page size, checkpoint number, salts and checksum.
_LOG_HEADER = struct.Struct(">4I8s2I")
# The page's number, the count of pages if this frame ends a transaction, the salts and the checksum.
_FRAME_HEADER = struct.Struct(">2I8s2I")
_WORD = 0xFFFFFFFF
_DAMAGED_LOG = "Its -wal file is damaged or cut short, so the newest changes may be missing. Copy both files again."
_OTHER_LOG = "Its -wal file belongs to another database, and was not read."
_CUT_SHORT = "It is cut short, so only a part of it was read. Copy it again."


def _checksum(data: bytes, order: str, start: tuple[int, int]) -> tuple[int, int]:
    first, second = start
    for even, odd in struct.iter_unpack(order + "II", data):
        first = (first + even + second) & _WORD
        second = (second + odd + first) & _WORD
    return first, second


class Pages:
    def __init__(self, content: bytearray, log: bytes) -> None:
        """Changes `content`, which is a copy of the file."""
        written = int.from_bytes(content[16:18])
        self._page_size = 65536 if written == 1 else written
        if len(content) < _HEADER_SIZE or self._page_size not in _PAGE_SIZES:
            raise damaged("SQLite", "its header cannot be read")
        # What was not read, in words.
        self.problems: list[str] = []
        # Half a page would give half a link.
        spare = len(content) % self._page_size
        del content[len(content) - spare :]
        self.content = content
        if log:
            self._apply(log, content)
        if not content:
            raise damaged("SQLite", "it is cut short")
        # A database in memory cannot be in write-ahead mode.
        content[18:20] = b"\x01\x01"
        if spare or self._stated_size() > len(self.content):
            self.problems.append(_CUT_SHORT)

    def _stated_size(self) -> int:
        is_kept_up = self.content[24:28] == self.content[92:96]
        return int.from_bytes(self.content[28:32]) * self._page_size if is_kept_up else 0

    def _frames(self, log: bytes) -> Iterator[tuple[int, int, bytes]]:
        """The sound ones, each as its page's number, its count of pages, and the page."""
        if len(log) < _LOG_HEADER.size or not is_write_ahead_log(log):
            self.problems.append(_DAMAGED_LOG)
            return
        signature, _, page_size, _, salts, *stated = _LOG_HEADER.unpack_from(log)
        order = ">" if signature & 1 else "<"
        checksum = _checksum(log[:24], order, (0, 0))
        if list(checksum) != stated or page_size != self._page_size:
            self.problems.append(_OTHER_LOG if list(checksum) == stated else _DAMAGED_LOG)
            return
        frame_size, is_sound = _FRAME_HEADER.size + page_size, True
        for start in range(_LOG_HEADER.size, len(log) - _FRAME_HEADER.size + 1, frame_size):
            number, count, frame_salts, *stated = _FRAME_HEADER.unpack_from(log, start)
            page = log[start + _FRAME_HEADER.size : start + frame_size]
            # Frames with other salts are left over from before the log started again.
            is_current, is_whole = frame_salts == salts, len(page) == page_size
            if is_sound and is_current and is_whole:
                checksum = _checksum(log[start : start + 8] + page, order, checksum)
            is_sound = is_sound and is_current and is_whole and number > 0 and list(checksum) == stated
            if is_sound:
                yield number, count, page
            elif is_current and (count or not is_whole):
                self.problems.append(_DAMAGED_LOG)
                return

    def _apply(self, log: bytes, content: bytearray) -> None:
        """Only whole transactions count."""
        committed: dict[int, bytes] = {}
        pending: dict[int, bytes] = {}
        size, most = len(content), len(content) + len(log)
        for number, count, page in self._frames(log):
            pending[number] = page
            if count:
                committed |= pending
                pending, size = {}, min(count, most // self._page_size) * self._page_size
        content[size:] = bytes(max(size - len(content), 0))
        for number, page in committed.items():
            if (end := number * self._page_size) <= size:
                content[end - self._page_size : end] = page
