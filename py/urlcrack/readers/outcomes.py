"""What a chain of HTTP responses says of a link, whether recorded in a HAR file or seen live."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from urlcrack.text.vocabulary import Vocabulary

REDIRECTS = frozenset({301, 302, 303, 307, 308})
_PERMANENT = frozenset({301, 308})
_LOGIN_PAGE = re.compile(r"[/.](?:log-?[io]n|sign[-_]?in|sso|authorize|servicelogin)(?:[/.?#]|\Z)", re.IGNORECASE)


class CheckState(Vocabulary):
    WORKING = "working"
    MOVED = "moved"
    NEEDS_LOGIN = "needs a login"
    BROKEN = "broken"
    # Only a live check has these two: it did not ask.
    SKIPPED = "skipped"
    REFUSED = "refused"


class Visit(NamedTuple):
    url: str
    # None where the URL was not requested, and 0 where no response came.
    status: int | None


class Outcome(NamedTuple):
    state: CheckState
    visits: tuple[Visit, ...]
    # The URL to use instead, where every redirect is permanent.
    replacement: str | None = None

    def __str__(self) -> str:
        statuses = " → ".join(str(visit.status or "no response") for visit in self.visits if visit.status is not None)
        if self.replacement:
            return f"moved permanently to {self.replacement} ({statuses})"
        where = f" for now to {self.visits[-1].url}" if self.state == CheckState.MOVED else ""
        return f"{self.state}{where} ({statuses})" if statuses else self.state


def outcome_of(visits: Sequence[Visit]) -> Outcome:
    *redirects, last = visits
    is_sent_to_login = redirects and _LOGIN_PAGE.search(last.url) and not _LOGIN_PAGE.search(visits[0].url)
    if last.status in (401, 403, 407):
        state = CheckState.NEEDS_LOGIN
    elif last.status is not None and (last.status in REDIRECTS or not 100 <= last.status < 400):
        state = CheckState.BROKEN
    else:
        # A site may send a visitor round to get a cookie, and back.
        has_moved = last.url != visits[0].url
        state = CheckState.NEEDS_LOGIN if is_sent_to_login else CheckState.MOVED if has_moved else CheckState.WORKING
    is_permanent = state == CheckState.MOVED and all(visit.status in _PERMANENT for visit in redirects)
    return Outcome(state, tuple(visits), last.url if is_permanent else None)
