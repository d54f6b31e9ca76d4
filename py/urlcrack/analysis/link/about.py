"""What a link is, in one line, and what the pieces of its path mean."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.timeline import Moment
from urlcrack.analysis.link.unwrapping import shape_of
from urlcrack.catalog.pages import page_of, sites_of
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.visible import shorten

_QUOTED_LENGTH = 80
_PLAIN_QUOTES = str.maketrans("“”", '""')


class Segment(NamedTuple):
    text: str
    meaning: str


class About(NamedTuple):
    summary: str
    segments: tuple[Segment, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {"summary": self.summary, "segments": [each._asdict() for each in self.segments]}


def may_have_summary(hop: Hop) -> bool:
    """A quick test, which most links fail, for whether it may have a line or a time."""
    link = hop.link
    return not link.is_canonical or bool(link.params or hop.values or sites_of(link) or shape_of(link))


def _quoted(cover: Callable[[str], str], text: str) -> str:
    # The link's own quotation marks must not end the quotation.
    return f"“{shorten(cover(text).strip(), _QUOTED_LENGTH).translate(_PLAIN_QUOTES)}”"


def about(link: Parsed, is_wrapper: bool, times: Iterable[Moment], cover: Callable[[str], str] = str) -> About | None:
    """`times` are the link's own. A view gives a link with stand-ins, and a `cover` that turns those into masks."""
    match = page_of(link)
    if match and (line := match.line(partial(_quoted, cover))):
        # A message is younger than its channel.
        made = max((each.time for each in times if each.dates_page), default=None)
        meanings = match.page.meanings
        segments = (Segment(cover(text), meanings[name]) for name, text in match.segments.items() if name in meanings)
        return About(f"{line}, made on {made[:10]}." if made else f"{line}.", tuple(segments))
    if not is_wrapper and (service := shape_of(link)):
        return About(f"Shaped like a link of {service} on a customer's domain. If it is one, it leads to another site.")
    return None
