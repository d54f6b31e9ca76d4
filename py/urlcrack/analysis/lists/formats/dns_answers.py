"""What the formats of DNS resolvers share."""

from urlcrack.analysis.lists.lines import Line, not_read
from urlcrack.syntax.hosts import read_host


def is_sinkhole(address: str) -> bool:
    """Whether a name with this address is kept from the internet. A public address is a real site's."""
    host = read_host(f"[{address}]" if ":" in address else address)
    return host is not None and host.address is not None and host.scope != "public"


def redirected(line: str) -> Line:
    return not_read(line, "sends the name to a public address or another name, so it was left out")
