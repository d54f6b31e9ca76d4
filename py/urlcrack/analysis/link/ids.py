"""The ids that hold a time only on their own site. They show no text, so no finding or mask depends on them."""

import re
from collections.abc import Iterator
from itertools import islice

from urlcrack.analysis.link.values import Node, Value
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.moments import is_past, moment_text
from urlcrack.catalog.pages import sites_of
from urlcrack.catalog.sites.page_kinds import Id
from urlcrack.syntax.parsed import Parsed
from urlcrack.text import limits
from urlcrack.text.spans import Span, Stretches

# No service here is older.
_FIRST_YEAR = 2004
_READ_WITHOUT_SITE = (NodeKind.TIME, NodeKind.ID)


def _nodes(link: Parsed, kinds: list[Id]) -> Iterator[tuple[Span, Node]]:
    start = link.reference.span("path")[0]
    rest = link.text[start:]
    for kind in kinds:
        for match in islice(re.finditer(kind.where, rest, re.ASCII), limits.VALUES_READ):
            try:
                seconds = kind.read(match[1])
            except ValueError:
                continue
            if is_past(seconds, _FIRST_YEAR):
                text = f"{kind.verb} {moment_text(seconds)}"
                node = Node(NodeKind.ID, kind.label, text, moment=seconds, dates_page=kind.dates_page)
                yield (start + match.start(1), start + match.end(1)), node


def with_ids(link: Parsed, values: tuple[Value, ...]) -> tuple[Value, ...]:
    """An id takes the place of a time that was read without knowing the site. One inside another value is left out."""
    sites = sites_of(link)
    kinds = [kind for site in sites for kind in site.ids] if sites else None
    found = dict(_nodes(link, kinds)) if kinds else None
    if not found:
        return values
    kept = [each for each in values if each.span not in found or each.node.kind not in _READ_WITHOUT_SITE]
    taken = Stretches(each.span for each in kept)
    keys = {each.end: each.key for each in link.params + link.fragment_params}
    path_end, query_end = link.reference.span("path")[1], link.reference.span("query")[1]
    for span, node in found.items():
        if not taken.within(span):
            part = "path" if span[1] <= path_end else "query" if span[1] <= query_end else "fragment"
            kept.append(Value(part, keys.get(span[1]), span, node))
    return tuple(sorted(kept, key=lambda each: each.span))
