"""What `scan --timeline` writes. Each form is written as its events are merged, so none is held whole."""

import sys
from codecs import BOM_UTF8
from itertools import batched

from urlcrack.cli.output import complain
from urlcrack.scan.job import Job
from urlcrack.scan.selection import Selection
from urlcrack.scan.timeline.events import Timeline
from urlcrack.views.exports.timeline import event_records, events_as_cells
from urlcrack.views.timeline_words import left_out_in_words

_ROWS_AT_ONCE = 2000


def _write_csv(timeline: Timeline) -> None:
    from urlcrack.cli.commands.scan_exports import write_text
    from urlcrack.views.exports.sheets import Spreadsheet, export_csv

    guarded = 0
    for number, rows in enumerate(batched(events_as_cells(timeline), _ROWS_AT_ONCE, strict=False)):
        piece = export_csv(rows)
        write_text(piece.data.removeprefix(BOM_UTF8) if number else piece.data, "utf-8")
        guarded += piece.guarded
    for note in Spreadsheet(b"", "utf-8", guarded).notes:
        complain(note)


def write_timeline(job: Job, wanted: Selection, format: str) -> None:
    timeline = Timeline(job, wanted)
    if format == "csv":
        _write_csv(timeline)
    elif format == "jsonl":
        from urlcrack.cli.json_lines import json_line

        sys.stdout.writelines(json_line(record) + "\n" for record in event_records(timeline))
    else:
        from urlcrack.cli.terminal.timeline import timeline_lines

        sys.stdout.writelines(line + "\n" for line in timeline_lines(timeline, wanted.loads))
    for note in left_out_in_words(timeline):
        complain(note)
