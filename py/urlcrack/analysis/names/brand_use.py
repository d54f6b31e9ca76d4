"""Which brand a host's name uses, and whether that is worth a warning.

How much it takes depends on how surely the word means the brand, and on whether honest sites use it: nobody runs a fan
site of a bank, but many are about Instagram.
"""

from enum import IntEnum
from typing import NamedTuple

from urlcrack.analysis.names.chosen import ChosenName
from urlcrack.analysis.names.likeness import Likeness
from urlcrack.analysis.names.mentions import Mention, copies_of, words_in
from urlcrack.analysis.names.model import Resemblance
from urlcrack.catalog.brands import Rarity
from urlcrack.catalog.hosting import Trait
from urlcrack.catalog.lures import COMMON_SUBDOMAINS, SELF_HOSTED, SIGN_IN_WORDS
from urlcrack.catalog.tlds import LARGE_MARKETS, is_abused, is_market

# A name this long does not turn up inside another, or one letter off, by chance.
_UNMISTAKABLE_LENGTH = 8


class Concern(IntEnum):
    NONE = 0
    NOTE = 1
    WARNING = 2


class BrandUse(NamedTuple):
    mention: Mention
    # The registered label, or the tenant's, is the brand and nothing else.
    is_whole: bool
    concern: Concern
    lure: str | None = None
    # A sign-in path makes it a warning, whatever the name alone is worth.
    counts_with_sign_in: bool = False

    @property
    def is_alarming(self) -> bool:
        return self.concern is Concern.WARNING


def _warning_if(condition: object, otherwise: Concern = Concern.NONE) -> Concern:
    return Concern.WARNING if condition else otherwise


def is_throwaway(name: ChosenName) -> bool:
    """It is on a shared host or under a TLD that phishing favours."""
    return not name.has(Trait.SETTLED) if name.service else is_abused(name.suffix)


def _as_whole_label(mention: Mention, name: ChosenName, lure: str | None) -> Concern:
    rarity, likeness = mention.word.rarity, mention.likeness
    if likeness is Likeness.SAME and (name.has(Trait.SETTLED) or name.has(Trait.ACCOUNTS)):
        return Concern.NOTE if rarity is Rarity.COINED else Concern.NONE
    if rarity is Rarity.EVERYDAY:
        is_typo_on_shared_host = likeness is not Likeness.SAME and name.service and is_throwaway(name)
        return _warning_if(likeness is Likeness.DISGUISE or is_typo_on_shared_host)
    if likeness is not Likeness.SAME or name.service:
        # Under a country's TLD, a short name that is one letter off is mostly a local company.
        is_short_typo = likeness is Likeness.TYPO and len(mention.word.text) < _UNMISTAKABLE_LENGTH
        is_national = not name.service and is_market(name.suffix) and name.suffix != "com" and not is_throwaway(name)
        return _warning_if(lure or not (is_short_typo and is_national), Concern.NOTE)
    if rarity is not Rarity.COINED:
        is_odd = is_abused(name.suffix) or (name.suffix.startswith(("com.", "co.")) and not is_market(name.suffix))
        return _warning_if(is_odd or lure)
    is_likely_own = name.suffix.rpartition(".")[2] in LARGE_MARKETS and mention.written == name.label
    return _warning_if(not is_likely_own, Concern.NOTE)


def _is_clear(mention: Mention) -> bool:
    """It is the brand's word as it is spelled, and not by chance, as `tmobile` is in `ticketmobile`."""
    return mention.likeness is Likeness.SAME and (not mention.is_glued or len(mention.written) >= _UNMISTAKABLE_LENGTH)


