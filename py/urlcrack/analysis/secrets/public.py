"""Ids that look random and are no secrets. They name a file, a form or an app, so an analyst needs them to block it."""

import re
from itertools import pairwise

from urlcrack.analysis.link.places import shared_service_of
from urlcrack.catalog.hosting import PlaceKind
from urlcrack.catalog.pages import page_of
from urlcrack.catalog.public_ids import PUBLIC_AFTER, PUBLIC_KEYS
from urlcrack.catalog.sites import sites_at
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Stretches

_RUN_PROGRAMS = (PlaceKind.SITE_HOST, PlaceKind.TUNNEL, PlaceKind.DYNAMIC_DNS)
_SEGMENT = re.compile("[^/]+")


def _public_segments(link: Parsed, names: set[str], segments: list[str]) -> set[str]:
    tenancy = shared_service_of(link)
    # On a host of their own, tenants run programs that may have tokens.
    if "/" in names or (tenancy and not (tenancy.front and tenancy.service.kind in _RUN_PROGRAMS)):
        return set(segments)
    found = {segment for before, segment in pairwise(segments) if before in PUBLIC_AFTER}
    if names and (page := page_of(link)):
        found.update(piece for name, text in page.segments.items() if name in names for piece in text.split("/"))
    return found


def public_ids(link: Parsed) -> Stretches:
    """The segments and values that the catalog knows to be public."""
    names = {name for site in (sites_at(link.host) if link.host else ()) for name in site.public_ids.split()}
    segments = {each.span(): unescape(each[0]) for each in _SEGMENT.finditer(link.text, *link.reference.span("path"))}
    public, keys = _public_segments(link, names, list(segments.values())), PUBLIC_KEYS | names
    values = [each.value_span for each in link.params if each.key.lower().removeprefix("amp;") in keys]
    return Stretches([*values, *(span for span, segment in segments.items() if segment in public)])
