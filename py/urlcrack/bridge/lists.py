"""The host lists that the user has given, which Crack and Scan share."""

from typing import TypedDict

from urlcrack.analysis.lists.host_list import HostList, Lists
from urlcrack.analysis.lists.lines import Line
from urlcrack.analysis.names.protected import protected_names
from urlcrack.bridge.session import Session
from urlcrack.bridge.stored_lists import lists_to_store, merge_stored_lists
from urlcrack.readers.list_files import read_list_file
from urlcrack.views.text import first_items, show


class ListSummary(TypedDict):
    entries: int
    problems: list[str]
    unread: int
    # Of the own domains: the entries that were read, but protect no name.
    ineffective: list[str]
    # The number of each of the first lines, and what it became.
    lines: list[tuple[int, str]]


def _became(line: Line, with_port: bool) -> str:
    words = [entry.describe(with_port) for entry in line.entries] + [
        f"not read: {each}" for each in line.unread + line.left_out
    ]
    return show("; ".join(words) or "nothing: every hosts file has this line", 300)


def set_lists(session: Session, texts: dict[str, list[str]]) -> dict[str, ListSummary]:
    lists = {name: HostList(*parts) for name, parts in texts.items()}
    # An allow list of which nothing could be read still allows nothing.
    session.lists = Lists(**{name: hosts for name, hosts in lists.items() if hosts or hosts.problems})
    return {
        name: {
            "entries": len(hosts),
            "problems": first_items([each.message for each in hosts.problems]),
            "unread": len(hosts.problems),
            "ineffective": first_items(protected_names(hosts).problems) if name == "protect" else [],
            "lines": [(line.number, _became(line, with_port=name == "allow")) for line in hosts.lines],
        }
        for name, hosts in lists.items()
    }


def file_text(data: bytes) -> str:
    return read_list_file(data).text


OPERATIONS = (set_lists, file_text, merge_stored_lists, lists_to_store)
