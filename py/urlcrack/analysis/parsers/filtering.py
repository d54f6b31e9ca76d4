"""What becomes of a link that one parser checks against the lists and another then fetches."""

import re

from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.parsers.readings import named_host, spelling_aside
from urlcrack.catalog.parsers.parser import REFUSED, UNKNOWN, Reading
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.vocabulary import Vocabulary

# A host's last labels, read from its end, as far as they are plain.
_PLAIN_END = re.compile(r"(?:[a-z0-9_-]*+\.)*+")


class FilterOutcome(Vocabulary):
    UNKNOWN = "unknown"
    # The parser that checks refuses the link.
    REFUSED = "refused"
    # The parser that fetches finds no host to go to.
    NOT_FETCHED = "not-fetched"
    # Without lists, all that can be said is whether both read one host.
    SAME_HOST = "same-host"
    OTHER_HOST = "other-host"
    # Both read one host, which redirects to another.
    REDIRECTED = "redirected"
    STOPPED = "stopped"
    PASSED = "passed"
    # It passes the check, and goes where the lists forbid.
    SLIPS_PAST = "slips-past"


def _matched_host(reading: Reading, scheme: str | None) -> Host | None:
    """A filter compares the text that its parser gave it, so of an odd spelling only the plain end can match."""
    text = spelling_aside(reading.host, scheme) or ""
    host = read_host(text)
    if host and host.ascii == text:
        return host
    end = _PLAIN_END.findall(text[::-1])[0][::-1]
    return read_host(f"x{end}") if end else None


def _is_forbidden(link: Parsed, reading: Reading, host: Host | None, lists: Lists) -> bool:
    if host is None:
        return lists.allow is not None
    if host != link.host or "port" in reading.differs:
        port = f":{reading.port}" if reading.port else ""
        path = "/" + (reading.path or "").removeprefix("/")
        link = read(f"{link.scheme or 'https'}://{host.ascii}{port}{path}?{link.reference.query or ''}")
    is_blocked = lists.block is not None and lists.block.match_link(link, widely=True) is not None
    return is_blocked or (lists.allow is not None and not lists.allow.match_link(link))


def is_fetched_against(lists: Lists, link: Parsed, fetched: Reading) -> bool:
    reached = named_host(fetched)
    return reached is not None and _is_forbidden(link, fetched, reached, lists)


def filter_outcome(link: Parsed, checked: Reading, fetched: Reading, lists: Lists) -> FilterOutcome:
    if checked.outcome is REFUSED:
        return FilterOutcome.REFUSED
    if checked.outcome is UNKNOWN:
        return FilterOutcome.UNKNOWN
    seen, reached = _matched_host(checked, link.scheme), named_host(fetched)
    has_lists = lists.block is not None or lists.allow is not None
    if has_lists and _is_forbidden(link, checked, seen, lists):
        return FilterOutcome.STOPPED
    if reached is None:
        return FilterOutcome.UNKNOWN if fetched.outcome is UNKNOWN else FilterOutcome.NOT_FETCHED
    if not has_lists:
        return FilterOutcome.SAME_HOST if seen and seen.name == reached.name else FilterOutcome.OTHER_HOST
    return FilterOutcome.SLIPS_PAST if is_fetched_against(lists, link, fetched) else FilterOutcome.PASSED
