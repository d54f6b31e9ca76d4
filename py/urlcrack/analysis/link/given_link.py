"""The link that a report would start from, for those who need no report."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from urlcrack.editing.plain_links import plain_parts
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.limits import check_length

if TYPE_CHECKING:
    from urlcrack.editing.repair import Repair


def given_link(text: str) -> tuple[Parsed, Sequence[Repair]]:
    """With the repairs that were made to get it."""
    check_length(text)
    if plain_parts(text):
        return read(text), ()
    # Most input is plain links, which need not load the search for links.
    from urlcrack.analysis.link.pasted_text import read_pasted

    return read_pasted(text, None)[:2]
