"""Why one parser reads another host than the URL Standard does."""

from urlcrack.analysis.parsers.causes import Cause, Suspect, suspects
from urlcrack.analysis.parsers.readings import text_to_read
from urlcrack.catalog.parsers import all_parsers
from urlcrack.catalog.parsers.parser import Reading
from urlcrack.syntax.parsed import Parsed, read


def cause_for(link: Parsed, *readings: Reading) -> Suspect:
    """The first suspect without which one of these parsers would read another host than it does."""
    parsers = {parser.name: parser for parser in all_parsers()}

    def matters(suspect: Suspect) -> bool:
        is_kept = all(link.text[slice(*suspect.span)] in (each.host or "") for each in readings)
        if suspect.cause is Cause.SIGN and is_kept:
            return False
        if suspect.cause is Cause.MAPPED and link.host and link.host.address:
            return is_kept
        if suspect.cleared is None:
            return True
        text = text_to_read(read(suspect.cleared))
        return any(each.parser not in parsers or parsers[each.parser].read(text).host != each.host for each in readings)

    return next(filter(matters, suspects(link)))
