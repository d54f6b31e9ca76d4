"""The links in a command line for cmd or PowerShell, as a shortcut holds one. Nothing is run."""

import re
from collections.abc import Iterator

from urlcrack.readers.events import Event, Link, Prose, Unread
from urlcrack.syntax.packing import from_base64

# Each shell drops its own escape character, and PowerShell joins strings with a plus.
_DISGUISE = re.compile(r"""[\^`]|(['"])\s*+\+\s*+['"]|""|''""")
_SHARE = re.compile(r"""(?<![\w\\:])\\\\[\w.@-]++\\[^\s"'&|;<>,)]*+""")
_BASE64 = re.compile(r"(?<![\w+/])[A-Za-z0-9+/]{16,}+={0,2}")
_PUT_TOGETHER = re.compile(
    r"\[char(?:\[\])?\]|-bxor|-join|%\w++:~|!\w++:~|\{0\}.{0,200}-f|(?:gzip|deflate)stream", re.IGNORECASE
)


def _decoded(word: str) -> str:
    """PowerShell's encoded commands are in UTF-16."""
    data = from_base64(word) if len(word.rstrip("=")) % 4 != 1 else b""
    text = data.decode("utf-16-le" if data[1:2] == b"\0" else "utf-8", "replace")
    return text if "\ufffd" not in text and "".join(text.split()).isprintable() else ""


def command_events(command: str, where: str) -> Iterator[Event]:
    command = _DISGUISE.sub("", command)
    # A semicolon ends a command.
    yield Prose(command.replace("';", "' ;").replace(");", ") ;"), where, has_lines=False)
    yield from (Link(share, where) for share in _SHARE.findall(command))
    for word in _BASE64.findall(command):
        if text := _decoded(word):
            yield from command_events(text, where if where.endswith("decoded") else f"{where}, decoded")
    if _PUT_TOGETHER.search(command):
        yield Unread(where, "The command puts text together as it runs, so its links may be missing.")
