"""The chart of events over time."""

from itertools import pairwise
from typing import TypedDict

from urlcrack.analysis.masked import Severity
from urlcrack.scan.timeline.buckets import Step, bucket_edges
from urlcrack.scan.timeline.instants import in_utc
from urlcrack.scan.timeline.listing import ListedTimeline
from urlcrack.scan.timeline.ranges import TimeRange
from urlcrack.views.text import counted

_DAY = 86_400
_BARS_BETWEEN_TICKS = 8


class Bar(TypedDict):
    since: float
    until: float
    # Of events: all, and those with a warning or a danger.
    count: int
    warnings: int
    dangers: int
    words: str
    # The label of the axis where the bar begins, or nothing.
    tick: str


class ChartView(TypedDict):
    bars: list[Bar]
    caption: str


def _day(seconds: float) -> str:
    return in_utc(seconds).date().isoformat()


def range_in_words(since: float, until: float) -> str:
    if since % _DAY == until % _DAY == 0:
        return " to ".join(dict.fromkeys((_day(since), _day(until - 1))))
    unit = "seconds" if since % 60 or until % 60 else "minutes"
    start, end = (in_utc(each).replace(tzinfo=None).isoformat(" ", unit) for each in (since, until))
    return f"{start} to {end[11:] if start[:10] == end[:10] else end} UTC"


def _ticks(step: Step, starts: list[float]) -> dict[float, str]:
    """At round times, with room between them."""
    most = max(len(starts) // _BARS_BETWEEN_TICKS, 3)
    wide, edges = bucket_edges(starts[0], starts[-1], most + 1, whole_days=not 0 < step.seconds < _DAY)
    ticks = [each for each in edges if each in starts]
    if len(ticks) < 2:
        wide, ticks = step, starts[:: -(-len(starts) // most)]
    if wide.months:
        form = "%b %Y" if wide.months % 12 else "%Y"
    else:
        form = "%d %b" if wide.seconds >= _DAY else "%H:%M" if wide.seconds >= 60 else "%H:%M:%S"
    is_by_hour = 0 < wide.seconds < _DAY
    return {each: in_utc(each).strftime("%d %b" if is_by_hour and each % _DAY == 0 else form) for each in ticks}


def _bar(listed: ListedTimeline, since: float, until: float, tick: str) -> Bar:
    counts = listed.severities_in(TimeRange(since, until))
    count, warnings, dangers = counts.total(), counts[Severity.WARNING], counts[Severity.DANGER]
    words = f"{range_in_words(since, until)}: {counted(count, 'event')}"
    words += f", {dangers:,} with a danger" * bool(dangers) + f", {warnings:,} with a warning" * bool(warnings)
    return Bar(since=since, until=until, count=count, warnings=warnings, dangers=dangers, words=words, tick=tick)


def chart_view(listed: ListedTimeline, zoom: TimeRange | None, most_bars: int) -> ChartView | None:
    """None where there is nothing to draw."""
    if not (zoom or listed.sightings):
        return None
    recorded = (zoom.since, zoom.until - 0.001) if zoom else listed.recorded
    first, last = recorded or (listed.sightings[0][0], listed.sightings[-1][0])
    step, edges = bucket_edges(first, last, most_bars, whole_days=recorded is None)
    ticks = _ticks(step, edges[:-1])
    bars = [_bar(listed, since, until, ticks.get(since, "")) for since, until in pairwise(edges)]
    outside = len(listed.sightings) - sum(bar["count"] for bar in bars)
    left_out = f" Not drawn: {counted(outside, 'earlier or later time')} in links." if outside and not zoom else ""
    return {"bars": bars, "caption": f"Events per {step.name}, {range_in_words(edges[0], edges[-1])}.{left_out}"}
