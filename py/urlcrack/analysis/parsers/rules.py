"""Rules on parsers that read another host than a browser does, and on filters that are built on them."""

from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.message import Words, character, quoted
from urlcrack.analysis.parsers.disagreement import cause_for
from urlcrack.analysis.parsers.filtering import FilterOutcome, filter_outcome
from urlcrack.analysis.parsers.readings import (
    dissenting_readings,
    named_host,
    readings_at_odds,
    rival_readings,
    standard_reading,
)
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import CONTEXT, GUESSES, IRREGULAR
from urlcrack.catalog.parsers.parser import Reading
from urlcrack.syntax.hosts import could_resolve, read_host
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.spans import Span, overlaps

_TITLE = t"The link can slip past this list."


def _sees(reading: Reading) -> Words:
    return quoted(reading.host) if reading.host else t"no host"


def _dispute(link: Parsed, *readings: Reading) -> tuple[Words, Span]:
    """The finding's title, and the place at fault."""
    span, spilled = cause_for(link, *readings).span, link.spilled_password
    if overlaps(span, spilled.span if spilled else link.reference.span("password")):
        return t"Parsers disagree on the host because of a character in the password.", span
    cause = t" because of {character(link.text[span[0]])}" if span[1] - span[0] == 1 else t""
    return t"Parsers disagree on the host{cause}.", span


@rule("parser-disagreement", "Parsers disagree", 78, IRREGULAR | GUESSES)
def parser_disagreement(hop: Hop, context: Context) -> Iterator[Hit]:
    """Another parser, or a repair of the text, gives another host than a browser reads."""
    link = hop.link
    for guess, target in hop.guesses:
        host, is_variant = target.link.host, guess.origin is Origin.VARIANT
        is_other = target.via is None and host != link.host if is_variant else guess.origin is Origin.READING
        if is_other and not guess.spans and host and could_resolve(host):
            where = link.host.ascii if link.host else "no host"
            yield Hit(
                NOTE if is_variant else WARNING,
                t"The text has two readings.",
                t"One goes to {where}, and {guess.place} to {guess.host}.",
                hop.host_span,
            )
    if at_odds := readings_at_odds(hop.written)[:2]:
        title, span = _dispute(hop.written, *at_odds)
        first, second = (t"{each.parser} reads {quoted(each.host or '')}" for each in at_odds)
        yield Hit(WARNING, title, t"A browser refuses the link, but {first} and {second}.", [span])
    rivals = rival_readings(link)[::-1]
    if link.host is None or not rivals:
        return
    # The worst rival is one that reads a different, well-formed host.
    other = next((each for each in rivals if (read_host(each.host or "") or link.host) != link.host), None)
    rival = other or rivals[0]
    title, span = _dispute(link, rival)
    detail = t"A filter built on {rival.parser} sees {_sees(rival)}, while a browser goes to {link.host.ascii}."
    yield Hit(DANGER if other else WARNING, title, detail, [span])


def _filters(readings: list[Reading]) -> str:
    *others, last = [each.parser for each in readings if (each.host or "").lower() == (readings[0].host or "").lower()]
    return f"{', '.join(others)} or {last}" if others else last


@rule("filter-bypass", "Slips past a list", 75, CONTEXT)
def filter_bypass(hop: Hop, context: Context) -> Iterator[Hit]:
    """A filter with your list would pass a link that a browser takes elsewhere."""
    link, host, lists = hop.link, hop.link.reached_host, context.lists
    if host is None or (lists.block is None and lists.allow is None):
        return
    # A canonical link has no second host, so it can only slip past a block list, by showing none.
    if link.is_canonical and not (lists.block is not None and lists.block.match_link(link, widely=True)):
        return
    standard, others = standard_reading(link), dissenting_readings(link)
    if not (link.reference.host or "").isascii():
        # That a parser has no international names is no trick of the link's.
        others = [each for each in others if each.host or not each.modelled]
    if fooled := [each for each in others if filter_outcome(link, each, standard, lists) is FilterOutcome.SLIPS_PAST]:
        detail = (
            t"A filter built on {_filters(fooled)} sees {_sees(fooled[0])} and lets it through; "
            t"a browser goes to {host.ascii}."
        )
        yield Hit(DANGER, _TITLE, detail, [cause_for(link, fooled[0]).span])
        return
    elsewhere = [each for each in others if (named_host(each) or host).name != host.name]
    for checked in (standard, *others):
        for fetched in elsewhere:
            if filter_outcome(link, checked, fetched, lists) is FilterOutcome.SLIPS_PAST:
                built = "that reads as a browser does" if checked is standard else f"built on {checked.parser}"
                detail = (
                    t"A filter {built} sees {_sees(checked)} and lets it through; "
                    t"a client built on {fetched.parser} goes to {_sees(fetched)}."
                )
                yield Hit(DANGER, _TITLE, detail, [cause_for(link, fetched).span])
                return
