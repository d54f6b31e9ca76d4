"""The rule on a link that was shortened for display."""

from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import CONTEXT, trait
from urlcrack.editing.prose.link_ends import ELLIPSES

_ENDS_IN_ELLIPSIS = trait(hop=lambda hop: hop.url.endswith(ELLIPSES))


def is_cut_short(hop: Hop, context: Context) -> bool:
    """In prose, the ellipsis is no part of the link, and is in `uncut`."""
    return hop.via is None and (hop.url.endswith(ELLIPSES) or (context.uncut or "").endswith(ELLIPSES))


@rule("cut-short", "Cut short", 45, _ENDS_IN_ELLIPSIS | CONTEXT)
def cut_short(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link ends in `…` or `...`. It is a warning if that falls in the host."""
    reference = hop.link.reference
    if not reference.host or not is_cut_short(hop, context):
        return
    if reference.span("authority")[1] == len(reference.text):
        detail = t"It ends in an ellipsis, so its host may be only the start of a longer one."
        yield Hit(WARNING, t"The link may be cut short.", detail, hop.host_span)
    else:
        yield Hit(NOTE, t"The link may be cut short.", t"It ends in an ellipsis, and the rest could lead elsewhere.")
