"""What a chain of HTTP responses says of a link, whether recorded in a HAR file or seen live."""

import re
from collections.abc import Sequence
from typing import NamedTuple

WORKING, BROKEN, NEEDS_LOGIN, MOVED = "working", "broken", "needs a login", "moved"
REDIRECTS = frozenset({301, 302, 303, 307, 308})
_PERMANENT = frozenset({301, 308})
_LOGIN_PAGE = re.compile(r"[/.](?:log-?[io]n|sign[-_]?in|sso|authorize|servicelogin)(?:[/.?#]|\Z)", re.IGNORECASE)


class Visit(NamedTuple):
    url: str
    # None where the URL was not requested, and 0 where no response came.
    status: int | None


class Outcome(NamedTuple):
    state: str
    visits: tuple[Visit, ...]
    # The URL to use instead, where every redirect is permanent.
    replacement: str | None = None

    def __str__(self) -> str:
        statuses = " → ".join(str(visit.status or "no response") for visit in self.visits if visit.status is not None)
        if self.replacement:
            return f"moved permanently to {self.replacement} ({statuses})"
        where = f" for now to {self.visits[-1].url}" if self.state == MOVED else ""
        return f"{self.state}{where} ({statuses})" if statuses else self.state


def outcome_of(visits: Sequence[Visit]) -> Outcome:
    *redirects, last = visits
    is_sent_to_login = redirects and _LOGIN_PAGE.search(last.url) and not _LOGIN_PAGE.search(visits[0].url)
    if last.status in (401, 403, 407):
        state = NEEDS_LOGIN
    elif last.status is not None and (last.status in REDIRECTS or not 100 <= last.status < 400):
        state = BROKEN
    else:
        state = NEEDS_LOGIN if is_sent_to_login else MOVED if redirects else WORKING
    is_permanent = state == MOVED and all(visit.status in _PERMANENT for visit in redirects)
    return Outcome(state, tuple(visits), last.url if is_permanent else None)
