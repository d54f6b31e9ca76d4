"""What kind of place a link names, and who publishes there."""

from typing import NamedTuple

from urlcrack.analysis.message import Message, quoted
from urlcrack.catalog.brands import owner_of
from urlcrack.catalog.hosting import OPERATORS_OWN, PlaceKind, Service, Tenancy, tenancy_at
from urlcrack.catalog.sites import site_at
from urlcrack.catalog.sites.shorteners import SHORTENERS
from urlcrack.catalog.tables import names_in
from urlcrack.catalog.tlds import is_vetted
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.scopes import INTERNAL_SCOPES

_SENTENCES = {
    PlaceKind.SITE_HOST: "A site or app on {service}, where anyone can publish",
    PlaceKind.BUCKET: "A storage bucket on {service}, where anyone can put files",
    PlaceKind.FILE_SHARE: "A file share on {service}, where anyone can put files",
    PlaceKind.FORM: "A form on {service}, where anyone can make one",
    PlaceKind.LINK_PAGE: "A link page on {service}, where anyone can make one",
    PlaceKind.TUNNEL: "A tunnel through {service}, which can lead to anyone's computer",
    PlaceKind.DYNAMIC_DNS: "A dynamic DNS name from {service}, which can lead to anyone's computer",
    PlaceKind.IPFS: "An IPFS gateway at {service}, which serves files that anyone can publish",
    PlaceKind.SHORTENER: "A short link on {service}, which anyone can point anywhere",
    PlaceKind.IP_LOGGER: "An IP logger, {service}, which tells whoever made the link who opened it",
    PlaceKind.ADDRESS: "An IP address, with no name to say who owns it",
    PlaceKind.WELL_KNOWN: "A well-known site, {service}; that does not make this page safe",
}


class Place(NamedTuple):
    kind: PlaceKind
    service: str | None
    tenant: str | None = None

    @property
    def sentence(self) -> Message:
        tenant = t"; the tenant is {quoted(self.tenant)}" if self.tenant else t""
        return Message.of(t"{_SENTENCES[self.kind].format(service=self.service)}{tenant}.")


def tenancy_of(link: Parsed) -> Tenancy | None:
    """By the path that a browser sends, so that `/view/a/../b` is b's."""
    return tenancy_at(link.host, link.url.pathname if link.url else "") if link.host else None


def is_popular(host: Host) -> bool:
    return host.site in names_in("popular_sites")


def is_established(host: Host) -> bool:
    """It is one of the top 10,000 sites, under a TLD that is not open to all, or a brand's or a network's own domain.

    Being a known site is not enough, since those include bad ones.
    """
    return is_popular(host) or is_vetted(host) or owner_of(host) is not None or host.registrable_icann in OPERATORS_OWN


def is_bare_address(host: Host) -> bool:
    return host.address is not None and host.scope not in INTERNAL_SCOPES


def shared_service_of(link: Parsed) -> Tenancy | None:
    """The tenancy, also at the shorteners that the catalog of sites has."""
    tenancy, host = tenancy_of(link), link.host
    if host and site_at(host) is SHORTENERS and link.reference.path.strip("/") and (not tenancy or tenancy.front):
        return Tenancy(Service(host.registrable_icann or host.name, PlaceKind.SHORTENER), host.name)
    return tenancy


def place_of(link: Parsed) -> Place | None:
    host = link.reached_host
    if host is None:
        return None
    if tenancy := shared_service_of(link):
        return Place(tenancy.service.kind, tenancy.service.name, tenancy.tenant)
    if host.address:
        return Place(PlaceKind.ADDRESS, None)
    if owner := owner_of(host):
        return Place(PlaceKind.WELL_KNOWN, owner.name)
    return Place(PlaceKind.WELL_KNOWN, host.site) if is_popular(host) else None


def publisher_of(link: Parsed) -> str:
    """What tells one publisher from another: the registrable domain, or a tenant's own host or host and path."""
    if tenancy := tenancy_of(link):
        return tenancy.publisher
    return link.host.site if link.host else ""
