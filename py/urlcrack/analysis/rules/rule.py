"""How a rule is declared.

@rule("ip-logger", "IP logger", 55, SHARED, On.HOP | On.GUESS)
def ip_logger(hop: Hop, context: Context) -> Iterator[Hit]:
    '''When the rule is raised, for the list in the docs.'''
    yield Hit(WARNING, t"A title.", t"A detail that may quote {quoted(text)}.", hop.host_span)
"""

from collections.abc import Callable, Iterable
from enum import IntFlag, auto
from functools import cache
from typing import Any, NamedTuple

from urlcrack.analysis.message import Message, Words
from urlcrack.analysis.rules.finding import RANK, Context, Finding, Severity
from urlcrack.analysis.rules.traits import ALWAYS
from urlcrack.text import limits
from urlcrack.text.spans import Span


class On(IntFlag):
    """What a rule checks."""

    HOP = auto()
    # The hops that a link may lead to, for rules that find deception.
    GUESS = auto()
    # A pasted value, as a hop that has none of a link's parts.
    VALUE = auto()
    # An email's headers.
    EMAIL = auto()
    # A whole email, the name of one of its files, and one of its HTML or SVG documents.
    CONTENTS = auto()
    FILE_NAME = auto()
    PAGE = auto()
    # Something else, for which a scan calls the rule by name.
    OTHER = auto()


class Hit(NamedTuple):
    """What a check found."""

    severity: Severity
    # One short sentence that can stand alone.
    title: Words
    detail: Words
    spans: Iterable[Span] = ()
    # In place of the rule's own weight.
    weight: int | None = None


type Check[Subject] = Callable[[Subject, Context], Iterable[Hit]]


class Rule[Subject](NamedTuple):
    code: str
    # A few words, for where findings are counted.
    label: str
    # From 1 to 100. Among a hop's findings of one severity, the heaviest comes first.
    weight: int
    # The rule is skipped for a hop that has none of these.
    traits: int
    on: On
    check: Check[Subject]
    # Otherwise it finds a leak or a fault, which matters to the link's owner and deceives no one.
    is_sign_of_attack: bool

    def findings(self, subject: Subject, context: Context, hop: int = 0, url: str = "") -> list[Finding]:
        if not (hits := list(self.check(subject, context))):
            return []
        # The worst stay, so that padding a link with notes hides nothing.
        hits.sort(key=lambda hit: -RANK[hit.severity])
        return [
            Finding(self.code, level, Message.of(title), Message.of(detail), hop, tuple(spans), url, own or self.weight)
            for level, title, detail, spans, own in hits[: limits.FINDINGS_PER_RULE]
        ]


# By code. A rule joins when its module is imported.
RULES: dict[str, Rule[Any]] = {}


@cache
def rules_on(subject: On, traits: int = ALWAYS) -> list[Rule[Any]]:
    wanted = (each for each in RULES.values() if subject in each.on and each.traits & traits)
    return sorted(wanted, key=lambda each: (-each.weight, each.code))


def rule[Subject](
    code: str, label: str, weight: int, traits: int = ALWAYS, on: On = On.HOP, *, is_sign_of_attack: bool = True
) -> Callable[[Check[Subject]], Rule[Subject]]:
    def declare(check: Check[Subject]) -> Rule[Subject]:
        if code in RULES:
            raise ValueError(f"Two rules have the code {code}.")
        RULES[code] = Rule(code, label, weight, traits, on, check, is_sign_of_attack)
        rules_on.cache_clear()
        return RULES[code]

    return declare


def label_of(code: str) -> str:
    return RULES[code].label
