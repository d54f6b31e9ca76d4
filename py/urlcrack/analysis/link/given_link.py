"""The link that a report would start from, for those who need no report."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from urlcrack.editing.fang import may_be_defanged
from urlcrack.syntax.hosts import could_resolve
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.limits import check_length

if TYPE_CHECKING:
    from urlcrack.editing.repair import Repair


def _is_one_web_word(text: str) -> bool:
    return text.startswith(("https://", "http://")) and " " not in text and text.isprintable()


def given_link(text: str) -> tuple[Parsed, Sequence[Repair]]:
    """With the repairs that were made to get it."""
    check_length(text)
    if _is_one_web_word(text):
        link = read(text)
        # No repair applies to such a link, and no other link of the text can take its place.
        if link.is_canonical or (link.url and link.host and could_resolve(link.host) and not may_be_defanged(text)):
            return link, ()
    from urlcrack.analysis.link.pasted_text import read_pasted

    return read_pasted(text, None)[:2]
