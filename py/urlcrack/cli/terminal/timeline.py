"""A timeline drawn for a terminal."""

from collections.abc import Iterator

from urlcrack.cli.terminal.colours import paint
from urlcrack.cli.terminal.scan import INDENT, severity_column
from urlcrack.scan.timeline.events import Timeline
from urlcrack.views.screen.timeline import EventView, event_views
from urlcrack.views.text import counted
from urlcrack.views.timeline_words import NO_ZONE


def _event_lines(event: EventView) -> Iterator[str]:
    when = f"{event['day']} {event['time']} {'UTC' if event['has_zone'] else NO_ZONE}"
    what = f"{event['kind']} by {paint(event['client'], 'bold')}" if event["client"] else event["kind"]
    yield f"{severity_column(event['severity'])} {paint(when, 'bold')}  {what}"
    details = (
        event["link"],
        event["destination"] and f"→ {event['destination']}",
        event["moment"],
        event["about"],
        event["finding"],
        paint(" · ".join([*event["notes"], event["where"]]), "dim"),
    )
    yield from (INDENT + line for line in details if line)


def timeline_lines(timeline: Timeline, has_loads: bool) -> Iterator[str]:
    count = 0
    for event in event_views(timeline, timeline):
        count += 1
        yield "\n".join(_event_lines(event))
    if timeline.loads and not has_loads:
        yield paint("Events of images, styles and the like are left out; --loads shows them.", "dim")
    yield counted(count, "event")
