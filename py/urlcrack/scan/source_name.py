"""What names a source of a scan. This much is all that a row knows of its source."""

from typing import NamedTuple

from urlcrack.analysis.emails.headers import Email
from urlcrack.readers.events import Origin, inside


class ListedEmail(NamedTuple):
    origin: Origin
    email: Email


class SourceName:
    def __init__(self, number: int, file: str) -> None:
        # The number stays the same for as long as the source is in the scan.
        self.number, self.file = number, file
        # Its own email, then those that it forwards or has attached.
        self.emails: list[ListedEmail] = []

    @property
    def heading(self) -> ListedEmail | None:
        return self.emails[0] if self.emails else None

    @property
    def email(self) -> Email | None:
        """The one to show first. Anyone can forge a forwarded email, so it must never calm a finding."""
        return heading.email if (heading := self.heading) else None

    @property
    def reporter(self) -> Email | None:
        """The outer email, where one inside it heads the source."""
        return self.emails[0].email if self.emails and self.heading is not self.emails[0] else None

    @property
    def where(self) -> str:
        return self.emails[0].origin.where if self.emails else ""

    @property
    def name(self) -> str:
        return inside(self.file, self.where) or "the pasted text"
