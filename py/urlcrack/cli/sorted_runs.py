"""Sightings of any number, in bounded memory: sorted runs go to a temporary file, and are merged when they are read."""

import heapq
import pickle
import tempfile
import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import batched
from typing import IO

from urlcrack.scan.timeline.sightings import Sighting, Sightings, seconds_of
from urlcrack.text.errors import URLError

RUN_LENGTH = 100_000
# Merging holds one block of each run.
_BLOCK_LENGTH = 250
# Its offset and size.
_Block = tuple[int, int]


class SortedRuns(Sightings):
    def __init__(self) -> None:
        super().__init__()
        self._runs: list[list[_Block]] = []
        self._stored = 0

    @cached_property
    def _file(self) -> IO[bytes]:
        """It has no name, so nothing is left of it however the command ends."""
        return tempfile.TemporaryFile()

    def __len__(self) -> int:
        return self._stored + len(self._kept)

    def __iter__(self) -> Iterator[Sighting]:
        return iter(heapq.merge(*map(self._read, self._runs), super().__iter__(), key=seconds_of))

    def add(self, sighting: Sighting) -> None:
        self._kept.append(sighting)
        if len(self._kept) == RUN_LENGTH:
            try:
                self._runs.append(list(map(self._write, batched(super().__iter__(), _BLOCK_LENGTH, strict=False))))
            except OSError as error:
                message = f"The timeline needs a temporary file: {error.strerror}. Set TMPDIR to a folder with room."
                raise URLError("no-temporary-file", message) from error
            self._stored, self._kept = len(self), []

    def _write(self, block: tuple[Sighting, ...]) -> _Block:
        offset, size = self._file.tell(), self._file.write(zlib.compress(pickle.dumps(block), 1))
        # A worker that is forked later must inherit nothing unwritten.
        self._file.flush()
        return offset, size

    def _read(self, run: list[_Block]) -> Iterator[Sighting]:
        for offset, size in run:
            self._file.seek(offset)
            # Only `_write` writes what this reads; a user's text is never more than a string in it.
            yield from pickle.loads(zlib.decompress(self._file.read(size)))
