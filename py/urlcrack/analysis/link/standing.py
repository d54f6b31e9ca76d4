"""Whether a link's site is among the known ones, which is the best stand-in offline for how established it is."""

from datetime import date
from typing import Any, NamedTuple

from urlcrack.analysis.link.places import shared_service_of
from urlcrack.catalog.known_sites import is_known_site, known_sites, listed_name
from urlcrack.syntax.parsed import Parsed


class KnownSite(NamedTuple):
    known: bool
    list_date: date
    # The page is someone's on a shared host, whose own standing does not count.
    is_tenant: bool = False

    @property
    def sentence(self) -> str:
        sites = f"the {round(known_sites().size, -3):,} known sites (the most visited, as of {self.list_date})"
        if self.known:
            return f"Among {sites}; that is no proof of honesty."
        if self.is_tenant:
            return f"Not among {sites}; a tenant does not count as the service that hosts it."
        return f"Not among {sites}. Most small sites are not."

    def to_dict(self) -> dict[str, Any]:
        return {"known": self.known, "list_date": self.list_date.isoformat()}


def known_site_of(link: Parsed) -> KnownSite | None:
    """None where the link names no public domain."""
    host = link.reached_host
    tenancy = shared_service_of(link) if host else None
    if host is None or not (tenancy or listed_name(host)):
        return None
    # The list has hosts, so it cannot have a tenant that only the path names.
    is_listable = tenancy is None or bool(tenancy.front)
    return KnownSite(is_listable and is_known_site(host), known_sites().date, tenancy is not None)
