"""Whether a site is among the Chrome UX Report's top million.

The list is stored as a ribbon filter (Dillinger and Walzer, 2021), which takes little more than nine bits a site. The
table has nine rows of bits. A hash of a site gives a window of the rows, a mask, and a nine-bit fingerprint. The
table is solved so that for each listed site, the masked bits of each row's window add up, modulo 2, to one bit of the
fingerprint. So a listed site always passes, and any other passes by chance once in 512 times.
"""

from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from urlcrack.catalog.hosting import tenancy_at
from urlcrack.catalog.tables import binary_table
from urlcrack.syntax.hosts import Host
from urlcrack.text import limits

FINGERPRINT_BITS = 9
WINDOW_BYTES = 32
_WINDOW_BITS = 8 * WINDOW_BYTES
_WINDOW = (1 << _WINDOW_BITS) - 1
# Multiplying modulo a prime is hash enough here, and importing hashlib would slow down every start.
_PRIME = (1 << 521) - 1
_MULTIPLIER = pow(3, 1000, _PRIME)


class Equation(NamedTuple):
    # In bytes from the start of a row.
    start: int
    mask: int
    fingerprint: int


def equation_of(site: str, row_bytes: int) -> Equation:
    hashed = int.from_bytes(site.encode()) * _MULTIPLIER % _PRIME
    rest, fingerprint = divmod(hashed >> _WINDOW_BITS, 1 << FINGERPRINT_BITS)
    return Equation(rest % (row_bytes - WINDOW_BYTES + 1), hashed & _WINDOW, fingerprint)


class SiteFilter:
    def __init__(self, rows: bytes) -> None:
        self._rows, self._row_bytes = rows, len(rows) // FINGERPRINT_BITS

    def __contains__(self, site: str) -> bool:
        rows = self._rows
        start, mask, fingerprint = equation_of(site, self._row_bytes)
        for at in range(start, len(rows), self._row_bytes):
            if ((int.from_bytes(rows[at : at + WINDOW_BYTES], "little") & mask).bit_count() ^ fingerprint) & 1:
                return False
            fingerprint >>= 1
        return True


class KnownSites(NamedTuple):
    date: date
    size: int
    sites: SiteFilter


@cache
def known_sites() -> KnownSites:
    (day, size), rows = binary_table("known_sites")
    return KnownSites(date.fromisoformat(day), int(size), SiteFilter(rows))


def listed_name(host: Host) -> str | None:
    """The name by which the list would have a host: its registrable domain, or on a shared host the tenant's own."""
    if not host.registrable or not host.tld_exists or len(host.name) > limits.DNS_NAME_LENGTH:
        return None
    tenancy = tenancy_at(host, "")
    return tenancy.publisher if tenancy and tenancy.front else host.site


@lru_cache(maxsize=4096)
def is_known_site(host: Host) -> bool:
    """A fact, never a verdict: shorteners, shared hosts and some bad sites are much visited too."""
    name = listed_name(host)
    return name is not None and name in known_sites().sites
