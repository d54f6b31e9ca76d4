"""Take the tracking parameters out of a link."""

import re
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from urlcrack.analysis.link.unwrapping import peel
from urlcrack.analysis.message import Message, Words, joined, quoted
from urlcrack.analysis.signing.detection import signature_among
from urlcrack.catalog.signing.signatures import SIGNATURE_KEYS
from urlcrack.catalog.tracking import needed_by, plain_name, trackers_in, tracks_somewhere
from urlcrack.editing.names import Names, as_names
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, params_in
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.split import C0_OR_SPACE, without_breaks
from urlcrack.text.percent import encode
from urlcrack.text.spans import Span

if TYPE_CHECKING:
    from urlcrack.analysis.link.hops import Hop

_AFTER_SEMICOLON = re.compile(r";[^;=]+=")
# A name that may not read as it is written gives an empty text.
_find_names = re.compile(r"&(?:([\w.-]++)=|)", re.ASCII).findall
_HOLDS_ANOTHER = "some servers read another parameter after its semicolon"


class OwnNames(NamedTuple):
    """The names that the user adds to the trackers, and those to keep, which win. Letter case does not count."""

    remove: Names
    keep: Names

    @classmethod
    def of(cls, remove: Iterable[str] = (), keep: Iterable[str] = ()) -> OwnNames:
        added = Names({name.lower(): "On your list" for name in as_names(remove)})
        return cls(added, Names.of(name.lower() for name in as_names(keep)))

    @classmethod
    def from_text(cls, remove: str, keep: str) -> OwnNames | None:
        """Commas or blanks divide the names. None where there are none."""
        names = [text.replace(",", " ").split() for text in (remove, keep)]
        return cls.of(*names) if any(names) else None


class Cleaning(NamedTuple):
    url: str
    # Each name that went, with its purpose.
    removed: tuple[tuple[str, str], ...] = ()
    # Why trackers were left in.
    note: Message | None = None


def may_have_trackers(text: str, names: OwnNames | None = None) -> bool:
    """A quick test that spares most links from being parsed."""
    if "?" not in text and "#" not in text and ";" not in text:
        return False
    head, _, fragment = text.partition("#")
    query = head.partition("?")[2]
    # Parameters may then stand in more places than one query.
    if ";" in text or "?" in query or (fragment and ("=" in fragment or "&" in fragment or "?" in fragment)):
        return True
    keys = _find_names("&" + query) if query else ()
    if "" in keys or any(map(tracks_somewhere, keys)):
        return True
    return names is not None and any(key.lower() in names.remove for key in keys)


def _fragment_params(link: Parsed) -> tuple[Param, ...]:
    """Also those in `#top&utm_source=a`, where they were added without a look at the link."""
    fragment = link.reference.fragment or ""
    if link.fragment_params or "&" not in fragment:
        return link.fragment_params
    return tuple(params_in(fragment, link.reference.span("fragment")[0]))


def reason_to_leave(link: Parsed, others: Iterable[Param]) -> Words | None:
    if link.scheme and link.scheme not in WEB:
        return t"it is not a web link, and its parameters may mean something else."
    if link.is_broken_by_password:
        return t"its password holds a #, / or ? that is not escaped. Repair that first."
    if wrapping := peel(link):
        return t"a change could break this {wrapping.name} link. Clean its destination."
    if signature := signature_among(others):
        if plain_name(signature.key) in SIGNATURE_KEYS:
            return t"a change could break the link's signature."
        return t"{quoted(signature.key)} may be a signature, which a change would break."
    return None


def _without(text: str, params: tuple[Param, ...], part: Span, gone: Collection[Param]) -> str:
    """The text without those of the part's parameters. A ? or # goes with the last thing that followed it."""
    leaving = {param.start for param in params if param in gone}
    if not leaving:
        return text
    start, end = params[0].start, part[1]
    while start > part[0] and text[start - 1] == "&":
        start -= 1
    kept, position = [], start
    for piece in text[start:end].split("&"):
        if position not in leaving:
            kept.append(piece)
        position += len(piece) + 1
    if any(kept):
        # In a link that was copied out of HTML, the amp; of the new first piece was the end of a divider.
        kept[0] = kept[0].removeprefix("amp;") if start in leaving else kept[0]
        head = text[:start] + "&".join(kept)
    else:
        route = text[part[0] : start].removesuffix("?")
        head = text[: part[0]] + route if route else text[: part[0] - 1]
    if head[-1:] > " " or text.startswith("#", end):
        return head + text[end:]
    # A browser would drop blanks that now end the link.
    body = head.rstrip(C0_OR_SPACE)
    return body + encode(without_breaks(head[len(body) :])) + text[end:]


def _kept_note(kept: dict[Param, str]) -> Message:
    by_reason: dict[str, dict[str, None]] = {}
    for param, reason in kept.items():
        by_reason.setdefault(reason, {})[param.key] = None
    return joined(" ", (t"Kept {', '.join(keys)}: {reason}." for reason, keys in by_reason.items()))


def explain_cleaning(link: Parsed, names: OwnNames | None = None) -> Cleaning:
    reference = link.reference
    in_fragment = _fragment_params(link) if reference.fragment else ()
    text, params = reference.text, link.params + in_fragment
    if not params:
        return Cleaning(text)
    known = trackers = trackers_in(link, in_fragment)
    if names:
        purposes = ((param, known.get(param) or names.remove.get(plain_name(param.key))) for param in params)
        trackers = {
            param: purpose for param, purpose in purposes if purpose and plain_name(param.key) not in names.keep
        }
    if not trackers:
        return Cleaning(text)
    if reason := reason_to_leave(link, [param for param in params if param not in known]):
        return Cleaning(text, note=Message.of(t"Left alone: {reason}"))
    needed = needed_by(link, {param.key for param in known})
    kept = {param: needed[param.key] for param in trackers if param.key in needed} if needed else {}
    if ";" in text:
        kept |= {param: _HOLDS_ANOTHER for param in trackers if _AFTER_SEMICOLON.search(param.raw_value or "")}
    gone = {param: purpose for param, purpose in trackers.items() if param not in kept} if kept else trackers
    # From the end, so that the query's positions still hold.
    text = _without(text, in_fragment, reference.span("fragment"), gone) if in_fragment else text
    text = _without(text, link.params, reference.span("query"), gone)
    removed = {param.key: purpose for param, purpose in gone.items()}
    return tuple.__new__(Cleaning, (text, tuple(removed.items()), _kept_note(kept) if kept else None))


def clean_hop(hop: Hop, names: OwnNames | None) -> Cleaning:
    """With what a base or an assumed scheme adds to it, so that the link can stand alone."""
    return explain_cleaning(read(hop.written.absolute), names)
