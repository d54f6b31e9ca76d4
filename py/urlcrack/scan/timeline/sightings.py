"""The visits that have a time, kept for the timeline. What they share with other visits stays in their row."""

from collections.abc import Callable, Container, Iterator
from operator import itemgetter

# Seconds, the number of its subject, whether it has no zone, its kind, its place, client, status, title and referrer.
# There may be millions, and a plain tuple is the quickest to make, sort and store.
Sighting = tuple[float, int, bool, str, str, str | None, int | None, str | None, str | None]
seconds_of: Callable[[Sighting], float] = itemgetter(0)


class Sightings:
    """In memory. Those past `most` are not kept."""

    def __init__(self, most: int | None = None) -> None:
        self._most = most
        self._kept: list[Sighting] = []
        # Clients, titles and referrers repeat, so each is kept once.
        self._texts: dict[str | None, str | None] = {}

    def __len__(self) -> int:
        return len(self._kept)

    def __iter__(self) -> Iterator[Sighting]:
        """In order of time; of equals, in the order of finding."""
        self._kept.sort(key=seconds_of)
        return iter(self._kept)

    def add(self, sighting: Sighting) -> None:
        if len(self._kept) != self._most:
            seconds, number, is_local, kind, where, client, status, title, referrer = sighting
            shared = self._texts.setdefault
            client, title, referrer = shared(client, client), shared(title, title), shared(referrer, referrer)
            self._kept.append((seconds, number, is_local, kind, where, client, status, title, referrer))

    def keep_only(self, numbers: Container[int]) -> None:
        self._kept, self._texts = [each for each in self._kept if each[1] in numbers], {}