def _among_words(mention: Mention, name: ChosenName, lure: str | None, resemblance: Resemblance) -> Concern:
    word, likeness, is_risky_place = mention.word, mention.likeness, is_throwaway(name)
    is_exact = likeness is Likeness.SAME
    if likeness is Likeness.DISGUISE and (word.rarity is not Rarity.EVERYDAY or not mention.written.isalpha()):
        # Servers have names such as `db5` and `up5`.
        is_by_chance = len(word.text) <= 3 and word.rarity is Rarity.EVERYDAY
        return _warning_if(not is_by_chance or (lure and lure in _label_with(mention, name)))
    is_proper = word.rarity is Rarity.PROPER and is_risky_place
    if word.rarity is Rarity.COINED or is_proper or (word.rarity is not Rarity.EVERYDAY and not is_exact):
        subdomains = () if name.service else name.text.split(".")[:-1]
        is_subdomain = word.text in subdomains and word.text not in COMMON_SUBDOMAINS
        stands_out = _is_clear(mention) and (is_subdomain or not word.brand.sector.has_fans)
        is_long_typo = not is_exact and len(word.text) >= _UNMISTAKABLE_LENGTH
        concern = Concern.NOTE if is_exact else Concern.NONE
        return _warning_if(lure or is_risky_place or stands_out or is_long_typo, concern)
    if resemblance is Resemblance.STRONG and is_risky_place and _is_clear(mention) and len(word.text) > 3:
        return Concern.WARNING
    # An everyday word needs a lure in its own label, since honest sites have `login.` and `support.` in front.
    is_telling = lure in SIGN_IN_WORDS or (word.rarity is not Rarity.EVERYDAY and not mention.is_glued)
    return _warning_if(lure and (is_risky_place or (is_exact and is_telling and lure in _label_with(mention, name))))


def _label_with(mention: Mention, name: ChosenName) -> str:
    return next((each for each in name.text.split(".") if mention.written in each.replace("-", "")), "")


def _lure_beside(mention: Mention, name: ChosenName, lures: list[str]) -> str | None:
    others = [lure for lure in lures if lure not in mention.written]
    # A word inside another may be there by chance, so a lure in another label is no evidence.
    if mention.is_glued and not is_throwaway(name):
        others = [lure for lure in others if lure in _label_with(mention, name)]
    return max(others, key=SIGN_IN_WORDS.__contains__, default=None)


def _counts_with_sign_in(mention: Mention, name: ChosenName, resemblance: Resemblance) -> bool:
    """For a brand among other words. An orchard's shop has a sign-in page too, but not at `apple.`."""
    if name.has(Trait.ACCOUNTS) or mention.word.text in SELF_HOSTED:
        return False
    if not _is_clear(mention):
        return mention.word.rarity is not Rarity.EVERYDAY and not mention.is_glued
    is_subdomain = mention.written in "".join(words_in(name.text.rpartition(".")[0]))
    return is_subdomain or mention.word.rarity in (Rarity.COINED, Rarity.PROPER) or resemblance is not Resemblance.NONE


def brand_use_in(
    name: ChosenName, mentions: list[Mention], lures: list[str], resemblance: Resemblance
) -> BrandUse | None:
    uses = []
    for mention in mentions:
        lure = _lure_beside(mention, name, lures)
        if mention.written == name.label.replace("-", ""):
            uses.append(BrandUse(mention, True, _as_whole_label(mention, name, lure)))
        else:
            concern = _among_words(mention, name, lure, resemblance)
            uses.append(BrandUse(mention, False, concern, lure, _counts_with_sign_in(mention, name, resemblance)))
    return max(
        (use for use in uses if use.concern or use.counts_with_sign_in),
        key=lambda use: (use.concern, use.is_whole, len(use.mention.word.text)),
        default=None,
    )


def copied_brand(name: ChosenName) -> BrandUse | None:
    """For a known site: a brand that its whole label copies. Visitors come to `paypa1` and `gamil` by mistake too."""
    for mention in copies_of(name.label):
        is_coined = mention.word.rarity is Rarity.COINED
        is_disguise = mention.likeness is Likeness.DISGUISE and not name.label.isalpha() and len(name.label) > 4
        if is_disguise or (is_coined and mention.likeness is Likeness.SLIP and name.suffix == "com"):
            return BrandUse(mention, True, Concern.WARNING)
        if is_coined and mention.likeness is Likeness.SAME:
            return BrandUse(mention, True, Concern.NOTE)
    return None
