"""The part of a host's name that its publisher chose."""

from typing import NamedTuple

from urlcrack.catalog.hosting import Service, Trait, may_be_shared, tenancy_at
from urlcrack.syntax.confusables import ascii_lookalike
from urlcrack.syntax.hosts import Host
from urlcrack.text import limits


class ChosenName(NamedTuple):
    # In ASCII as far as it passes for that: `login.paypal-help` for www.login.pаypal-help.co.uk.
    text: str
    # What follows it: a public suffix, or a service's own name.
    suffix: str
    service: Service | None

    @property
    def label(self) -> str:
        """The registered label, or the tenant's."""
        return self.text.rpartition(".")[2]

    def has(self, trait: Trait) -> bool:
        return self.service is not None and trait in self.service.traits


def chosen_name(host: Host) -> ChosenName | None:
    name = host.name
    if not host.registrable or len(name) > limits.DNS_NAME_LENGTH:
        return None
    if may_be_shared(host) and (tenancy := tenancy_at(host, "")) and tenancy.front:
        front, suffix, service = tenancy.front, name[len(tenancy.front) + 1 :], tenancy.service
    else:
        front, suffix, service = name[: -len(host.suffix or "") - 1], host.suffix or "", None
    if "xn--" in front:
        front = ascii_lookalike(".".join(host.unicode.split(".")[: front.count(".") + 1]), loosely=True).lower()
    return ChosenName(front.removeprefix("www."), suffix, service)
