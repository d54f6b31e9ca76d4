"""Operations of the Scan view. The results stay here; the page asks for the rows that are in sight."""

from urlcrack.bridge import lists
from urlcrack.readers.decoding import as_text
from urlcrack.readers.events import Notice
from urlcrack.scan.job import Job, export_sheet
from urlcrack.scan.table import Row, Table, View
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views import exports as export
from urlcrack.views.text import Json, show, show_link

_BARS, _NOTICES = 6, 50


class _Session:
    job = Job(Table())
    # The view and the number of links for which `rows` was worked out.
    shown_for: tuple[View, int] | None = None
    rows: list[Row]


def file_text(data: bytes) -> str:
    limits.check_file_size(len(data))
    return as_text(data)


def scan_prepare() -> None:
    """Load what most files need, ahead of the first one."""
    job = Job(Table())
    job.open("", "From: a\nTo: b\nContent-Type: text/html\n\n<a href=https://café.example/>".encode("cp1252"))
    job.advance(seconds=10)


def scan_start(bare_domains: bool) -> None:
    _Session.job, _Session.shown_for = Job(Table(**lists.active), bare_domains), None


def scan_admit(name: str, size: int) -> bool:
    """Asked before a file is read, so that one past the limit is refused at once."""
    try:
        limits.check_file_size(size)
    except URLError as error:
        _Session.job.notices.append(Notice(name, error.message))
        return False
    return True


def scan_open(name: str, text: str = "", data: bytes | None = None, readable: bool = True) -> None:
    if not readable:
        _Session.job.notices.append(Notice(name, "It cannot be read. If it is a folder, drop the files in it."))
    _Session.job.open(name, text if data is None else data)


def scan_step(seconds: float) -> Json:
    has_more = _Session.job.advance(seconds)
    return {"more": has_more, "fraction": _Session.job.fraction}


def _summary(job: Job) -> Json:
    table = job.table
    return {
        "links": len(table.rows),
        "distinct": len(table.distinct),
        "domains": len(table.domains),
        "severities": {name: count for name, count in table.severities.items() if name},
        "top_domains": [(show(name, 80), count) for name, count in table.domains.most_common(_BARS)],
        "top_findings": (+table.codes).most_common(_BARS),
        "notices": [(show(where, 200), show(message)) for where, message in job.notices[:_NOTICES]],
        "more_notices": max(len(job.notices) - _NOTICES, 0),
        "sheets": [
            show(f"{source} › {title}" if title else source or "the pasted table", 60) for source, title in job.sheets
        ],
    }


def _row(row: Row, table: Table, starts_group: bool) -> Json:
    found, link = row.assessment, row.link
    unknown = {"hint": "end unknown; the wrapper names this host", "opaque": "end cannot be known offline"}
    notes = [
        f"shown as “{show_link(link.text, length=100)}”" if link.text and link.text != link.url else None,
        found.listed,
        link.outcome and str(link.outcome),
    ]
    notes += [f"{row.case_variants} more in another letter case"] if row.case_variants else []
    destination = "" if found.destination == link.url else found.destination or ""
    return {
        "url": link.url,
        "text": link.text or "",
        "shown": show_link(link.url, length=240),
        "where": show(row.where, 200),
        "domain": show(found.domain or "", 80),
        "destination": unknown.get(found.certainty) or show_link(destination, length=240),
        "severity": found.severity,
        "finding": show((found.message or "").partition(". ")[0]),
        "notes": show(" · ".join(filter(None, notes)), 240),
        "count": row.times,
        "group": f"{table.domains[row.domain]:,} distinct" if starts_group else None,
    }


def scan_rows(view: Json, start: int, count: int, summary: bool) -> Json:
    table, wanted = _Session.job.table, View(**view)
    if _Session.shown_for != (wanted, len(table.rows)):
        _Session.rows, _Session.shown_for = table.view(wanted), (wanted, len(table.rows))
    rows = _Session.rows
    page = [
        _row(rows[at], table, wanted.group and (at == 0 or rows[at - 1].domain != rows[at].domain))
        for at in range(start, min(start + count, len(rows)))
    ]
    return {
        "total": len(rows),
        "start": start,
        "rows": page,
        "summary": _summary(_Session.job) if summary else None,
    }


def scan_export(kind: str, view: Json, sheet: int = 0) -> str:
    job, wanted = _Session.job, View(**view)
    if kind == "sheet":
        chosen = list(job.sheets.values())[sheet]
        return export_sheet(chosen, job.table, is_whole=chosen.source in job.finished)
    # Links that differ in the case of the path may be different pages, so an export has each of them.
    rows = job.table.view(wanted, keep_spellings=True)
    if kind in ("list", "defanged"):
        return export.table_as_list(rows, kind == "defanged")
    return export.table_as_csv(rows) if kind == "csv" else export.table_as_json(rows)
