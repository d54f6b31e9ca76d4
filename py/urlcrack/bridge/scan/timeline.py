"""The timeline of the Scan view: its chart, and the events that are on the screen."""

from typing import TypedDict

from urlcrack.bridge.scan.results import WantedRows
from urlcrack.bridge.session import Session
from urlcrack.scan.selection import Selection
from urlcrack.scan.timeline.listing import ListedTimeline
from urlcrack.scan.timeline.ranges import TimeRange
from urlcrack.views.screen.chart import ChartView, chart_view, range_in_words
from urlcrack.views.screen.timeline import EventView, event_views
from urlcrack.views.timeline_words import left_out_in_words


class TimelinePage(TypedDict):
    chart: ChartView | None
    # Visits or emails were recorded at more than one time, so the chart is worth its room above the links too.
    has_history: bool
    # The range that is picked, in words.
    picked: str
    total: int
    start: int
    events: list[EventView]
    # How many events the switch for loads adds or takes away.
    loads: int
    notes: list[str]


def scan_timeline(
    session: Session, wanted: WantedRows, zoom: tuple[float, float] | None, bars: int, start: int, count: int
) -> TimelinePage:
    """Past the last event, it gives the last page."""
    job, selection = session.job, Selection(**wanted)
    if session.timeline is None or not session.timeline.is_of(job, selection):
        session.timeline = ListedTimeline(job, selection)
    listed, since, until = session.timeline, selection.since, selection.until
    places, recorded = listed.places_of(selection.time_range), listed.recorded
    start = min(start, max(len(places) - 1, 0) // count * count) if count else 0
    shown = (listed.sightings[at] for at in places[start : start + count])
    return {
        "chart": chart_view(listed, zoom and TimeRange(*zoom), bars),
        "has_history": recorded is not None and recorded[0] < recorded[1],
        "picked": "" if since is None or until is None else range_in_words(since, until),
        "total": len(places),
        "start": start,
        "events": list(event_views(listed.timeline, shown)),
        "loads": listed.timeline.loads,
        "notes": left_out_in_words(listed.timeline),
    }


OPERATIONS = (scan_timeline,)
