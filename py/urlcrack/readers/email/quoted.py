"""An email that another holds as plain text, headers and all, as the bounces of Exim and qmail do."""

import re

# A paragraph that starts with what only a server adds.
_SERVER_HEADERS = re.compile(r"\n\n((?i:Return-Path|Received|Delivered-To): (?:[^\n]++\n)++)")
_MIME_HEADER = re.compile(r"^(?:MIME-Version|Content-Type):", re.IGNORECASE | re.MULTILINE)


def start_of_quoted_email(text: str) -> int | None:
    """None unless there is just one, since only then does it run to the end of the text."""
    starts = [found.start(1) for found in _SERVER_HEADERS.finditer(text) if _MIME_HEADER.search(found[1])]
    return starts[0] if len(starts) == 1 else None
