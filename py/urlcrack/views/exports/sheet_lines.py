"""What a sheet's results need of a scan's rows, which is far less than the rows hold."""

import re
from collections import defaultdict
from typing import NamedTuple, Self

from urlcrack.readers.formats import xlsx
from urlcrack.scan.job import Job
from urlcrack.scan.rows import Row
from urlcrack.views.exports.by_row import PackedByRow

_NAME = re.compile(r"(?!(?i:www)\.)[\w.-]+\.[^\W\d_]+")


class Line(NamedTuple):
    """The results for one link, or for one thing that was not read."""

    where: str
    destination: str
    clean: str
    findings: str
    guesses: str
    # Why it was not read.
    reason: str | None = None
    # The link, if it is no more than a site's name.
    name: str | None = None
    has_warning: bool = False

    @classmethod
    def of(cls, row: Row) -> Self:
        link, found = row.link, row.assessment
        findings = f"{found.severity}: {' '.join(found.codes)}" if found.codes else ""
        if row.is_unread:
            return cls(link.where, "not read", "", findings, "", found.findings[0].detail)
        destination = found.destination or (f"unknown (said to be on {found.host})" if found.host else "unknown")
        guesses, name = " ".join(guess.url for guess in found.guesses), link.url if _NAME.fullmatch(link.url) else None
        has_warning = found.severity in ("warning", "danger")
        return cls(link.where, destination, row.clean or link.url, findings, guesses, None, name, has_warning)

    def cells(self, with_place: bool = False) -> tuple[str, ...]:
        place = f"in {self.where}" if with_place and self.where else None
        remarks = "; ".join(filter(None, (place, self.reason)))
        findings = f"{self.findings} ({remarks})".lstrip() if remarks else self.findings
        return self.destination, self.clean, findings, self.guesses


class SheetLines:
    """Those of all the files of a job."""

    def __init__(self, job: Job) -> None:
        self._job = job
        # By a file's name and a sheet's title.
        self.in_rows: defaultdict[tuple[str, str], PackedByRow[Line]] = defaultdict(PackedByRow)
        self.elsewhere: defaultdict[str, list[Line]] = defaultdict(list)
        for row in job.table.rows:
            self.add(row)

    def add(self, row: Row) -> None:
        line, file = Line.of(row.cleaned_by(self._job.own_names)), row.source.file
        if row.link.row and not xlsx.is_attached(row.link):
            self.in_rows[file, row.link.row[0]].add(row.link.row[1], line)
        else:
            self.elsewhere[file].append(line)
