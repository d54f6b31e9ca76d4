"""Values that come with a type, as threat feeds give them: `domain`, `ip:port`, `sha256`, `filename`."""

from functools import lru_cache
from unicodedata import normalize

from urlcrack.analysis.lists.entries import Scope
from urlcrack.analysis.lists.formats.plain import read_value
from urlcrack.analysis.lists.lines import Line, joined
from urlcrack.text.identifiers import words_of

NETWORK_WORDS = frozenset(
    {"domain", "domains", "subdomain", "host", "hosts", "hostname", "hostnames", "fqdn", "url", "urls", "uri"}
    | {"ip", "ips", "ipv", "ipaddress", "addr", "address", "addresses", "cidr", "cidrs", "netblock", "subnet"}
)
_OTHER_WORDS = frozenset(
    {"sha", "md", "hash", "file", "filename", "email", "mail", "whois", "mac", "bitcoin", "monero", "wallet"}
)
OTHER_TYPE = Line(skipped="an indicator that is no host or URL")


def is_type(text: str) -> bool:
    words = words_of(text)
    return (
        0 < len(words) <= 3
        and "." not in text
        and not (NETWORK_WORDS.isdisjoint(words) and _OTHER_WORDS.isdisjoint(words))
    )


@lru_cache
def is_network_type(kind: str) -> bool:
    words = words_of(normalize("NFKC", kind))
    return not NETWORK_WORDS.isdisjoint(words) and _OTHER_WORDS.isdisjoint(words)


def read_typed(kind: str, value: str) -> Line:
    if not is_network_type(kind):
        return OTHER_TYPE
    # MISP joins two values with a bar, as in domain|ip and hostname|port.
    values = [value.strip()]
    if kind.endswith("|port"):
        host, _, port = value.rpartition("|")
        values = [f"[{host}]:{port}" if ":" in host else f"{host}:{port}"]
    elif "|" in kind:
        values = value.split("|")
    line = joined(map(read_value, values))
    # A host name is one machine's, where a domain has all that is under it.
    is_exact = kind.lower().startswith("hostname")
    return line._replace(entries=[each._replace(scope=Scope.HOST) for each in line.entries]) if is_exact else line
