"""Which names without a scheme or a path count as links."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from urlcrack.analysis.lists.host_list import HostList, Lists


def _has_warning(url: str, protect: HostList | None) -> bool:
    from urlcrack.analysis.cracking import crack
    from urlcrack.analysis.rules.finding import NOTE

    return any(finding.severity is not NOTE for finding in crack(url, protect=protect).findings)


# A log names the same servers on line after line.
@lru_cache(maxsize=4096)
def counts_as_link(url: str, may_be_site: bool, lists: Lists | None) -> bool:
    """Most are only mentioned, so a name counts if it is blocked, or reads as a site and has a warning."""
    # The analysis loads only once a text needs it.
    from urlcrack.analysis.link.pasted_text import is_blocked_name

    if lists and is_blocked_name(url, lists.block):
        return True
    return may_be_site and _has_warning(url, lists and lists.protect)
