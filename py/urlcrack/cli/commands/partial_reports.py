"""Of a report, only what `unwrap` and most fields of `--get` need: the link, without guesses or findings."""

from typing import TYPE_CHECKING

from urlcrack.editing.prose.whole import may_hold_words
from urlcrack.editing.repair import repair
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.url import match_canonical
from urlcrack.text import limits

if TYPE_CHECKING:
    from urlcrack.analysis.report import Report

_SIMPLE_REPAIRS = frozenset({"trimmed", "refanged"})


def valid_link(text: str) -> Parsed | None:
    """The `link` of the text's report, where that is plainly a link and has no error."""
    if len(text) > limits.URL_LENGTH or may_hold_words(text.strip()):
        return None
    if not match_canonical(text):
        text, repairs, _ = repair(text)
        if not _SIMPLE_REPAIRS.issuperset(each.code for each in repairs):
            return None
    link = read(text)
    return link if (link.url and link.host) or not text else None


def chain_report(link: Parsed) -> Report:
    """It knows the chain and the destination."""
    from urlcrack.analysis.link.hops import hops_of
    from urlcrack.analysis.report import Report

    return Report(link.text, None, (), (), (), hops_of(link))
