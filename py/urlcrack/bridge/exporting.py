"""The exports of the Scan view."""

from typing import Literal, TypedDict

from urlcrack.bridge.scanning import WantedRows
from urlcrack.bridge.session import Session
from urlcrack.scan.table import Selection
from urlcrack.views import exports
from urlcrack.views.sheet_exports import export_sheet


class Export(TypedDict):
    text: str
    # The scan is still running, or was cancelled.
    is_partial: bool


def scan_export(session: Session, kind: Literal["csv", "json", "list", "defanged"], wanted: WantedRows) -> Export:
    unfinished = session.job.unfinished_rows()
    # Links that differ in the case of the path may be different pages, so an export has each of them.
    rows = session.job.table.selected(Selection(**wanted), keep_spellings=True) + unfinished
    if kind in ("list", "defanged"):
        text = exports.table_as_list(rows, kind == "defanged")
    else:
        text = exports.table_as_csv(rows) if kind == "csv" else exports.table_as_json(rows)
    return {"text": text, "is_partial": bool(unfinished)}


def sheet_export(session: Session, number: int) -> Export:
    sheet = list(session.job.sheets.values())[number]
    return {"text": export_sheet(sheet, session.job), "is_partial": sheet.source not in session.job.finished}


OPERATIONS = (scan_export, sheet_export)
