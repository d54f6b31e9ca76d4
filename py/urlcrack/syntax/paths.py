"""Dot segments, drive letters and file names."""

import re

from urlcrack.text.arguments import value_text
from urlcrack.text.errors import URLError
from urlcrack.text.percent import COMPONENT, escape, unescape

_DOTS = {".": 1, "%2e": 1, "..": 2, ".%2e": 2, "%2e.": 2, "%2e%2e": 2}
_DRIVE = re.compile("[A-Za-z][:|]")
STARTS_WITH_DRIVE = re.compile(r"[A-Za-z][:|](?:[/\\]|\Z)")


def dots_in(segment: str) -> int:
    """1 for `.` and 2 for `..`, however a browser lets them be spelled; else 0."""
    return _DOTS.get(segment.lower(), 0) if len(segment) < 7 else 0


def spell_segment(value: object) -> str:
    """One segment, whatever characters it holds."""
    text = value_text(value)
    if text in (".", ".."):
        raise URLError("dot-segment", f"{text!r} cannot be a segment: however it is encoded, it moves along the path.")
    return escape(text, COMPONENT)


def _is_drive(segment: str) -> bool:
    return _DRIVE.fullmatch(segment) is not None


def remove_dot_segments(
    path: str,
    *,
    escaped: bool = True,
    drives: bool = False,
    removed: list[tuple[str, str | None]] | None = None,
) -> str:
    """Apply `.` and `..` to a path that starts with a slash.

    `escaped` counts `%2e` as a dot, as browsers do; `drives` keeps the drive letter of a file URL.
    `removed` collects each dot segment with the segment that it took away.
    """
    if not drives and "/." not in path and "%2e" not in path and "%2E" not in path:
        return path
    kept: list[str] = []
    dots = 0
    for segment in path.split("/")[1:]:
        dots = dots_in(segment) if escaped or "%" not in segment else 0
        if not dots:
            kept.append(segment[0] + ":" if drives and not kept and _is_drive(segment) else segment)
            continue
        climbs = dots == 2 and kept and not (drives and len(kept) == 1 and _is_drive(kept[0]))
        taken = kept.pop() if climbs else None
        if removed is not None:
            removed.append((segment, taken))
    if dots:
        kept.append("")
    return "/" + "/".join(kept)


def directory_of(path: str, *, drives: bool = False) -> str:
    """The path without its last segment and the slash before it."""
    return path if drives and _is_drive(path[1:]) else path.rpartition("/")[0]


def file_name(path: str) -> tuple[str | None, str | None]:
    """The decoded last segment, and its extension in lower case."""
    last = path.rpartition("/")[2]
    name = "" if dots_in(last) else unescape(last.partition(";")[0])
    stem, _, extension = name.rpartition(".")
    has_extension = stem and extension.isalnum() and len(extension) <= 12
    return name or None, extension.lower() if has_extension else None
