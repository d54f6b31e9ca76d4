"""The exports of the Scan view. Their writers load on first use, and only in the scanner."""

import json
from base64 import b64encode
from typing import Literal, TypedDict

from urlcrack.analysis.masked import Masker, Masking
from urlcrack.bridge.cleaning_names import CleaningNames, own_names
from urlcrack.bridge.scan.results import WantedRows
from urlcrack.bridge.session import Session
from urlcrack.scan.selection import Selection
from urlcrack.scan.sources import Source
from urlcrack.scan.timeline.events import Timeline
from urlcrack.views.exports import table as exports
from urlcrack.views.screen.masked_preview import Preview, preview


class Export(TypedDict):
    name: str
    text: str
    # A spreadsheet is sent as its bytes, since it need not be text in UTF-8.
    is_base64: bool
    # The scan is still running, or was cancelled.
    is_partial: bool
    # What was changed on the way.
    notes: list[str]


def as_export(name: str, data: bytes, is_partial: bool, notes: list[str]) -> Export:
    return {"name": name, "text": b64encode(data).decode(), "is_base64": True, "is_partial": is_partial, "notes": notes}


def _spreadsheet(cells: list[list[object]], name: str, is_partial: bool) -> Export:
    from urlcrack.views.exports.sheets import export_table

    table = export_table(cells, name.rpartition(".")[2])
    return as_export(name, table.data, is_partial, table.notes)


def scan_export(
    session: Session,
    kind: Literal["csv", "xlsx", "json", "list", "defanged", "sources"],
    wanted: WantedRows,
    names: CleaningNames | None = None,
) -> Export:
    job, unfinished = session.job, session.job.unfinished_rows()
    job.own_names, partial = own_names(names), "-partial" if unfinished else ""
    if kind == "sources":
        return _spreadsheet(exports.sources_as_cells(job), f"sources{partial}.csv", bool(unfinished))
    # Links that differ in the case of the path may be different pages, so an export has each of them.
    rows = job.exported(job.table.selected(Selection(**wanted), keep_spellings=True)) + unfinished
    name = f"links{partial}.{kind}"
    if kind in ("csv", "xlsx"):
        return _spreadsheet(exports.table_as_cells(rows), name, bool(unfinished))
    text = exports.table_as_json(rows) if kind == "json" else exports.table_as_list(rows, kind == "defanged")
    return {"name": name, "text": text, "is_base64": False, "is_partial": bool(unfinished), "notes": []}


def timeline_export(session: Session, kind: Literal["csv", "jsonl"], wanted: WantedRows) -> Export:
    from urlcrack.views.exports.sheets import export_csv
    from urlcrack.views.exports.timeline import event_records, events_as_cells
    from urlcrack.views.timeline_words import left_out_in_words

    timeline = Timeline(session.job, Selection(**wanted)._replace(loads=True))
    is_partial = bool(session.job.unfinished_rows())
    name, notes = f"timeline{'-partial' * (is_partial or timeline.dropped > 0)}.{kind}", left_out_in_words(timeline)
    if kind == "csv":
        table = export_csv(events_as_cells(timeline))
        return as_export(name, table.data, is_partial, notes + table.notes)
    text = "".join(json.dumps(record) + "\n" for record in event_records(timeline))
    return {"name": name, "text": text, "is_base64": False, "is_partial": is_partial, "notes": notes}


def sheet_export(session: Session, number: int, names: CleaningNames | None = None) -> Export:
    from urlcrack.views.exports.sheets import export_sheet, file_name

    job = session.job
    job.own_names = own_names(names)
    sheet = list(job.sheets.values())[number]
    exported = export_sheet(sheet, job)
    return as_export(file_name(sheet, job), exported.data, sheet.source not in job.finished, exported.notes)


def _chosen(session: Session, source: int | None) -> list[Source]:
    """One source, or all."""
    return [each for each in session.job.sources if source in (None, each.number)]


def scan_ticket(session: Session, source: int | None, keep: list[int], full: bool = False) -> Preview:
    from urlcrack.views.tickets.scan import scan_markdown

    masker = Masker(Masking.SECRETS, keep)
    return preview(scan_markdown(_chosen(session, source), session.job, masker, full), masker)


def scan_indicators(session: Session, source: int | None, format: Literal["indicators", "stix", "misp"]) -> Export:
    from urlcrack.views.exports.indicators import indicator_file

    sources = _chosen(session, source)
    text, note = indicator_file(sources, session.job, format)
    is_partial = not all(map(session.job.is_finished, sources))
    name = f"indicators{'-partial' * is_partial}.{'csv' if format == 'indicators' else f'{format}.json'}"
    return as_export(name, text.encode("utf-8", "replace"), is_partial, [note])


OPERATIONS = (scan_export, timeline_export, sheet_export, scan_ticket, scan_indicators)
