"""Which hosts are not on the public internet, as far as their spelling tells."""

import re
from collections.abc import Iterator

from urlcrack.analysis.lists.entries import Entry
from urlcrack.catalog import local_names
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.scopes import INTERNAL_SCOPES, scope_of
from urlcrack.syntax.suffixes import tld_exists

# name = label *( "." label ), within the lengths that DNS has room for
_DNS_NAME = re.compile(r"(?!.{254})[^.]{1,63}+(?:\.[^.]{1,63}+)*+")
# Four numbers in a row, also where they overlap, as in 1.10.0.0.1.
_FOUR_NUMBERS = re.compile(r"(?<![0-9])(?=([0-9]{1,3})([.-])([0-9]{1,3})\2([0-9]{1,3})\2([0-9]{1,3})(?![0-9]))")
# An address in hexadecimal or as one number, or an IPv6 address with hyphens.
_OTHER_NOTATION = re.compile(r"[0-9a-f]{8}|--|(?:[0-9a-f]{1,4}-){7}")


def _spelled_addresses(name: str) -> Iterator[Host]:
    for numbers in _FOUR_NUMBERS.finditer(name):
        if address := read_host(".".join(str(int(number)) for number in numbers.group(1, 3, 4, 5))):
            yield address


def _why_name_is_local(host: Host) -> str | None:
    labels = host.name.split(".")
    domains = {".".join(labels[start:]) for start in range(len(labels))}
    if host.scope or domains & local_names.LOOPBACK_DOMAINS or (host.subdomain and labels[0] == "localhost"):
        return "is a name for the machine itself"
    # No network uses .example, and programs' tests and docs need a name that passes.
    is_public_tld = host.tld == "example" or (tld_exists(host.tld) and host.tld not in local_names.SPECIAL_TLDS)
    if len(labels) == 1 or not is_public_tld or domains & local_names.PRIVATE_DOMAINS:
        return "is not a name on the public internet"
    if domains & local_names.REBINDING_DOMAINS:
        return "belongs to a service that changes its address between look-ups"
    spelled = [] if domains & local_names.REVERSE_NAME_DOMAINS else list(_spelled_addresses(host.name))
    if inner := next((address for address in spelled if address.scope in INTERNAL_SCOPES), None):
        return f"spells the address {inner.ascii} ({inner.scope})"
    # Some of these services also answer for their own name, or one without an address, with a loopback address.
    if domains & local_names.WILDCARD_DNS_DOMAINS and (
        {address.scope for address in spelled} != {"public"} or _OTHER_NOTATION.search(host.name)
    ):
        return "can stand for any address, and does not plainly spell a public one"
    return None


def why_not_public(host: Host) -> str | None:
    """Words to follow "which"; None if nothing in the host's spelling says so."""
    if host.address:
        return None if host.scope == "public" else f"is not a public address ({host.scope})"
    return _why_name_is_local(host) if _DNS_NAME.fullmatch(host.name) else "is not a name that DNS can hold"


def is_meant_for(host: Host, entry: Entry) -> bool:
    """Whether an entry that covers a private host was written for such hosts, unlike `example.com` or `0.0.0.0/0`."""
    if entry.networks:
        return scope_of(entry.networks[0][0]) == scope_of(entry.networks[-1][-1]) == host.scope
    any_subdomain = read_host(f"any.{entry.name}") if entry.name else None
    return entry.name == host.name or bool(any_subdomain and why_not_public(any_subdomain))
