"""Much-imitated brands: the words that name them and the domains that are their own. The facts are in brands.txt."""

from functools import cache
from typing import NamedTuple

from urlcrack.catalog.tables import sections_of
from urlcrack.catalog.tlds import is_market
from urlcrack.syntax.hosts import Host
from urlcrack.text.vocabulary import Vocabulary


class Sector(Vocabulary):
    OFFICE = "mail and office"
    SOCIAL = "social and media"
    GAMES = "games"
    SHOPS = "shops and travel"
    TELECOMS = "telecoms"
    BANKS = "banks and payments"
    WALLETS = "wallets and exchanges"
    PARCELS = "parcels"
    STATES = "tax offices and states"

    @property
    def has_fans(self) -> bool:
        """Honest strangers name their guides, tools and shops after it."""
        return self not in (Sector.BANKS, Sector.WALLETS, Sector.PARCELS, Sector.STATES)


class Rarity(Vocabulary):
    """How surely a word means the brand."""

    COINED = "coined"
    # It has other meanings, but mostly means the brand.
    PROPER = "proper"
    # An everyday word, whose misspellings still mean the brand.
    FAMOUS = "famous"
    EVERYDAY = "everyday"


class Brand(NamedTuple):
    name: str
    sector: Sector
    domains: tuple[str, ...]

    @property
    def home(self) -> str:
        return self.domains[0]

    def domain_named(self, word: str) -> str:
        """Of its domains, the one that a copy of this word passes for."""
        named = (each for each in self.domains if each.partition(".")[0].replace("-", "") == word)
        return next((each for each in named if not each.endswith("*")), self.home)


class BrandWord(NamedTuple):
    text: str
    brand: Brand
    rarity: Rarity
    counts_only_in_disguise: bool = False


_MARKS = {"?": Rarity.EVERYDAY, "!": Rarity.EVERYDAY, "~": Rarity.FAMOUS, "+": Rarity.PROPER}


@cache
def brand_words() -> dict[str, BrandWord]:
    words, coined = {}, Rarity.COINED
    for heading, rows in sections_of("brands/brands.txt").items():
        sector = Sector(heading)
        for name, marked, domains in rows:
            brand = Brand(name.strip(), sector, tuple(domains.split()))
            for word in marked.split() or [brand.home.partition(".")[0].replace("-", "")]:
                text = word.rstrip("?!~+")
                words[text] = BrandWord(text, brand, _MARKS.get(word[-1], coined), word[-1] == "!")
    return words


@cache
def _owners() -> dict[str, Brand]:
    return {domain: word.brand for word in brand_words().values() for domain in word.brand.domains}


def owner_of(host: Host) -> Brand | None:
    """The brand that holds the domain. On a shared host, that is the service's operator."""
    owners, domain = _owners(), host.registrable_icann or host.name
    label, _, suffix = domain.partition(".")
    if owner := owners.get(domain):
        return owner
    if len(suffix.rpartition(".")[2]) != 2:
        return None
    owner = owners.get(label + ".*")
    return owner if owner and is_market(suffix) else owners.get(label + ".**")
