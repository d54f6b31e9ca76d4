"""The table as CSV, JSON or a list. Exports are for programs, and ask for the links revealed."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from urlcrack.editing.fang import defang
from urlcrack.scan.rows import Row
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
    "guesses": lambda row: [guess._asdict() for guess in row.assessment.guesses],
}


def record(row: Row) -> dict[str, Any]:
    return {name: column(row) for name, column in COLUMNS.items()}


def table_as_cells(rows: Iterable[Row]) -> list[list[object]]:
    """With the headings."""
    lines = [list[object](COLUMNS)]
    for row in rows:
        found = row.assessment
        flat = {"findings": " ".join(found.codes), "guesses": "\n".join(guess.url for guess in found.guesses)}
        lines.append(list((record(row) | flat).values()))
    return lines


def table_as_json(rows: Iterable[Row]) -> str:
    return "[\n" + ",\n".join(json.dumps(record(row)) for row in rows) + "\n]\n"


def table_as_list(rows: Iterable[Row], defanged: bool = False) -> str:
    def line(row: Row) -> str:
        text = f"# unread: {row.where}: {row.assessment.findings[0].detail}" if row.is_unread else row.link.url
        return visible(defang(text) if defanged else text) + "\n"

    return "".join(map(line, rows))
