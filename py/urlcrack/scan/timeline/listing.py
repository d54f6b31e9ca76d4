"""A timeline that is held whole, so that the page can chart it and turn its pages."""

from bisect import bisect_left
from collections import Counter
from operator import itemgetter

from urlcrack.analysis.rules.finding import Severity
from urlcrack.scan.job import Job
from urlcrack.scan.selection import Selection
from urlcrack.scan.timeline.events import OtherKind, Timeline
from urlcrack.scan.timeline.ranges import TimeRange
from urlcrack.scan.timeline.sightings import seconds_of


class ListedTimeline:
    """The events that fit a selection's filters, at any time."""

    def __init__(self, job: Job, wanted: Selection) -> None:
        self._key = self._key_of(job, wanted)
        self.timeline = Timeline(job, wanted._replace(since=None, until=None))
        self.sightings = list(self.timeline)
        self._severities = {number: subject.severity for number, subject in self.timeline.subjects.items()}

    @staticmethod
    def _key_of(job: Job, wanted: Selection) -> object:
        return job.table, job.table.version, wanted.needle, wanted.severity, wanted.loads, wanted.source

    def is_of(self, job: Job, wanted: Selection) -> bool:
        return self._key == self._key_of(job, wanted)

    @property
    def recorded(self) -> tuple[float, float] | None:
        """The first and last visit or email. The times in links may lie years away, and would squeeze a chart."""
        first, last = (
            next((each[0] for each in some if each[3] is not OtherKind.IN_LINK), None)
            for some in (self.sightings, reversed(self.sightings))
        )
        return None if first is None or last is None else (first, last)

    def places_of(self, time_range: TimeRange) -> range:
        return range(*(bisect_left(self.sightings, edge, key=seconds_of) for edge in time_range))

    def severities_in(self, time_range: TimeRange) -> Counter[Severity | None]:
        places = self.places_of(time_range)
        numbers = map(itemgetter(1), self.sightings[places.start : places.stop])
        return Counter(map(self._severities.__getitem__, numbers))
