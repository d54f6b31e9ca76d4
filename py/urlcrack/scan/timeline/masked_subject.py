"""The subject of an event with its secrets masked, which is the only kind that a screen shows."""

from urlcrack.analysis.masked import MaskedFinding, Masker
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.scan.timeline.events import Subject


class MaskedSubject:
    def __init__(self, subject: Subject, masker: Masker) -> None:
        self.row = row = subject.row and MaskedRow(subject.row, masker)
        self.about, self.severity = row and row.about, subject.severity
        self.finding: MaskedFinding | None = None
        if subject.findings:
            worst = subject.findings[0]
            self.finding = row.finding(worst) if row and worst.url else masker.finding(worst)
        self.email: tuple[str, ...] | None = None
        if subject.email:
            email = subject.email.email
            headers = email.written_in("From"), email.written_in("To"), email.subject
            self.email = tuple(str(masker.prose(each or "")) for each in headers)
        # None where the time is read from a password.
        self.moment = row.what_is(subject.moment) if row and subject.moment else ""
