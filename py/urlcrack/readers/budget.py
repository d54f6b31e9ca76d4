"""How much one file may unpack to, with all that is inside it."""

import zlib
from collections.abc import Iterable, Iterator

from urlcrack.readers.errors import errors_as_damage
from urlcrack.readers.events import Event, Link
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_BYTES_FOR_A_MEMBER = 1000
_BYTES_FOR_A_ROUND = 10


def too_many_members() -> URLError:
    message = f"Archives are read up to {limits.ARCHIVE_MEMBERS:,} members in all. Unpack it and scan the files."
    return URLError("too-large", message)


class SizeBudget:
    """Readers ask before they unpack, so a refusal costs no time, and what is small enough is still read after it."""

    def __init__(self) -> None:
        self._size = self._members = self._rounds = 0

    @property
    def room(self) -> int:
        """The most that the next piece may unpack to."""
        return min(limits.FILE_SIZE, limits.UNPACKED_SIZE - self._size)

    def take(self, size: int, is_streamed: bool = False) -> None:
        """What is streamed is never in memory as a whole, so it may be larger than a file."""
        if size > limits.FILE_SIZE and not is_streamed:
            raise limits.too_large("It unpacks to", size, limits.FILE_SIZE)
        if self._size + size > limits.UNPACKED_SIZE:
            raise limits.too_large("The file unpacks to", self._size + size, limits.UNPACKED_SIZE)
        self._size += size

    def extend(self, streamed: int) -> None:
        """A mailbox may be of any size, so its allowance grows with what has been read of it."""
        self._size = max(self._size - streamed * limits.STREAMED_GROWTH, 0)
        self._members = max(self._members - streamed // _BYTES_FOR_A_MEMBER, 0)
        self._rounds = max(self._rounds - streamed // _BYTES_FOR_A_ROUND, 0)

    def take_unpacked(self, data: bytes) -> bytes:
        """For data of no declared size, which was unpacked to at most `room` + 1 bytes."""
        room = self.room
        # The time is spent even if the data is refused.
        self._size += min(len(data), room)
        if len(data) > room:
            limit = limits.FILE_SIZE if room == limits.FILE_SIZE else limits.UNPACKED_SIZE
            message = f"It unpacks to more than the limit of {limit // limits.MB} MB. Split it into smaller files."
            raise URLError("too-large", message)
        return data

    def inflated(self, packed: bytes, format_name: str) -> bytes:
        with errors_as_damage(format_name):
            data = zlib.decompressobj().decompress(packed, self.room + 1)
        return self.take_unpacked(data)

    def count_member(self) -> None:
        self._members += 1
        if self._members > limits.ARCHIVE_MEMBERS:
            raise too_many_members()

    def take_rounds(self, rounds: int) -> None:
        """For one try of a password. Even a file of a few bytes can ask for many."""
        if self._rounds + rounds > limits.PASSWORD_ROUNDS:
            message = f"Trying passwords on it takes more than the limit of {limits.PASSWORD_ROUNDS:,} rounds."
            raise URLError("too-large", message + " Save it alone or without a password, and scan that.")
        self._rounds += max(rounds, 0)

    def charged(self, events: Iterable[Event]) -> Iterator[Event]:
        """For a format in which many links can name one long address."""
        for event in events:
            self.take(len(event.url) if isinstance(event, Link) else 0)
            yield event
