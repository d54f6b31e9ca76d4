"""The host lists that the user has given, which Crack and Scan share."""

from typing import TypedDict

from urlcrack.analysis.hostlists import HostList, Lists
from urlcrack.bridge.session import Session
from urlcrack.readers.decoding import as_text
from urlcrack.text import limits
from urlcrack.views.text import first_items


class ListSummary(TypedDict):
    entries: int
    problems: list[str]
    unread: int


def set_lists(session: Session, texts: dict[str, str]) -> dict[str, ListSummary]:
    lists = {name: HostList(text) for name, text in texts.items()}
    # An allow list of which nothing could be read still allows nothing.
    session.lists = Lists(**{name: hosts for name, hosts in lists.items() if hosts or hosts.problems})
    return {
        name: {
            "entries": len(hosts),
            "problems": first_items([each.message for each in hosts.problems]),
            "unread": len(hosts.problems),
        }
        for name, hosts in lists.items()
    }


def file_text(data: bytes) -> str:
    limits.check_file_size(len(data))
    return as_text(data)


OPERATIONS = (set_lists, file_text)
