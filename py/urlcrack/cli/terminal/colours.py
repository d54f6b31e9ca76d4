"""Colour, where the output is a terminal that wants it."""

import os
import sys

_STYLES = {"bold": "1", "dim": "2", "danger": "1;31", "warning": "1;33", "note": "2"} | {
    "scheme": "35",
    "user": "31",
    "password": "31",
    "host": "1;34",
    "port": "36",
    "path": "32",
    "query": "33",
    "fragment": "95",
}


def paint(text: str, style: str | None) -> str:
    if (
        style is None
        or not text
        or os.environ.get("NO_COLOR")
        or os.environ.get("TERM") == "dumb"
        or not sys.stdout.isatty()
    ):
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"
