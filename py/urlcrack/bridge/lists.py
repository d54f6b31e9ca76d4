"""The host lists that the user has given, which Crack and Scan share."""

from urlcrack.analysis.hostlists import HostList
from urlcrack.views.text import Json

active: dict[str, HostList | None] = {"block": None, "allow": None}


def set_lists(block: str, allow: str) -> Json:
    summary = {}
    for name, text in (("block", block), ("allow", allow)):
        hosts = HostList(text)
        # An allow list of which nothing could be read still allows nothing.
        active[name] = hosts if hosts or hosts.problems else None
        problems = [problem.message for problem in hosts.problems[:3]]
        summary[name] = {"entries": len(hosts), "problems": problems, "unread": len(hosts.problems)}
    return summary
