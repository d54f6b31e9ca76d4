"""The host lists as a browser keeps them between visits. docs/reference/privacy.md has the format."""

import json
from typing import TypedDict

from urlcrack.analysis.lists.host_list import Lists
from urlcrack.text.errors import URLError

VERSION = 1
_LATER = "stored-by-later-release"


class MergedLists(TypedDict):
    texts: dict[str, list[str]]
    # They hold no change that is not stored.
    is_stored: bool
    # Why the stored lists are not among them.
    problem: str | None


def open_stored_lists(stored: str) -> dict[str, list[str]]:
    try:
        record = json.loads(stored)
    except ValueError, RecursionError:
        record = None
    match record:
        case {"version": int(version)} if version > VERSION:
            message = (
                f"The remembered lists are from a later release of urlcrack (format {version}), and are not in use."
            )
            raise URLError(_LATER, f"{message} They were left as they are. Update urlcrack to use them.")
        case {"version": 1, "lists": dict(lists)} if lists.keys() <= set(Lists._fields) and all(
            isinstance(texts, list) and all(isinstance(text, str) for text in texts) for texts in lists.values()
        ):
            return {name: lists.get(name, []) for name in Lists._fields}
    raise URLError("stored-damaged", "The remembered lists are damaged, and are not in use. Enter them again.")


def _lines(texts: list[str]) -> list[str]:
    return [line for text in texts for line in text.splitlines() if line.strip()]


def _merged(own: list[str], known: list[str], stored: list[str]) -> list[str]:
    """`stored`, with the lines that `own` has gained and lost since `known`."""
    if stored == known:
        return own
    own_lines, known_lines = _lines(own), set(_lines(known))
    if lost := known_lines.difference(own_lines):
        stored = ["\n".join(line for line in text.splitlines() if line not in lost) for text in stored]
    present = known_lines.union(_lines(stored))
    gained = [line for line in own_lines if line not in present]
    return [*stored, "\n".join(gained)] if gained else stored


def merge_stored_lists(texts: dict[str, list[str]], known: str, stored: str) -> MergedLists:
    """A tab's lists once it takes over what another has stored. `known` is what it last read or wrote."""
    try:
        theirs = open_stored_lists(stored)
    except URLError as error:
        return {"texts": texts, "is_stored": False, "problem": error.message}
    try:
        before = open_stored_lists(known)
    except URLError:
        # What could not be read gave the tab no lines.
        before = {name: [] for name in theirs}
    merged = {name: _merged(texts[name], before[name], theirs[name]) for name in theirs}
    is_stored = all(_lines(merged[name]) == _lines(theirs[name]) for name in theirs)
    return {"texts": merged, "is_stored": is_stored, "problem": None}


def lists_to_store(texts: dict[str, list[str]], stored: str) -> str:
    """What replaces `stored`. Raises URLError where that is a later release's."""
    try:
        open_stored_lists(stored)
    except URLError as error:
        if error.code == _LATER:
            raise
    lists = {name: [text for text in parts if text] for name, parts in texts.items()}
    return json.dumps({"version": VERSION, "lists": lists}, separators=(",", ":"))
