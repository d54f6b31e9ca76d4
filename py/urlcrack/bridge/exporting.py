"""The exports of the Scan view. Their writers load on first use, and only in the scanner."""

from base64 import b64encode
from typing import Literal, TypedDict

from urlcrack.bridge.cleaning_names import CleaningNames, own_names
from urlcrack.bridge.scanning import WantedRows
from urlcrack.bridge.session import Session
from urlcrack.scan.table import Selection
from urlcrack.views import exports


class Export(TypedDict):
    name: str
    text: str
    # A spreadsheet crosses as its bytes, since it need not be text in UTF-8.
    is_base64: bool
    # The scan is still running, or was cancelled.
    is_partial: bool
    # What was changed on the way.
    notes: list[str]


def _file(name: str, data: bytes, is_partial: bool, notes: list[str]) -> Export:
    return {"name": name, "text": b64encode(data).decode(), "is_base64": True, "is_partial": is_partial, "notes": notes}


def scan_export(
    session: Session,
    kind: Literal["csv", "xlsx", "json", "list", "defanged"],
    wanted: WantedRows,
    names: CleaningNames | None = None,
) -> Export:
    unfinished = session.job.unfinished_rows()
    # Links that differ in the case of the path may be different pages, so an export has each of them.
    rows = session.job.table.selected(Selection(**wanted), keep_spellings=True) + unfinished
    cleaning = own_names(names)
    rows = [row.cleaned_by(cleaning) for row in rows]
    name = f"links{'-partial' if unfinished else ''}.{kind}"
    if kind in ("csv", "xlsx"):
        from urlcrack.views.sheet_exports import export_table

        table = export_table(rows, kind)
        return _file(name, table.data, bool(unfinished), table.notes)
    text = exports.table_as_json(rows) if kind == "json" else exports.table_as_list(rows, kind == "defanged")
    return {"name": name, "text": text, "is_base64": False, "is_partial": bool(unfinished), "notes": []}


def sheet_export(session: Session, number: int, names: CleaningNames | None = None) -> Export:
    from urlcrack.views.sheet_exports import export_sheet, file_name

    job = session.job
    job.own_names = own_names(names)
    sheet = list(job.sheets.values())[number]
    exported = export_sheet(sheet, job)
    return _file(file_name(sheet, job), exported.data, sheet.source not in job.finished, exported.notes)


OPERATIONS = (scan_export, sheet_export)
