"""Response policy zones: https://datatracker.ietf.org/doc/html/draft-vixie-dnsop-dns-rpz, in RFC 1035's zone files."""

import re

from urlcrack.analysis.lists.entries import Effect, Entry, Scope, entry_of, host_entry
from urlcrack.analysis.lists.formats import plain
from urlcrack.analysis.lists.lines import Line, LineFormat, line_of, not_read

_TTL_AND_CLASS = r"(?:(?:\d[\dsmhdw]*|IN)\s+){0,2}"
_RECORD = re.compile(rf"(\S*)\s+{_TTL_AND_CLASS}(SOA|NS|CNAME|AAAA|A|TXT|MX|DNAME|RRSIG|NSEC|DNSKEY)\s+(\S+).*", re.I)
_QUOTED_OR_COMMENT = re.compile(r'("[^"]*")|;.*|^\s*#.*')
# Search engines publish such names to enforce their filters, and the site still opens.
_SAFE_SEARCH = re.compile(r"(?:force)?safe(?:search)?\.|strict\.|restrict(?:moderate)?\.|familysearch\.")
_OTHER_TRIGGERS = (".rpz-nsdname", ".rpz-nsip", ".rpz-client-ip")


def _range_entry(trigger: str) -> Entry | None:
    """24.0.2.0.192 is 192.0.2.0/24, and 48.zz.1.db8.2001 is 2001:db8:1::/48."""
    length, *parts = trigger.split(".")
    if len(parts) == 4 and "zz" not in parts:
        address = ".".join(reversed(parts))
    else:
        address = re.sub(":?zz:?", "::", ":".join(reversed(parts)))
    entry = entry_of(f"{address}/{length}")
    return entry if entry and entry.networks and entry.is_host else None


class Rpz(LineFormat):
    name = "a response policy zone"
    signature = re.compile(
        rf"\$(?:TTL|ORIGIN)\s|[\w.*@-]*\s+{_TTL_AND_CLASS}(?:(?:SOA|CNAME)\s+[\w.*@]|AAAA\s+[\da-f]*:|A\s+\d+\.\d)",
        re.I,
    )

    def __init__(self, text: str) -> None:
        # Names are absolute here, and end in a dot. The zone's own name is no part of what a record blocks.
        self._origin = self._zone = self._owner = "."
        self._is_in_parentheses = False

    def _absolute(self, name: str) -> str:
        if name == "@":
            return self._origin
        return name if name.endswith(".") else f"{name}.{self._origin.removeprefix('.')}"

    def read(self, line: str) -> Line | None:
        text = _QUOTED_OR_COMMENT.sub(lambda found: '""' if found[1] else "", line).rstrip()
        is_continuation = self._is_in_parentheses
        self._is_in_parentheses = ("(" in text or is_continuation) and ")" not in text
        if is_continuation or not text or text.upper().startswith("$TTL"):
            return None
        if origin := re.fullmatch(r"(?i)\$ORIGIN\s+(\S+)", text):
            self._origin = self._absolute(origin[1].lower())
            self._zone = self._origin if self._zone == "." else self._zone
            return None
        if not (record := _RECORD.fullmatch(text)):
            self._is_in_parentheses = False
            is_plain = all(map(plain.LIKE_AN_ENTRY.search, text.replace(" - ", " ").split()[1:]))
            is_plain = is_plain and not text.startswith("$")
            return plain.read(text) if is_plain else not_read(text.strip(), "is not a record that urlcrack reads")
        owner, kind, value = (each.lower() for each in record.groups())
        self._owner = self._absolute(owner) if owner else self._owner
        if kind == "soa":
            self._zone = self._owner
            self._origin = self._zone if self._origin == "." else self._origin
        if kind not in ("cname", "a", "aaaa") or self._owner == self._zone:
            return None
        end = "." + self._zone.removeprefix(".")
        if not self._owner.endswith(end):
            return not_read(self._owner, "is outside the zone, so it was left out")
        return _read_policy(self._owner.removesuffix(end), value)


def _read_policy(trigger: str, action: str) -> Line:
    if trigger.endswith(_OTHER_TRIGGERS):
        return Line(skipped="a rule on name servers or clients")
    if _SAFE_SEARCH.match(action):
        return Line(skipped="a rule that enforces safe search")
    # A CNAME to the name itself is the older way to write rpz-passthru.
    is_exempt = action.removesuffix(".") in ("rpz-passthru", "rpz-tcp-only", trigger)
    if trigger.endswith(".rpz-ip"):
        entry = _range_entry(trigger.removesuffix(".rpz-ip"))
    else:
        entry = host_entry(trigger.removeprefix("*."), Scope.SUBDOMAINS if trigger.startswith("*.") else Scope.HOST)
    return line_of(entry and entry._replace(effect=Effect.EXEMPTS_FROM_WIDER if is_exempt else Effect.BLOCKS), trigger)
