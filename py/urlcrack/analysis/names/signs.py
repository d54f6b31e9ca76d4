"""The signs of phishing in a host's name, decided once for all the rules that speak of them."""

from functools import lru_cache
from typing import NamedTuple

from urlcrack.analysis.link.places import is_established
from urlcrack.analysis.names.brand_use import BrandUse, brand_use_in, copied_brand, is_throwaway
from urlcrack.analysis.names.chosen import ChosenName, chosen_name
from urlcrack.analysis.names.likeness import Likeness, pieces_of
from urlcrack.analysis.names.mentions import Mention, lures_in, mentions_in
from urlcrack.analysis.names.model import Resemblance, resemblance_of
from urlcrack.catalog.brands import Rarity
from urlcrack.catalog.hosting import Trait
from urlcrack.catalog.known_sites import is_known_site
from urlcrack.catalog.lures import SIGN_IN_WORDS
from urlcrack.catalog.tlds import is_example
from urlcrack.syntax.hosts import Host


class NameSigns(NamedTuple):
    name: ChosenName
    brand_use: BrandUse | None
    resemblance: Resemblance = Resemblance.NONE
    # In a tenant's name on a shared host.
    sign_in_word: str | None = None

    @property
    def misused_brand(self) -> BrandUse | None:
        """A use of a brand that is worth a warning by itself."""
        return self.brand_use if self.brand_use and self.brand_use.is_alarming else None


def _resemblance(name: ChosenName, mentions: list[Mention]) -> Resemblance:
    """The model has learned brands too, but `apple` alone must not condemn an orchard: the rest must show something."""
    resemblance = resemblance_of(name)
    words = [each.word for each in mentions if each.likeness is Likeness.SAME and not each.is_glued]
    # Where phishing is common, that holds only for words that mostly mean something else.
    is_strict = is_throwaway(name) and not name.has(Trait.ACCOUNTS)
    brands = {word.text for word in words if word.rarity is Rarity.FAMOUS or not is_strict}
    if resemblance is Resemblance.NONE or not brands:
        return resemblance
    labels = ("-".join(word for word in label.split("-") if word not in brands) for label in name.text.split("."))
    rest = name._replace(text=".".join(filter(None, labels)))
    return resemblance if rest.text and resemblance_of(rest) is not Resemblance.NONE else Resemblance.NONE


def signs_in(name: ChosenName, is_scored: bool = True) -> NameSigns:
    pieces = pieces_of(name.text)
    lures = lures_in(name.text, pieces)
    mentions = mentions_in(name.text, pieces, lures)
    resemblance = _resemblance(name, mentions) if is_scored else Resemblance.NONE
    sign_in_word = next((lure for lure in lures if lure in SIGN_IN_WORDS), None) if name.service else None
    return NameSigns(name, brand_use_in(name, mentions, lures, resemblance), resemblance, sign_in_word)


# Several rules ask about one host in turn, and a history or a log comes back to the same hosts.
@lru_cache(maxsize=8192)
def signs_of(host: Host | None) -> NameSigns | None:
    """None for a name that shows nothing. A known site is not judged by how its name is worded."""
    if host is None or not (host.tld_exists or is_example(host)) or (name := chosen_name(host)) is None:
        return None
    if not name.service and is_established(host):
        return None
    signs = NameSigns(name, copied_brand(name)) if is_known_site(host) else signs_in(name, not is_example(host))
    return None if signs == NameSigns(name, None) else signs
