"""The rows of a range of time."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile
from math import inf
from typing import NamedTuple

from urlcrack.scan.rows import Row
from urlcrack.scan.tally import Tally
from urlcrack.scan.timeline.sightings import Sighting


class TimeRange(NamedTuple):
    """In seconds since 1970. It ends just before `until`."""

    since: float = -inf
    until: float = inf

    def holds(self, seconds: float) -> bool:
        return self.since <= seconds < self.until

    def cut(self, in_order: Iterable[Sighting]) -> Iterable[Sighting]:
        if self == ALL_TIME:
            return in_order
        since, until = self
        return takewhile(lambda each: each[0] < until, dropwhile(lambda each: each[0] < since, in_order))


ALL_TIME = TimeRange()


def rows_within(time_range: TimeRange, rows: Iterable[Row], sightings: Iterable[Sighting]) -> Iterator[Row]:
    """A row of visits counts only those in the range. One that was never seen at a time goes by its link's own."""
    tallies: dict[int, Tally] = {}
    for seconds, number, is_local, _, _, client, _, _, _ in time_range.cut(sightings):
        if (tally := tallies.get(number)) is None:
            tally = tallies[number] = Tally(number)
        else:
            tally.count += 1
        tally.add_visit((seconds, is_local), client)
    for row in rows:
        whole = row.tallies[0]
        times = [whole.first[0]] if whole.first else [each.seconds for each in row.assessment.moments]
        if whole.number in tallies:
            yield row._replace(tallies=(tallies[whole.number],))
        # What was not read may be of any time.
        elif row.is_unread or (not whole.timed and any(map(time_range.holds, times))):
            yield row
