"""Where an IP address leads, by IANA's special-purpose registries.

The table is our own because `ipaddress.is_private` lumps these together and changes between releases.
"""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from urlcrack.text.errors import URLError

Address = IPv4Address | IPv6Address

_RANGES = {
    "unspecified": "0.0.0.0/8 ::/128",
    "loopback": "127.0.0.0/8 ::1/128",
    # The last is not in the registries: on Azure, it is the host of each virtual machine.
    "private": "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7 fec0::/10 64:ff9b:1::/48 168.63.129.16/32",
    "shared": "100.64.0.0/10",
    "link-local": "169.254.0.0/16 fe80::/10",
    "documentation": "192.0.2.0/24 198.51.100.0/24 203.0.113.0/24 2001:db8::/32 3fff::/20",
    "multicast": "224.0.0.0/4 ff00::/8",
    "broadcast": "255.255.255.255/32",
    "reserved": "192.0.0.0/24 192.88.99.0/24 198.18.0.0/15 240.0.0.0/4 2001::/23 ::/3 4000::/2 8000::/1",
}
_NETWORKS = [(ip_network(block), scope) for scope, blocks in _RANGES.items() for block in blocks.split()]
INTERNAL_SCOPES = frozenset({"unspecified", "loopback", "private", "shared", "link-local"})
# IPv4-mapped, IPv4-translated, NAT64 and IPv4-compatible addresses end in an IPv4 address.
_CARRIERS = [ip_network(block) for block in ("::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96", "::/96")]


def embedded_ipv4(address: Address) -> IPv4Address | None:
    if isinstance(address, IPv4Address) or int(address) <= 1:
        return None
    if any(address in carrier for carrier in _CARRIERS):
        return IPv4Address(int(address) & 0xFFFFFFFF)
    return address.sixtofour


def scope_of(address: Address) -> str:
    address = embedded_ipv4(address) or address
    return next((scope for network, scope in _NETWORKS if address in network), "public")


def is_public_address(address: str | Address) -> bool:
    """Whether an address, as a resolver gives it, is on the public internet. Raises URLError for any other text."""
    if not isinstance(address, str | Address):
        raise TypeError(f"Expected an IP address or its text, not {type(address).__name__}.")
    try:
        return scope_of(ip_address(address)) == "public"
    except ValueError as error:
        message = "This is not an IP address in its usual spelling. For a name, test each address that it resolves to."
        raise URLError("invalid-address", message) from error
