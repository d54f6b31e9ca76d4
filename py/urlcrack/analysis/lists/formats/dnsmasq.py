"""The `address`, `server` and `local` lines of dnsmasq: https://thekelleys.org.uk/dnsmasq/docs/dnsmasq-man.html."""

import re

from urlcrack.analysis.lists.entries import Effect, Entry, Scope, host_entry
from urlcrack.analysis.lists.formats import plain
from urlcrack.analysis.lists.formats.dns_answers import is_sinkhole, redirected
from urlcrack.analysis.lists.lines import Line, LineFormat, joined, line_of
from urlcrack.analysis.lists.patterns import pattern_of

_RULE = re.compile(r"(?:--)?(address|server|local)\s*=\s*/(\S*)/([^/\s]*)")
# A word without a value is a host's name, unless it starts as dnsmasq's switches do.
_OTHER_OPTION = re.compile(
    r"[a-z][a-z0-9-]*\s*=.*|(?:no|log|dhcp|tftp|bind|bogus|enable|quiet|rebind|filter|dnssec|stop-dns)-[a-zA-Z0-9-]+"
    r"|domain-needed|strict-order|expand-hosts|all-servers|local-service|localise-queries|(?:proxy-)?dnssec|filterwin2k"
)


def _entry(name: str, effect: Effect) -> Entry | None:
    if name.startswith("*."):
        return host_entry(name[2:], Scope.SUBDOMAINS, effect)
    if name.startswith("*"):
        end = host_entry(name[1:])
        return end and Entry(name, pattern=pattern_of(f"||*{end.name}^"), effect=effect)
    return host_entry(name.removeprefix("."), effect=effect)


class Dnsmasq(LineFormat):
    name = "dnsmasq's configuration"
    signature = re.compile(r"\s*(?:--)?(?:address|server|local|ipset|nftset)\s*=\s*/")

    def read(self, line: str) -> Line | None:
        text = plain.without_comment(line)
        if not (rule := _RULE.fullmatch(text)):
            return Line(skipped="another setting") if _OTHER_OPTION.fullmatch(text) else plain.read(line)
        option, names, target = rule.groups()
        if option == "address" and target not in ("", "#") and not is_sinkhole(target):
            return redirected(text)
        # With a server to ask, the name is resolved after all.
        is_forwarded = option != "address" and target not in ("", "0.0.0.0", "::")
        effect = Effect.EXEMPTS_FROM_WIDER if is_forwarded else Effect.BLOCKS
        return joined(line_of(_entry(name, effect), name or text) for name in names.split("/"))
