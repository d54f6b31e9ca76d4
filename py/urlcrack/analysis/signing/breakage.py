"""Which signatures a change to a link breaks, in the link itself and in the links inside it.

A signed link is known again by the value of its signature, so it may move to another parameter or depth. Where that
value is gone, the link that now stands in its place tells whether the signature was damaged or the link replaced.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from os.path import commonprefix
from typing import NamedTuple

from urlcrack.analysis.link.unwrapping import has_wrapper_shape, peel
from urlcrack.analysis.signing.detection import signature_among, signature_of, signature_param_of
from urlcrack.catalog.signing.signatures import Signature, host_of
from urlcrack.catalog.sites import unpacking_wrappers_named
from urlcrack.editing.nested import read_inner
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, looks_like_link, params_in
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.url import fields_of
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.percent import unescape

# What reading one more link costs, in characters.
_COST_OF_A_LINK = 200
# A text this short holds too few links to reach the limit of the search.
_SHORT = 2000
_link_of = itemgetter(1)
_NOT_ALL_SEARCHED = "The link holds more nested links than were searched, so a signature among them may no longer hold."


class _Found(NamedTuple):
    # The parameters or wrappers that hold it, from the outside in.
    place: tuple[str, ...]
    link: Parsed
    # The one that holds its signature.
    param: Param | None

    @property
    def signature_value(self) -> str | None:
        return (self.param.value or "") if self.param else None


def links_in_values(params: Iterable[Param]) -> Iterator[tuple[str, str]]:
    for param in params:
        value = param.value
        if not value or value.isalnum():
            continue
        # A link may lie under one more layer of escapes than its place needs.
        if looks_like_link(value) or ("%" in value and looks_like_link(value := unescape(value))):
            yield param.key, value


def _may_be_signed(text: str) -> bool:
    """A quick test. False only where neither the link nor any link inside it has a signature."""
    try:
        scheme, _, _, host, _, path, query, fragment = fields_of(text)
    except URLError:
        return True
    if scheme not in WEB or len(text) > _SHORT or (fragment and ("=" in fragment or "?" in fragment)):
        return True
    if not host or host[-1] == "." or unpacking_wrappers_named(host) or has_wrapper_shape(path):
        return True
    if not query:
        return False
    params = params_in(query)
    return signature_among(params) is not None or any(map(_may_be_signed, map(_link_of, links_in_values(params))))


def _inner_links(link: Parsed) -> Iterator[tuple[str, Parsed]]:
    wrapping, seen = peel(link), {link.reference.text}
    targets = {each.reference.text: each for each in wrapping.targets if each.url} if wrapping else {}
    for key, value in links_in_values(link.params + link.fragment_params):
        seen.add(value)
        yield key, targets.get(value) or read_inner(value)[0]
    # A relative target may resolve to the link itself.
    if wrapping:
        for each in wrapping.targets:
            if each.reference.text not in seen:
                yield wrapping.name, each if each.url else read_inner(each.text)[0]


# The page asks about the same few texts at each keystroke.
@lru_cache(maxsize=4)
def _links_in(text: str) -> tuple[list[_Found], bool]:
    """The link and all links inside it, and whether the search came to its end."""
    link = read(text)
    found, budget = [_Found((), link, signature_param_of(link))], limits.SIGNATURE_SEARCH_LENGTH
    for outer in found:
        for key, link in _inner_links(outer.link):
            budget -= len(link.text) + _COST_OF_A_LINK
            if budget < 0:
                return found, False
            found.append(_Found((*outer.place, key), link, signature_param_of(link)))
    return found, True


def _is_signed_anew(old: _Found, new: _Found) -> bool:
    """Another whole signature on another text comes from a signer, not from an edit."""
    before, after = old.signature_value or "", new.signature_value or ""
    shared = len(commonprefix([before, after])) + len(commonprefix([before[::-1], after[::-1]]))
    is_same_text = old.link.text.replace(_raw(old), "") == new.link.text.replace(_raw(new), "")
    return len(after) >= max(16, len(before) // 4) and shared < len(before) // 4 and not is_same_text


def _raw(found: _Found) -> str:
    return found.param.raw_value or "" if found.param else ""


def _verdict(old: _Found, new: _Found) -> str | None:
    """How the signature fares in the link that now carries it."""
    signature = signature_of(old.link) or Signature("")
    if signature.covers(new.link) != signature.covers(old.link):
        return "will no longer hold: a signed part has changed"
    is_in_fragment = old.param not in old.link.params
    if signature.may_cover(new.link) != signature.may_cover(old.link) or (
        is_in_fragment and new.link.reference.fragment != old.link.reference.fragment
    ):
        return "may no longer hold: a part that it may cover has changed"
    return None


def _loss(old: _Found, new: _Found | None) -> str | None:
    """What to say of a signature whose value is gone, given the link in its place."""
    if new is None or _is_signed_anew(old, new):
        return None
    return f"will no longer hold: it has been {'changed' if new.param else 'removed'}"


def _marks(found: _Found) -> list[object]:
    """A link with one of these marks is the same link, edited."""
    marks: list[object] = [(found.place, "host", host_of(found.link)), (found.place, "path", found.link.reference.path)]
    return [*marks, (found.place, "signature", found.param.key)] if found.param else marks


def _not_among(links: list[_Found], others: list[_Found]) -> list[_Found]:
    """Of two equal links, one may be edited while the other stays."""
    left, result = Counter(each.link.text for each in others), []
    for each in links:
        left[each.link.text] -= 1
        if left[each.link.text] < 0:
            result.append(each)
    return result


def _sentence(old: _Found, verdict: str) -> str:
    inside = f" of the link inside “{' › '.join(old.place)}”" if old.place else ""
    if signature := signature_of(old.link):
        return f"The signature ({signature.kind}){inside} {verdict}."
    key = old.param.key if old.param else ""
    return f"The parameter “{key}”{inside} looks like a signature. If it is one, it {verdict}."


def broken_signatures(before: str, after: str) -> list[str]:
    """A sentence for each signature of `before` that does not, or may not, hold in `after`."""
    if before == after or not _may_be_signed(before):
        return []
    olds, is_whole = _links_in(before)
    if not any(old.param for old in olds):
        return [] if is_whole else [_NOT_ALL_SEARCHED]
    news, is_new_whole = _links_in(after)
    by_signature: dict[str | None, list[_Found]] = {}
    by_mark: dict[object, _Found] = {}
    for new in reversed(_not_among(news, olds)):
        by_signature.setdefault(new.signature_value, []).append(new)
        by_mark |= dict.fromkeys(_marks(new), new)
    sentences = [] if is_whole and is_new_whole else [_NOT_ALL_SEARCHED]
    for old in _not_among(olds, news):
        if not old.param:
            continue
        if carriers := by_signature.get(old.signature_value):
            verdict = _verdict(old, carriers.pop())
        else:
            verdict = _loss(old, next((by_mark[mark] for mark in _marks(old) if mark in by_mark), None))
        sentences += [_sentence(old, verdict)] if verdict else []
    return list(dict.fromkeys(sentences))


def signature_values_in(text: str) -> set[str]:
    """The values of the signatures in a link, at any depth."""
    return {found.signature_value for found in _links_in(text)[0] if found.signature_value}
