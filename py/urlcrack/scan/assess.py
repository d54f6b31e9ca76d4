"""The few facts of a report that a row of the table needs."""

from typing import NamedTuple

from urlcrack.analysis.findings.rules import RANK
from urlcrack.analysis.hostlists import HostList
from urlcrack.analysis.report import crack

# A link and its visible text.
Question = tuple[str, str | None]


class Assessment(NamedTuple):
    destination: str | None
    host: str | None
    domain: str | None
    certainty: str
    # Of the worst finding.
    severity: str | None
    message: str | None
    codes: tuple[str, ...]
    # blocked, allowed or not allowed, where a list says so.
    listed: str | None

    @property
    def rank(self) -> int:
        return RANK[self.severity] if self.severity else -1


def question(url: str, text: str | None) -> Question:
    """Text without a dot names no site, so links that differ only in such text are assessed once."""
    return url, text if text and "." in text else None


def assess(asked: Question, block: HostList | None = None, allow: HostList | None = None) -> Assessment:
    report = crack(asked[0], link_text=asked[1], block=block, allow=allow)
    url, host, certainty = report.destination
    end, findings = report.destination_host, report.findings
    codes = tuple(dict.fromkeys([finding.code for finding in findings])) if findings else ()
    severity, message = findings[0][1:3] if findings else (None, None)
    if severity in (None, "note") and report.errors and report.link.form not in ("relative", "host-list"):
        severity, message = "note", f"The link is not valid. {report.errors[0].message}"
        codes = ("invalid", *codes)
    allowed = None if allow is None else "not allowed" if "not-allowed" in codes else "allowed"
    listed = "blocked" if "blocked" in codes else allowed
    return Assessment(url, host, end.site if end else None, certainty, severity, message, codes, listed)
