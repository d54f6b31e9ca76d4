"""The host lists as a browser keeps them between visits. docs/privacy.md has the format."""

import json

from urlcrack.analysis.lists.host_list import Lists
from urlcrack.text.errors import URLError

VERSION = 1
_LATER = "stored-by-later-release"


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


def lists_to_store(texts: dict[str, list[str]], stored: str) -> str:
    """What replaces `stored`. Raises URLError where that is a later release's."""
    try:
        open_stored_lists(stored)
    except URLError as error:
        if error.code == _LATER:
            raise
    lists = {name: [text for text in parts if text] for name, parts in texts.items()}
    return json.dumps({"version": VERSION, "lists": lists}, separators=(",", ":"))
