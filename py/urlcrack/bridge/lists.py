"""The host lists that the user has given, which Crack and Scan share."""

from typing import TypedDict

from urlcrack.analysis.lists.formats.hosts import Hosts
from urlcrack.analysis.lists.host_list import HostList, Lists
from urlcrack.analysis.lists.lines import Line
from urlcrack.analysis.lists.loading import LoadedText
from urlcrack.analysis.lists.recognition import PLAIN
from urlcrack.analysis.names.protected import protected_names
from urlcrack.bridge.session import Session
from urlcrack.bridge.stored_lists import NamedText, lists_to_store, merge_stored_lists
from urlcrack.readers.list_files import read_list_file
from urlcrack.views.text import first_items, show


class TextSummary(TypedDict):
    format: str
    entries: int
    # Why it gives no entry.
    error: str | None
    problems: list[str]
    unread: int
    skipped: str
    # The number of each of the first lines, and what it became.
    lines: list[tuple[int, str]]


class ListSummary(TypedDict):
    entries: int
    # One for each text, or None where that is empty.
    texts: list[TextSummary | None]
    # Of the own domains: the entries that were read, but protect no name.
    ineffective: list[str]


class OpenedFile(TypedDict):
    file: NamedText
    # Whether its lines mean the same among those of another list.
    can_be_joined: bool


def _became(line: Line, with_port: bool) -> str:
    words = [entry.describe(with_port) for entry in line.entries] + [f"not read: {each}" for each in line.problems]
    return show("; ".join(words) or f"nothing: {line.skipped or 'every hosts file has this line'}", 300)


def _summary(text: LoadedText, with_port: bool) -> TextSummary:
    return {
        "format": text.format,
        "entries": text.count,
        "error": text.error.message if text.error else None,
        "problems": first_items([each.message for each in text.problems]),
        "unread": len(text.problems),
        "skipped": text.skipped_note,
        "lines": [(number, _became(line, with_port)) for number, line in text.lines],
    }


def set_lists(session: Session, texts: dict[str, list[str]]) -> dict[str, ListSummary]:
    """Each list is the text in its box, and then that of each file."""
    # Typing in a box must not read the large files again.
    session.list_texts = loaded = {
        (name, text): session.list_texts.get((name, text)) or LoadedText(text, name == "allow")
        for name, parts in texts.items()
        for text in parts
        if text.strip()
    }
    lists = {name: HostList.of(loaded[name, text] for text in parts if text.strip()) for name, parts in texts.items()}
    # An allow list of which nothing could be read still allows nothing.
    session.lists = Lists(**{name: lists[name] for name, _ in loaded})
    return {
        name: {
            "entries": len(hosts),
            "texts": [_summary(loaded[name, text], name == "allow") if text.strip() else None for text in texts[name]],
            "ineffective": first_items(protected_names(hosts).problems) if name == "protect" else [],
        }
        for name, hosts in lists.items()
    }


def open_list_file(data: bytes, file_name: str, list_name: str) -> OpenedFile:
    """Raises URLError for a file that gives no entry."""
    text = read_list_file(data).text
    loaded = LoadedText(text, list_name == "allow")
    if loaded.error:
        raise loaded.error
    return {"file": {"name": show(file_name, 100), "text": text}, "can_be_joined": loaded.format in (PLAIN, Hosts.name)}


OPERATIONS = (set_lists, open_list_file, merge_stored_lists, lists_to_store)
