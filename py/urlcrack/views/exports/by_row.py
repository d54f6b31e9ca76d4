"""Mappings by the index of a row that stay small for a sheet with a million rows."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, count, repeat

_BLOCK_ROWS = 1024


class ByRow[Value](Mapping[int, Value]):
    """For values that many rows share. None of them may be false."""

    def __init__(self) -> None:
        self._values: list[Value | None] = []
        self._length = 0

    def __setitem__(self, number: int, value: Value) -> None:
        if number >= len(self._values):
            self._values += repeat(None, number + 1 - len(self._values))
        self._length += self._values[number] is None
        self._values[number] = value

    def __contains__(self, number: object) -> bool:
        return isinstance(number, int) and 0 <= number < len(self._values) and self._values[number] is not None

    def __getitem__(self, number: int) -> Value:
        if (value := self._values[number] if 0 <= number < len(self._values) else None) is None:
            raise KeyError(number)
        return value

    def __iter__(self) -> Iterator[int]:
        return compress(count(), self._values)

    def __len__(self) -> int:
        return self._length


class PackedByRow[Item](Mapping[int, Sequence[Item]]):
    """A list for each row, compressed in blocks. It is quick only if the rows are read in order."""

    def __init__(self) -> None:
        self._rows = ByRow[bool]()
        self._blocks: defaultdict[int, list[bytes]] = defaultdict(list)
        self._waiting: list[tuple[int, Item]] = []
        self._open_block = -1
        self._open_rows: dict[int, list[Item]] = {}

    def add(self, number: int, item: Item) -> None:
        self._rows[number] = True
        self._waiting.append((number, item))
        self._open_block = -1
        if len(self._waiting) == _BLOCK_ROWS:
            self._pack()

    def _pack(self) -> None:
        by_block = defaultdict(list)
        for pair in self._waiting:
            by_block[pair[0] // _BLOCK_ROWS].append(pair)
        for block, pairs in by_block.items():
            self._blocks[block].append(zlib.compress(pickle.dumps(pairs), 1))
        self._waiting = []

    def __getitem__(self, number: int) -> Sequence[Item]:
        if (block := number // _BLOCK_ROWS) != self._open_block:
            self._pack()
            self._open_block, self._open_rows = block, {}
            for packed in self._blocks.get(block, ()):
                for row, item in pickle.loads(zlib.decompress(packed)):
                    self._open_rows.setdefault(row, []).append(item)
        return self._open_rows[number]

    def __contains__(self, number: object) -> bool:
        return number in self._rows

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
