"""What a host's name shows, decided once for all the rules that speak of it.

A name may borrow a brand. How much more it takes to call that an imitation depends on how surely the word means the
brand, and on whether honest sites use it: nobody runs a fan site of a bank, but many are about Instagram. Without a
brand, a name can still be made of sign-in words, be made by a machine, or be worded as phishing names are.
"""

from functools import lru_cache
from typing import NamedTuple

from urlcrack.analysis.link.places import is_popular
from urlcrack.analysis.names.chosen import ChosenName, chosen_name
from urlcrack.analysis.names.likeness import Likeness, pieces_of
from urlcrack.analysis.names.mentions import Mention, mentions_in
from urlcrack.analysis.names.wording import Setting, lures_in, machine_made_part, typical_words
from urlcrack.catalog.brands import Rarity, owner_of
from urlcrack.catalog.hosting import OPERATORS_OWN, Trait, may_be_shared
from urlcrack.catalog.lures import COMMON_SUBDOMAINS, SIGN_IN_WORDS
from urlcrack.catalog.tlds import BULK, CHEAP, LARGE_MARKETS, is_example, is_market, is_vetted
from urlcrack.syntax.hosts import Host

_DOMAIN = Setting.DOMAIN


class Borrowing(NamedTuple):
    mention: Mention
    # The registered label, or the tenant's, is the brand and nothing else.
    is_whole: bool
    # There is enough to warn of.
    is_alarming: bool
    lure: str | None = None


class Study(NamedTuple):
    name: ChosenName
    borrowing: Borrowing | None
    # Its words that ask for a sign-in, and the pretexts beside them.
    lures: tuple[str, ...] = ()
    machine_made: str | None = None
    # Its words whose pieces are typical of phishing.
    typical: tuple[str, ...] = ()


def setting_of(name: ChosenName) -> Setting:
    if name.service:
        return Setting.CHEAP_ENDING if name.has(Trait.SETTLED) else Setting.SHARED_HOST
    if name.ending in CHEAP:
        return Setting.BULK_ENDING if name.ending in BULK else Setting.CHEAP_ENDING
    return _DOMAIN


def _as_whole_label(mention: Mention, name: ChosenName, setting: Setting, lure: str | None) -> Borrowing | None:
    rarity, likeness = mention.word.rarity, mention.likeness
    if likeness is Likeness.SAME and (name.has(Trait.SETTLED) or name.has(Trait.ACCOUNTS)):
        return Borrowing(mention, True, False) if rarity is Rarity.COINED else None
    if rarity is Rarity.EVERYDAY:
        is_copy = likeness is Likeness.DISGUISE or (likeness is not Likeness.SAME and setting is Setting.SHARED_HOST)
        return Borrowing(mention, True, True) if is_copy else None
    if likeness is not Likeness.SAME or name.service:
        # Under a nation's ending, a short name that is one letter off is mostly a local firm.
        is_local = likeness is Likeness.TYPO and len(mention.word.text) < 8 and is_market(name.ending)
        is_local = is_local and not name.service and name.ending not in ("com", *CHEAP)
        return Borrowing(mention, True, bool(lure) or not is_local)
    if rarity is not Rarity.COINED:
        is_odd = name.ending in CHEAP or (name.ending.startswith(("com.", "co.")) and not is_market(name.ending))
        return Borrowing(mention, True, True) if is_odd or lure else None
    is_likely_own = name.ending.rpartition(".")[2] in LARGE_MARKETS and mention.written == name.label
    return Borrowing(mention, True, not is_likely_own)


