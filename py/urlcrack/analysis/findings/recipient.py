"""The finding on links that name their reader."""

from collections.abc import Iterator

from urlcrack.analysis.findings.record import NOTE, WARNING, Context, Hit, sentence
from urlcrack.analysis.hops import Hop
from urlcrack.catalog.decoders.record import NodeKind


def reveals_recipient(hop: Hop, context: Context) -> Iterator[Hit]:
    link, wrapping = hop.link, hop.wrapping
    if wrapping and (recipient := dict(wrapping.reveals).get("recipient")):
        spans = [param.value_span for param in link.params if recipient in (param.value or "")]
        yield Hit(NOTE, "The wrapper names its recipient.", f"It was sent to {recipient}.", spans)
    for value in hop.values if link.host else ():
        # A browser carries the fragment over a redirect; a wrapper's other values are the next hop's.
        is_own = hop.is_last or value.part == "fragment"
        if (
            is_own
            and value.node.kind is not NodeKind.TOKEN
            and any(node.kind is NodeKind.EMAIL for node in value.node.walk())
        ):
            # Phishing kits hide the address, or put it where the server's logs do not show it.
            is_hidden = value.node.kind is NodeKind.ENCODING or value.part == "fragment"
            detail = f"{sentence(value.label)} holds an e-mail address."
            yield Hit(WARNING if is_hidden else NOTE, "The link names its recipient.", detail, [value.span])
