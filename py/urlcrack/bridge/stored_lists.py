"""The host lists as a browser keeps them between visits. docs/reference/privacy.md has the format."""

import json
from typing import TypedDict

from urlcrack.analysis.lists.host_list import Lists
from urlcrack.text.errors import URLError

VERSION = 2
_LATER = "stored-by-later-release"


class NamedText(TypedDict):
    name: str
    text: str


# A text in the list's box, or a file that is kept apart from it.
ListPart = str | NamedText


class MergedLists(TypedDict):
    texts: dict[str, list[ListPart]]
    # They hold no change that is not stored.
    is_stored: bool
    # Why the stored lists are not among them.
    problem: str | None


def _is_part(part: object) -> bool:
    match part:
        case str() | {"name": str(), "text": str()}:
            return True
    return False


def open_stored_lists(stored: str) -> dict[str, list[ListPart]]:
    """Version 1 had only texts, and no named files."""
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
        case {"version": 1 | 2, "lists": dict(lists)} if lists.keys() <= set(Lists._fields) and all(
            isinstance(parts, list) and all(map(_is_part, parts)) for parts in lists.values()
        ):
            return {name: lists.get(name, []) for name in Lists._fields}
    raise URLError("stored-damaged", "The remembered lists are damaged, and are not in use. Enter them again.")


def _lines(parts: list[ListPart]) -> list[str]:
    return [line for part in parts if isinstance(part, str) for line in part.splitlines() if line.strip()]


def _files(parts: list[ListPart]) -> list[NamedText]:
    return [part for part in parts if not isinstance(part, str)]


def _merged(own: list[ListPart], known: list[ListPart], stored: list[ListPart]) -> list[ListPart]:
    """`stored`, with the lines and files that `own` has gained and lost since `known`."""
    if stored == known:
        return own
    texts = [part for part in stored if isinstance(part, str)]
    own_lines, known_lines = _lines(own), set(_lines(known))
    if lost := known_lines.difference(own_lines):
        texts = ["\n".join(line for line in text.splitlines() if line not in lost) for text in texts]
    present = known_lines.union(_lines(stored))
    gained = [line for line in own_lines if line not in present]
    files = [file for file in _files(stored) if file in own or file not in known]
    files += [file for file in _files(own) if file not in known and file not in stored]
    return [*texts, *(["\n".join(gained)] if gained else []), *files]


def merge_stored_lists(texts: dict[str, list[ListPart]], known: str, stored: str) -> MergedLists:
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
    is_stored = all(kind(merged[name]) == kind(theirs[name]) for name in theirs for kind in (_lines, _files))
    return {"texts": merged, "is_stored": is_stored, "problem": None}


def lists_to_store(texts: dict[str, list[ListPart]], stored: str) -> str:
    """What replaces `stored`. Raises URLError where that is a later release's."""
    try:
        open_stored_lists(stored)
    except URLError as error:
        if error.code == _LATER:
            raise
    lists = {name: [part for part in parts if part] for name, parts in texts.items()}
    return json.dumps({"version": VERSION, "lists": lists}, separators=(",", ":"))