def _among_words(mention: Mention, name: ChosenName, setting: Setting, lure: str | None) -> Borrowing | None:
    word, likeness = mention.word, mention.likeness
    is_throwaway = setting is not Setting.DOMAIN and not name.has(Trait.SETTLED)
    is_exact = likeness is Likeness.SAME
    label = next((each for each in name.text.split(".") if mention.written in each.replace("-", "")), "")
    # `ticketmobile` has `tmobile` by chance, so a lure in another label is no evidence.
    if lure and mention.is_glued and not is_throwaway and lure not in label:
        lure = None
    if likeness is Likeness.DISGUISE and (word.rarity is not Rarity.EVERYDAY or not mention.written.isalpha()):
        return Borrowing(mention, False, True, lure)
    is_proper = word.rarity is Rarity.PROPER and is_throwaway
    if word.rarity is Rarity.COINED or is_proper or (word.rarity is not Rarity.EVERYDAY and not is_exact):
        subdomains = () if name.service else name.text.split(".")[:-1]
        is_subdomain = word.text in subdomains and word.text not in COMMON_SUBDOMAINS
        is_clear = is_exact and (not mention.is_glued or len(word.text) >= 8)
        stands_out = is_clear and (is_subdomain or not word.brand.sector.has_fans)
        is_alarming = bool(lure) or is_throwaway or stands_out or (not is_exact and len(word.text) >= 8)
        return Borrowing(mention, False, is_alarming, lure) if is_alarming or is_exact else None
    if setting is Setting.BULK_ENDING and is_exact and not mention.is_glued and len(word.text) > 3:
        return Borrowing(mention, False, True, lure)
    # An everyday word needs a lure in its own label, since honest sites have `login.` and `support.` in front.
    is_telling = lure in SIGN_IN_WORDS or (word.rarity is not Rarity.EVERYDAY and not mention.is_glued)
    if lure and (is_throwaway or (is_exact and is_telling and lure in label)):
        return Borrowing(mention, False, True, lure)
    return None


def _borrowing(name: ChosenName, setting: Setting, mentions: list[Mention], lures: list[str]) -> Borrowing | None:
    found = []
    for mention in mentions:
        others = [lure for lure in lures if lure not in mention.written]
        lure = max(others, key=SIGN_IN_WORDS.__contains__, default=None)
        judge = _as_whole_label if mention.written == name.label.replace("-", "") else _among_words
        if borrowing := judge(mention, name, setting, lure):
            found.append(borrowing)
    return max(found, key=lambda each: (each.is_alarming, each.is_whole, len(each.mention.word.text)), default=None)


def is_established(host: Host) -> bool:
    """It is much visited, under an ending that is not open to all, or the own domain of a brand or a network."""
    return is_popular(host) or is_vetted(host) or owner_of(host) is not None or host.registrable_icann in OPERATORS_OWN


def _lures_of(name: ChosenName, lures: list[str], setting: Setting) -> tuple[str, ...]:
    own = name.text if name.service else name.label
    words = [word for word in dict.fromkeys(lures) if word in own and not any(word in other != word for other in lures)]
    # Under an ordinary ending, one such word is how many honest services are named.
    if not SIGN_IN_WORDS.isdisjoint(words) and (setting is not _DOMAIN or len(words) > 1):
        return tuple(words)
    # `gov.abc.top` and `gov-abc.top` pass for a state's site.
    return ("gov",) if "gov" in lures and name.ending in CHEAP else ()


# Several rules ask about one host in turn.
@lru_cache(maxsize=256)
def study_of(host: Host | None) -> Study | None:
    """None for an established site, and for a name that shows nothing."""
    if host is None or (is_popular(host) and not may_be_shared(host)) or (name := chosen_name(host)) is None:
        return None
    text, setting = name.text, setting_of(name)
    pieces = pieces_of(text)
    lures = lures_in(text, pieces)
    mentions = mentions_in(text, pieces, lures)
    typical = typical_words(name, pieces, setting, mentions)
    machine_made = (
        machine_made_part(text, Setting.SHARED_HOST) if name.service else machine_made_part(name.label, setting)
    )
    # Most names end here, before the costlier look-ups.
    if not (mentions or typical or machine_made or len(lures) > (setting is _DOMAIN)):
        return None
    if not (host.tld_exists or is_example(host)) or (not name.service and is_established(host)):
        return None
    study = Study(name, _borrowing(name, setting, mentions, lures))
    if not is_example(host):
        study = study._replace(lures=_lures_of(name, lures, setting))
    # The tables know neither other alphabets, nor the names that a service makes up, nor firms' abbreviations.
    is_firm = name.has(Trait.SETTLED) and name.has(Trait.ACCOUNTS)
    if not (is_example(host) or "xn--" in host.ascii or name.has(Trait.ASSIGNED) or is_firm):
        study = study._replace(machine_made=machine_made, typical=tuple(typical))
    return study if any(study[1:]) else None
