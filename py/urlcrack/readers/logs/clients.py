"""Who asked, by a record of a log."""

import re
from functools import lru_cache

from urlcrack.readers.visits import VIA
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.scopes import INTERNAL_SCOPES

_WITH_PORT = re.compile(r"\[([0-9a-fA-F:.]++)\](?::[0-9]{1,5})?|([\w.-]++):[0-9]{1,5}").fullmatch
_LONGEST_HEADER = 1000


def without_port(address: str) -> str:
    found = _WITH_PORT(address) if ":" in address else None
    return found[1] or found[2] if found else address


@lru_cache(maxsize=4096)
def _is_internal(address: str) -> bool | None:
    """None for what is no address."""
    host = read_host(f"[{address}]" if ":" in address else address)
    return host.scope in INTERNAL_SCOPES if host and host.address and not address.isdecimal() else None


def forwarded_client(peer: str | None, header: str) -> str | None:
    """With the X-Forwarded-For header, if the peer may be the site's own proxy.

    Each proxy adds its peer on the right, and a client can write anything on the left. So the last public address
    counts. The peer is kept, since it may have made the header up.
    """
    if peer and not _is_internal(peer):
        return peer
    # IIS writes a space as a plus sign.
    written = (without_port(each.strip(" +")) for each in header[-_LONGEST_HEADER:].split(","))
    chain = [address for address in written if address and _is_internal(address) is not None]
    client = next((address for address in reversed(chain) if not _is_internal(address)), chain[0] if chain else peer)
    return f"{client}{VIA}{peer}" if peer and client != peer else client
