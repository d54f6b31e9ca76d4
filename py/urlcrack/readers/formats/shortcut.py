"""Shortcuts that are lists of settings: Windows's .url, .website and .scf, and Linux's .desktop."""

import re
from collections.abc import Iterator

from urlcrack.readers.events import Event, Link, Prose
from urlcrack.readers.record import Format

_START = re.compile(
    r"(?:\[(?:DEFAULT|DOC[^\]\n]*+|\{[0-9A-F-]{36}\})\][^\[]*+){0,20}+\[(?:InternetShortcut|Desktop Entry)",
    re.IGNORECASE,
)
_SETTING = re.compile(r"\s*+([\w\[\]$-]++)\s*+=(.*)")
_ADDRESSES = frozenset({"url", "url[$e]", "baseurl", "origurl"})
# Windows fetches these as soon as it shows the file.
_PATHS = frozenset({"iconfile", "workingdirectory", "icon"})


def read(text: str) -> Iterator[Event]:
    section = ""
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        section = line.strip().lower() if line.lstrip().startswith("[") else section
        setting = _SETTING.match(line)
        if setting is None:
            yield Prose(line, line=number)
            continue
        key, value, where = setting[1].lower(), setting[2].strip().strip('"'), f"line {number}, {setting[1]}"
        if section.endswith(".w]"):
            # This section repeats the settings in UTF-7.
            value = value.encode("ascii", "replace").decode("utf-7", "replace")
        is_remote_path = key in _PATHS and (value.startswith(("\\\\", "//")) or "://" in value)
        yield (
            Link(value, where)
            if value and (key in _ADDRESSES or is_remote_path)
            else Prose(value, where, has_lines=False)
        )


FORMAT = Format(
    "shortcut", read, ("url", "website", "scf", "desktop"), looks_like=lambda start: bool(_START.match(start)), rank=1
)
