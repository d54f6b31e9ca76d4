"""Clean the links that a link holds: those in its parameters, and the destination of a wrapper."""

import re
from collections.abc import Iterable
from functools import partial

from urlcrack.analysis.link.cleaning import Cleaning, OwnNames, explain_cleaning, may_have_trackers, reason_to_leave
from urlcrack.analysis.link.unwrapping import follow
from urlcrack.analysis.message import Message, Words, joined, quoted_name
from urlcrack.analysis.signing.breakage import links_in_values
from urlcrack.catalog.tracking import COMPARED_WHOLE, plain_name, purpose_anywhere, trackers_in
from urlcrack.editing.nested import read_inner, with_value
from urlcrack.editing.respell import Notation, respell
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.split import without_breaks
from urlcrack.text import limits
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.percent import encode, unescape

_NAME = re.compile(r"""(?<![\w.-])([\w.-]++)(?:=|["']\s*+:)""")
_COMPARED = Message.of(t"Left alone: a sign-in service compares this value with one that it knows.")
_NOT_ESCAPED = Message.of(t"Left alone: it is not escaped, so the parameters after it may be its own.")
_TOO_DEEP = Message.of(t"Links are searched {limits.VALUE_DEPTH} layers deep.")


def _may_hold_words(text: str) -> bool:
    from urlcrack.editing.prose.whole import may_hold_words

    return may_hold_words(text) is not None


def _joined(*notes: Words | None) -> Message | None:
    return joined(" ", dict.fromkeys(Message.of(note) for note in notes if note)) or None


def _cleaned_value(link: Parsed, param: Param, names: OwnNames | None, depth: int) -> Cleaning | None:
    """Its `url` is the parameter's new value. None where no link in it has a tracker."""
    value = param.value or ""
    text = next((text for _, text in links_in_values([param]) if "=" in text), None)
    if text is None or (names and plain_name(param.key) in names.keep):
        return None
    if depth == limits.VALUE_DEPTH:
        return Cleaning(value, note=_TOO_DEEP)
    inner, added = read_inner(text)
    url, removed, note = explain_nested_cleaning(inner, names, depth + 1)
    url = url.removeprefix(added)
    if not removed:
        return Cleaning(value, note=note) if note else None
    if plain_name(param.key) in COMPARED_WHOLE:
        return Cleaning(value, note=_COMPARED)
    # In `?url=https://a.example/?utm_id=1&page=2`, a server may take all that follows for the link.
    if "?" in (param.raw_value or "") and "?" not in url and link.text.startswith("&", param.end):
        return Cleaning(value, note=_NOT_ESCAPED)
    return Cleaning(url if text == value else respell(value, url, Notation(unescape, encode)), removed, note)


def explain_nested_cleaning(link: Parsed, names: OwnNames | None = None, depth: int = 0) -> Cleaning:
    """As `explain_cleaning`, and in the links that its parameters hold. `next › utm_id` names what went there."""
    own = explain_cleaning(link, names)
    link = read(own.url) if own.removed else link
    params = link.params + link.fragment_params
    values = {param: found for param in params if (found := _cleaned_value(link, param, names, depth))}
    if not values:
        return own
    trackers = trackers_in(link, link.fragment_params)
    if reason := reason_to_leave(link, [param for param in params if param not in trackers]):
        return own._replace(note=_joined(own.note, t"Left alone: {reason}"))
    pieces: list[str] = []
    position, removed = 0, dict(own.removed)
    for param, value in values.items():
        pieces += link.text[position : param.start], with_value(param, value.url, link.plus_is_space)
        position = param.end
        removed |= {f"{param.key} › {name}": purpose for name, purpose in value.removed}
    notes = [t"In {quoted_name(param.key)}: {value.note}" for param, value in values.items() if value.note]
    return Cleaning("".join(pieces) + link.text[position:], tuple(removed.items()), _joined(own.note, *notes))


def without_wrappers(link: Parsed) -> tuple[Parsed, Message | None]:
    """The last web link that its wrappers are known to hold, and why that is still wrapped, if it is."""
    hops = follow(link)
    last, wrapping = hops[-1]
    reason = wrapping.reason if wrapping else ""
    if len(hops) > 1 and not (last.url and last.scheme in WEB):
        (last, wrapping), reason = hops[-2], "Its target is not a web link."
    note = Message.of(t"This {wrapping.name} link was not unwrapped. {reason}") if wrapping else None
    return link if last is link else read(without_breaks(last.absolute)), note


def _clean_link(link: Parsed, names: OwnNames | None, nested: bool, unwrap: bool) -> Cleaning:
    link, note = without_wrappers(link) if unwrap else (link, None)
    cleaning = explain_nested_cleaning(link, names) if nested else explain_cleaning(link, names)
    return cleaning._replace(note=_joined(note, cleaning.note)) if note else cleaning


def explain_full_cleaning(text: str, names: OwnNames | None, *, nested: bool, unwrap: bool) -> Cleaning:
    """Of a link, or of each link in a text."""
    limits.check_length(text)
    if not (nested or unwrap or may_have_trackers(text, names)):
        return tuple.__new__(Cleaning, (text, (), None))
    whole = read(text)
    if whole.is_canonical or (whole.host and not _may_hold_words(text)):
        return _clean_link(whole, names, nested, unwrap)
    # Most input is plain links, which need not load the search for links.
    from urlcrack.analysis.link.text_cleaning import explain_text_cleaning

    return explain_text_cleaning(text, whole, partial(_clean_link, names=names, nested=nested, unwrap=unwrap))


def tracker_names_in(text: str) -> list[str]:
    """Wherever they stand, such as in a path or in JSON, and under any layers of escapes."""
    for _ in range(limits.VALUE_DEPTH):
        text = unescape(text)
    return [name for name in dict.fromkeys(_NAME.findall(text)) if purpose_anywhere(name)]


def clean(
    url: URLOrText, *, remove: Iterable[str] = (), keep: Iterable[str] = (), nested: bool = False, unwrap: bool = False
) -> str:
    """The URL without its tracking parameters. Wrappers and links that may be signed are left as they are.

    In a sentence or a scrap of markup, each link is cleaned and the words stay.
    `remove` adds names to the trackers, and those in `keep` always stay. In both, `*` stands for any text.
    `nested` also cleans the links in its parameters. `unwrap` gives a wrapper's destination, cleaned, in its place.
    """
    names = OwnNames.of(remove, keep) if remove or keep else None
    return explain_full_cleaning(as_text(url), names, nested=nested, unwrap=unwrap).url
