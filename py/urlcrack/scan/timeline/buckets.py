"""Dividing a stretch of time into the bars of a chart, at round times in UTC."""

from datetime import UTC, datetime
from typing import NamedTuple

from urlcrack.scan.timeline.instants import in_utc

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
# The first Monday of 1970, so that weeks begin on one.
_MONDAY = 4 * _DAY
_LAST_MONTH = 9999 * 12 + 11


class Step(NamedTuple):
    """The width of a bar. Months differ in length, so it is in either seconds or months."""

    name: str
    seconds: int = 0
    months: int = 0

    def number_at(self, seconds: float) -> int:
        if self.seconds:
            return int((seconds - _MONDAY) // self.seconds)
        time = in_utc(seconds)
        return (time.year * 12 + time.month - 1) // self.months

    def start_of(self, number: int) -> float:
        if self.seconds:
            return _MONDAY + number * self.seconds
        year, month = divmod(min(number * self.months, _LAST_MONTH), 12)
        return datetime(year, month + 1, 1, tzinfo=UTC).timestamp()


def _steps(unit: str, sizes: tuple[int, ...], seconds: int = 0, months: int = 0) -> list[Step]:
    return [Step(unit if size == 1 else f"{size} {unit}s", size * seconds, size * months) for size in sizes]


_STEPS = (
    *_steps("second", (1, 2, 5, 10, 30), 1),
    *_steps("minute", (1, 2, 5, 10, 15, 30), _MINUTE),
    *_steps("hour", (1, 2, 3, 6, 12), _HOUR),
    *_steps("day", (1, 2), _DAY),
    *_steps("week", (1, 2), 7 * _DAY),
    *_steps("month", (1, 3, 6), months=1),
    *_steps("year", (1, 2, 5, 10, 50, 100, 1000), months=12),
)


def bucket_edges(first: float, last: float, most: int, whole_days: bool = False) -> tuple[Step, list[float]]:
    """The narrowest step of which at most `most` cover both times, and where each bar begins and the last one ends."""
    steps = (step for step in _STEPS if not (whole_days and 0 < step.seconds < _DAY))
    step = next((step for step in steps if step.number_at(last) - step.number_at(first) < most), _STEPS[-1])
    return step, [step.start_of(number) for number in range(step.number_at(first), step.number_at(last) + 2)]
