"""Findings on a filter whose parser reads another host than the one that is reached."""

from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.parsers.disagreement import culprit
from urlcrack.analysis.parsers.filtering import FilterOutcome, filter_outcome
from urlcrack.analysis.parsers.readings import dissenting_readings, named_host, standard_reading
from urlcrack.analysis.rules.finding import DANGER, Context, Hit, quoted
from urlcrack.catalog.parsers.parser import Reading

_TITLE = "The link can slip past this list."


def _sees(reading: Reading) -> str:
    return quoted(reading.host) if reading.host else "no host"


def _filters(readings: list[Reading]) -> str:
    *others, last = [each.parser for each in readings if _sees(each).lower() == _sees(readings[0]).lower()]
    return f"{', '.join(others)} or {last}" if others else last


def filter_bypass(hop: Hop, context: Context) -> Iterator[Hit]:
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
            f"A filter built on {_filters(fooled)} sees {_sees(fooled[0])} and lets it through; "
            f"a browser goes to {host.ascii}."
        )
        yield Hit(DANGER, _TITLE, detail, [culprit(link, fooled[0]).span])
        return
    elsewhere = [each for each in others if (named_host(each) or host).name != host.name]
    for checked in (standard, *others):
        for fetched in elsewhere:
            if filter_outcome(link, checked, fetched, lists) is FilterOutcome.SLIPS_PAST:
                built = "that reads as a browser does" if checked is standard else f"built on {checked.parser}"
                detail = (
                    f"A filter {built} sees {_sees(checked)} and lets it through; "
                    f"a client built on {fetched.parser} goes to {_sees(fetched)}."
                )
                yield Hit(DANGER, _TITLE, detail, [culprit(link, fetched).span])
                return
