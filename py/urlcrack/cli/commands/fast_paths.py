"""Fast paths for the common lines of `unwrap`, `clean` and `edit`. Each gives None for a line that it cannot do."""

import re

from urlcrack.analysis.link.cleaning import OwnNames
from urlcrack.analysis.link.unwrapping import follow, has_wrapper_shape
from urlcrack.analysis.signing.breakage import broken_signatures, links_in_values
from urlcrack.analysis.signing.detection import signature_among
from urlcrack.catalog.sites import unpacking_wrappers_named
from urlcrack.catalog.tracking import plain_name, tracks_somewhere
from urlcrack.cli.commands.line_by_line import FastPath
from urlcrack.cli.commands.partial_reports import valid_link
from urlcrack.editing.edit import Edit
from urlcrack.editing.prose.whole import may_hold_words
from urlcrack.syntax.parsed import read
from urlcrack.syntax.query import decode_pairs, params_in
from urlcrack.syntax.url import match_canonical

# A text this short holds too few links to reach the limit of the search for signatures.
_SHORT = 2000


def unwrapped(text: str) -> str | None:
    match = match_canonical(text)
    if match and not unpacking_wrappers_named(match[4]):
        return text
    link = read(text) if match else valid_link(text)
    last = link and follow(link)[-1][0]
    return last.absolute if last and last.url and last.text.isprintable() else None


def cleaner(names: OwnNames | None) -> FastPath:
    def may_be_removed(key: str) -> bool:
        return tracks_somewhere(key) or (names is not None and plain_name(key) in names.remove)

    def cleaned(text: str) -> str | None:
        if "?" not in text and "#" not in text and ";" not in text:
            return text
        if (
            not text.startswith(("https://", "http://"))
            or "#" in text
            or may_hold_words(text)
            or not text.isprintable()
        ):
            return None
        return None if any(may_be_removed(key) for key, _ in decode_pairs(text.partition("?")[2])) else text

    return cleaned


def _may_be_signed(match: re.Match[str] | None) -> bool:
    """False only where neither the link nor any link inside it has a signature."""
    if match is None or match.end() > _SHORT:
        return True
    host, path, query, fragment = match.group(4, 6, 7, 8)
    if unpacking_wrappers_named(host) or has_wrapper_shape(path):
        return True
    if fragment and ("=" in fragment or "?" in fragment):
        return True
    if not query:
        return False
    params = params_in(query)
    return signature_among(params) is not None or any(
        _may_be_signed(match_canonical(link)) for _, link in links_in_values(params)
    )


def editor(edit: Edit) -> FastPath:
    def edited(text: str) -> str | None:
        match = match_canonical(text)
        result = edit.on_canonical(match) if match else None
        return None if result and _may_be_signed(match) and broken_signatures(text, result) else result

    return edited
