"""The links in a command line for cmd or PowerShell, as a shortcut or a batch file holds one. Nothing is run."""

import re
from collections.abc import Iterator

from urlcrack.readers.decoding import as_readable, base64_bytes
from urlcrack.readers.events import Event, Link, Prose, Role, Unread
from urlcrack.text.patterns import lazy_pattern

# Each shell drops its own escape character, and PowerShell joins strings with a plus.
_DISGUISE = lazy_pattern(r"""[\^`]|(['"])\s*+\+\s*+['"]|""|''""")
_SHARE = lazy_pattern(r"""(?<![\w\\:])\\\\[\w.@-]++\\[^\s"'&|;<>,)]*+""")
_BASE64 = lazy_pattern(r"(?<![\w+/])[A-Za-z0-9+/]{16,}+={0,2}")
_PUT_TOGETHER = lazy_pattern(
    r"\b(?:chrw?|strreverse)\(|\[char(?:\[\])?\]|-bxor|-join|%\w++:~|!\w++:~|\{0\}.{0,200}-f|(?:gzip|deflate)stream",
    re.IGNORECASE,
)
# A variable in a scheme or a host, a string that is joined on there, or a download from joined variables.
_VARIABLE_ADDRESS = lazy_pattern(
    r"""://[\w.@:-]{0,253}+(?:\$[\w({]|%\w{1,64}+%|!\w{1,64}+!|["']\s?[+&]\s?[$A-Za-z])|[%!]\w{1,64}+[%!]\w{0,5}://"""
    r"|(?:\b(?:iwr|irm|curl|wget|invoke-(?:web|rest))|\.download).{0,100}?\$\w{1,64}+\s?\+\s?\$",
    re.IGNORECASE,
)


def _decoded(word: str) -> str:
    """PowerShell's encoded commands are in UTF-16."""
    data = base64_bytes(word.rstrip("="))
    return as_readable(data, "utf-16-le" if data[1:2] == b"\0" else "utf-8")


def command_events(command: str, where: str) -> Iterator[Event]:
    command = _DISGUISE.sub("", command)
    # A semicolon ends a command.
    yield Prose(command.replace("';", "' ;").replace(");", ") ;"), where, has_lines=False, role=Role.SCRIPT)
    yield from (Link(share, where, role=Role.SCRIPT) for share in _SHARE.findall(command))
    for word in _BASE64.findall(command):
        if text := _decoded(word):
            yield from command_events(text, where if where.endswith("decoded") else f"{where}, decoded")
    if _PUT_TOGETHER.search(command) or _VARIABLE_ADDRESS.search(command):
        yield Unread(where, "The command builds text as it runs, so its links may be missing.")
