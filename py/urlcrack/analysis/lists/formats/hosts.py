"""Hosts files, where an address that leads nowhere blocks a name. A line covers no subdomains: see hosts(5)."""

import re

from urlcrack.analysis.lists.entries import Scope, host_entry
from urlcrack.analysis.lists.formats import plain
from urlcrack.analysis.lists.lines import Line, LineFormat, joined, line_of, not_read
from urlcrack.editing.fang import refang
from urlcrack.syntax.hosts_in_text import IPV4

_SINKHOLE = r"(?:0\.0\.0\.0|0|127\.0\.[01]\.1|255\.255\.255\.255|::[01]?|f[ef][08][02]::[0-3]?(?:%\w+)?)"
# The names that every hosts file starts with, which block nothing.
_OWN_NAME = re.compile(r"localhost[46]?(?:\.localdomain[46]?)?|local|broadcasthost|0\.0\.0\.0|ip6-[a-z]+")
_REAL_ADDRESS = re.compile(rf"(?:{IPV4}|[0-9a-f]*:[0-9a-f:]+)\s+[\w-]+\.[\w.-]*[a-z]", re.IGNORECASE)


class Hosts(LineFormat):
    name = "a hosts file"
    # 127.0.0.1 before another address starts a range or a row of addresses.
    signature = re.compile(rf"\s*(?:0\.0\.0\.0\s+(?!{IPV4}\s*$)|{_SINKHOLE}\s+(?!{IPV4}|to\s))\w")

    def read(self, line: str) -> Line | None:
        address, *names = refang(plain.without_comment(line).partition("#")[0]).split() or [""]
        if names and re.fullmatch(_SINKHOLE, address):
            listed = (name for name in names if not _OWN_NAME.fullmatch(name))
            return joined(map(_read_name, listed))
        if _REAL_ADDRESS.match(line.strip()):
            return not_read(line.strip(), "gives the name a real address, so it was left out")
        return plain.read(line)


def _read_name(name: str) -> Line:
    # Some blockers take *.name in a hosts file.
    scope = Scope.DOMAIN if name.startswith("*.") else Scope.HOST
    return line_of(host_entry(name.removeprefix("*."), scope), name)
