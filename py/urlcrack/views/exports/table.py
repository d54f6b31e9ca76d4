"""The table as CSV, JSON or a list. Exports are for programs, and ask for the links revealed."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from urlcrack.analysis.masked import Email, delays_of
from urlcrack.editing.fang import defang
from urlcrack.scan.job import UNFINISHED, Job
from urlcrack.scan.rows import Row
from urlcrack.scan.sources import Source, worst_first
from urlcrack.scan.timeline.instants import iso_text
from urlcrack.text.visible import visible

COLUMNS: dict[str, Callable[[Row], object]] = {
    "link": lambda row: row.link.url,
    "where": lambda row: row.where,
    "count": lambda row: row.times,
    "destination": lambda row: row.assessment.destination,
    "host": lambda row: row.assessment.host,
    "domain": lambda row: row.assessment.domain,
    "certainty": lambda row: row.assessment.certainty,
    "clean": lambda row: row.clean,
    "severity": lambda row: row.assessment.severity,
    "findings": lambda row: list(row.assessment.codes),
    "message": lambda row: row.assessment.findings[0].message if row.assessment.findings else None,
    "text": lambda row: "\n".join(row.texts) or None,
    "listed": lambda row: row.assessment.listing,
    "status": lambda row: row.link.outcome and str(row.link.outcome),
    "guesses": lambda row: [guess.to_dict() for guess in row.assessment.guesses],
    "sources": lambda row: [source.name for source in row.sources or (row.source,)],
    "role": lambda row: None if row.is_unread else row.link.role,
    "from": lambda row: row.source.email and row.source.email.written_in("From"),
    "subject": lambda row: row.source.email and row.source.email.subject,
    "date": lambda row: row.source.email and row.source.email.date,
    "known_site": lambda row: row.assessment.is_known_site,
    "about": lambda row: row.assessment.about,
    "first_seen": lambda row: (first := row.first_seen) and iso_text(first),
    "last_seen": lambda row: (last := row.last_seen) and iso_text(last),
    "clients": lambda row: row.clients,
    "timeline": lambda row: [moment.to_dict() for moment in row.assessment.moments],
}


def record(row: Row) -> dict[str, Any]:
    return {name: column(row) for name, column in COLUMNS.items()}


def _route(email: Email) -> list[dict[str, Any]]:
    return [
        {
            "from": relay.name or None,
            "address": relay.address and relay.address.address,
            "by": relay.by or None,
            "protocol": relay.protocol or None,
            "time": relay.time and relay.time.isoformat(),
            "delay": delay,
        }
        for relay, delay in zip(email.route, delays_of(email.route), strict=True)
    ]


def _handover(email: Email) -> dict[str, Any] | None:
    if email.handover is None:
        return None
    address, relay, confidence, reason = email.handover
    return {"address": address.address, "name": relay.name or None, "confidence": confidence, "reason": reason}


def _delivery_record(email: Email | None) -> dict[str, Any]:
    return {
        "to": email and email.written_in("To"),
        "message_id": email and email.message_id,
        "route": _route(email) if email else [],
        "handed_over_by": email and _handover(email),
    }


def _whole_record(email: Email) -> dict[str, Any]:
    return _email_record(email) | _delivery_record(email)


def _email_record(email: Email | None) -> dict[str, Any]:
    return {
        "from": email and email.written_in("From"),
        "subject": email and email.subject,
        "date": email and email.date,
        "reply_to": email and email.written_in("Reply-To"),
        "return_path": email and email.written_in("Return-Path"),
        "authentication": [each._asdict() for each in email.authentication] if email else [],
    }


def source_record(source: Source, is_finished: bool = True) -> dict[str, Any]:
    worst = source.findings[0].finding if source.findings else None
    unread = [{"where": row.where, "message": row.assessment.findings[0].detail} for row in source.unread]
    email, reporter = _email_record(source.email), source.reporter
    inner = [each.email for each in source.emails[1:]]
    return {
        "source": source.name,
        **{key: email.pop(key) for key in ("from", "subject", "date")},
        "severity": worst and worst.severity,
        "findings": source.codes,
        "links": source.link_count,
        "unread": unread if is_finished else [*unread, {"where": source.name, "message": UNFINISHED}],
        "message": worst and worst.message,
        "sites": source.sites,
        "unknown_ends": source.unknown_ends,
        **email,
        "attachments": [
            {"sha256": part.sha256, "name": part.name, "size": part.size} for part in source.parts if part.sha256
        ],
        "attached_mails": [_whole_record(each) for each in inner if not each.is_quoted],
        # Later columns go last, since a spreadsheet finds them by position.
        **_delivery_record(source.email),
        "reported_by": reporter and reporter.written_in("From"),
        "forwarded": reporter and source.email and ("inline" if source.email.is_quoted else "attached"),
        "outer_email": reporter and _whole_record(reporter),
        "quoted_emails": [_whole_record(each) for each in inner if each.is_quoted],
    }


def _cell_of_list(name: str, value: list[Any]) -> str:
    """It has a line for each item. Codes have no spaces, and share one."""
    if not value:
        return ""
    if name == "guesses":
        return "\n".join(guess["url"] for guess in value)
    if name == "timeline":
        return "\n".join(f"{moment['time']}: {moment['what']}" for moment in value)
    lines = (
        " · ".join(str(each) for each in item.values() if each and not isinstance(each, list | dict | bool))
        if isinstance(item, dict)
        else item
        for item in value
    )
    return (" " if name == "findings" else "\n").join(lines)


def _cell(name: str, value: object) -> object:
    if isinstance(value, list):
        return _cell_of_list(name, value)
    return _cell_of_list(name, [value]) if isinstance(value, dict) else value


def _as_cells(headings: Iterable[str], records: Iterable[dict[str, Any]]) -> list[list[object]]:
    return [list(headings), *([_cell(name, value) for name, value in each.items()] for each in records)]


def table_as_cells(rows: Iterable[Row]) -> list[list[object]]:
    """With the headings."""
    return _as_cells(COLUMNS, map(record, rows))


def sources_as_cells(job: Job) -> list[list[object]]:
    records = (source_record(source, job.is_finished(source)) for source in worst_first(job.sources))
    return _as_cells(source_record(Source(0, "", job.lists)), records)


def table_as_json(rows: Iterable[Row]) -> str:
    return "[\n" + ",\n".join(json.dumps(record(row)) for row in rows) + "\n]\n"


def table_as_list(rows: Iterable[Row], defanged: bool = False) -> str:
    def line(row: Row) -> str:
        text = f"# unread: {row.where}: {row.assessment.findings[0].detail}" if row.is_unread else row.link.url
        return visible(defang(text) if defanged else text) + "\n"

    return "".join(map(line, rows))
