"""How often a link occurs, when, and who asked for it. A link that a log repeats only adds to its tally."""

import sys

from urlcrack.readers.visits import VIA
from urlcrack.scan.timeline.instants import Instant


class Tally:
    __slots__ = ("clients", "count", "first", "last", "number", "timed", "untimed")

    def __init__(self, number: int = 0) -> None:
        # Names its row in a sighting.
        self.number = number
        self.count = 1
        # How many of the occurrences are visits with a time, and without.
        self.timed = self.untimed = 0
        self.first: Instant | None = None
        self.last: Instant | None = None
        # Most links have none, and an empty set is large.
        self.clients: set[str] | None = None

    def add_visit(self, instant: Instant | None, client: str | None) -> None:
        if instant is None:
            self.untimed += 1
        else:
            self.timed += 1
            if self.last is None or instant > self.last:
                self.last = instant
            if self.first is None or instant < self.first:
                self.first = instant
        if client:
            if self.clients is None:
                self.clients = set()
            if client not in self.clients:
                self.clients.update(map(sys.intern, client.split(VIA)))
