"""A browser's profile folder. Beside its history and bookmarks, it has thousands of files of caches and extensions."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate

from urlcrack.readers.events import Unread

# Two names that stand together only in a profile of Chromium, Firefox or Safari, or in the folder of all Chromium's.
_MARKS = {"History": "Preferences", "places.sqlite": "prefs.js", "History.db": "Bookmarks.plist"}
_MARKS |= {"Local State": "Last Version"}
_WANTED = re.compile(
    r"(?:Archived )?History(?:\.db|\.plist)?|(?:Account)?Bookmarks(?:\.bak|\.plist)?|Downloads\.plist"
    r"|(?:places|downloads)\.sqlite|bookmarks(?:-[^/]*)?\.(?:json|jsonlz4|html)"
)


def left_out_of_profiles(names: Mapping[int, str]) -> tuple[set[int], dict[str, Unread]]:
    """The keys of the files that are not to be read, and by each profile's name what to say of them."""
    paths = {key: "/" + name.replace("\\", "/") for key, name in names.items()}
    given = set(paths.values())
    split = (path.rpartition("/") for path in given)
    profiles = {f"{folder}/" for folder, _, name in split if name in _MARKS and f"{folder}/{_MARKS[name]}" in given}
    left_out: dict[int, str] = {}
    for key, path in paths.items() if profiles else ():
        *folders, name = path.split("/")
        outermost = next((each for each in accumulate(f"{folder}/" for folder in folders) if each in profiles), None)
        # Pasted text has no name.
        if outermost and name and not _WANTED.fullmatch(name):
            left_out[key] = outermost[1:-1] or "profile"
    return set(left_out), {folder: _unread(count) for folder, count in Counter(left_out.values()).items()}


def _unread(count: int) -> Unread:
    message = "Of a browser's profile, only the history and the bookmarks are read. Scan any other file by itself."
    return Unread("1 other file" if count == 1 else f"{count:,} other files", message)
