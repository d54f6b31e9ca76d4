"""Unbound's `local-zone` and `local-data`: https://unbound.docs.nlnetlabs.nl/en/latest/manpages/unbound.conf.html."""

import re

from urlcrack.analysis.lists.entries import Effect, Scope, host_entry
from urlcrack.analysis.lists.formats import plain
from urlcrack.analysis.lists.formats.dns_answers import is_sinkhole, redirected
from urlcrack.analysis.lists.lines import Line, LineFormat, line_of, not_read

_ZONE = re.compile(r"""(?:server:\s*)?local-zone:\s*["']?([^\s"']+)["']?\s+["']?(\w+)["']?""")
_DATA = re.compile(
    r"""local-data:[ \t]*["']([^\s"']+?)\.?[ \t]+(?:(?:\d\w*|(?i:IN))[ \t]+){0,2}(\w+)[ \t]+([^\n]*)["']"""
)
_OTHER_OPTION = re.compile(r"[a-z][a-z0-9-]*:(?:\s.*)?")
_BLOCKING = (
    *("deny", "refuse", "static", "redirect", "inform_deny", "inform_redirect"),
    *("always_deny", "always_refuse", "always_nxdomain", "always_nodata", "always_null"),
)
_RESOLVING = ("transparent", "typetransparent", "always_transparent", "inform", "nodefault")
_EFFECTS = dict.fromkeys(_BLOCKING, Effect.BLOCKS) | dict.fromkeys(_RESOLVING, Effect.EXEMPTS_FROM_WIDER)
_ADDRESS_RECORDS = ("A", "AAAA", "CNAME")


class Unbound(LineFormat):
    name = "Unbound's configuration"
    signature = re.compile(r"\s*(?:local-zone:|local-data:|server:)")

    def __init__(self, text: str) -> None:
        # What a redirect zone does depends on its data.
        records = _DATA.findall(text) if "redirect" in text else ()
        self._redirected = {
            name.lower() for name, kind, value in records if kind.upper() in _ADDRESS_RECORDS and not is_sinkhole(value)
        }
        self.has_cross_references = bool(self._redirected)

    def read(self, line: str) -> Line | None:
        text = plain.without_comment(line)
        if zone := _ZONE.fullmatch(text):
            name, kind = zone.groups()
            if kind.endswith("redirect") and name.lower().removesuffix(".") in self._redirected:
                return redirected(text)
            if kind not in _EFFECTS:
                return not_read(text, "has a type that urlcrack does not know, so it was left out")
            return line_of(host_entry(name, effect=_EFFECTS[kind]), name)
        if (data := _DATA.fullmatch(text)) and data[2].upper() in _ADDRESS_RECORDS:
            entry = host_entry(data[1], Scope.HOST, Effect.BLOCKS)
            return line_of(entry, data[1]) if is_sinkhole(data[3]) else redirected(text)
        if text == "server:":
            return None
        if text.startswith(("local-zone:", "local-data:")) and not data:
            return not_read(text, "is not a whole local-zone or local-data line")
        return Line(skipped="another setting") if _OTHER_OPTION.fullmatch(text) else plain.read(line)
