"""Shortcuts that are lists of settings: to a page or file, to a remote desktop, and Windows's themes."""

import re
from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Link, Prose, Role
from urlcrack.readers.format import Format
from urlcrack.text.patterns import lazy_pattern

_START = lazy_pattern(
    r"(?:\[(?:DEFAULT|DOC[^\]\n]*+|\{[0-9A-F-]{36}\})\][^\[]*+){0,20}+\[(?:InternetShortcut|Desktop Entry|WFClient\])"
    r"|(?:[a-z][\w ]*+:[sib]:[^\r\n]*+\s*+)*?full address:s:",
    re.IGNORECASE,
)
# setting = name "=" value / name ":" type ":" value. The second is Remote Desktop's.
_SETTING = lazy_pattern(r"\s*+(?:([\w\[\]$-]++)\s*+=|([\w ]++):[sS]:)(.*)")
_ADDRESSES = frozenset({"url", "url[$e]", "baseurl", "origurl"})
# Windows fetches these as soon as it shows the file.
_PATHS = {"iconfile": Role.LOAD, "icon": Role.LOAD, "workingdirectory": Role.SCRIPT}
_COMMANDS = frozenset({"exec", "alternate shell", "remoteapplicationprogram", "remoteapplicationcmdline"})
# These name a server without a scheme, so each gets that of its program.
_SERVERS = {
    **dict.fromkeys(("full address", "alternate full address", "gatewayhostname", "kdcproxyname"), "rdp"),
    **dict.fromkeys(("address", "sslproxyhost", "httpbrowseraddress"), "ica"),
    "host": "vnc",
}
# Citrix writes a ticket after a semicolon, and a star for any host.
_SERVER = lazy_pattern(r"[^\s;*]++")
_SHARE = lazy_pattern(r"@?(\\\\[^\\?.].*)")


def _setting_event(key: str, value: str, where: str) -> Event:
    if value and (key in _ADDRESSES or (key in _PATHS and (value.startswith(("\\\\", "//")) or "://" in value))):
        return Link(value, where, role=_PATHS.get(key, Role.CLICK))
    if key in _SERVERS and (server := _SERVER.match(value)):
        return Link(server[0] if "://" in server[0] else f"{_SERVERS[key]}://{server[0]}", where)
    if share := _SHARE.match(value):
        # Windows signs in to a share to fetch a wallpaper, a program or anything else.
        return Link(share[1], where, role=Role.SCRIPT)
    return Prose(value, where, has_lines=False, role=Role.SCRIPT if key in _COMMANDS else Role.TEXT)


def read(text: str, context: ReadContext) -> Iterator[Event]:
    section = ""
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        section = line.strip().lower() if line.lstrip().startswith("[") else section
        setting = _SETTING.match(line)
        if setting is None:
            yield Prose(line, line=number)
            continue
        name, value = (setting[1] or setting[2]).strip(), setting[3].strip().strip('"')
        if section.endswith(".w]"):
            # This section repeats the settings in UTF-7.
            value = value.encode("ascii", "replace").decode("utf-7", "replace")
        yield _setting_event(name.lower(), value, f"line {number}, {name}")


FORMAT = Format(
    "shortcut",
    read,
    ("url", "website", "scf", "desktop", "rdp", "ica", "vnc", "theme"),
    ("application/x-rdp", "application/x-ica"),
    looks_like=lambda start: bool(_START.match(start)),
    rank=1,
)
