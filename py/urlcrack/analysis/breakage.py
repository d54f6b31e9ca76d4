"""Which signatures a change to a link breaks, in the link itself and in the links inside it.

A signed link is known again by the value of its signature, so it may move to another parameter or depth. Where that
value is gone, the link that now stands in its place tells whether the signature was damaged or the link replaced.
"""

from os.path import commonprefix
from typing import NamedTuple

from urlcrack.analysis.signing import seal_of, signature_of
from urlcrack.analysis.unwrapping import peel
from urlcrack.catalog.signatures import Signature
from urlcrack.editing.nested import read_inner
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, looks_like_link
from urlcrack.text.limits import MB
from urlcrack.text.percent import unescape

# How much nested text is searched for signatures.
SIGNATURE_SEARCH_LENGTH = 8 * MB
# What reading one more link costs, in characters.
_COST_OF_A_LINK = 200
_NOT_ALL_SEARCHED = "The link holds more nested links than were searched, so a signature among them may no longer hold."


class _Found(NamedTuple):
    # The parameters or wrappers that hold it, from the outside in.
    place: tuple[str, ...]
    link: Parsed
    seal: Param | None

    @property
    def seal_value(self) -> str | None:
        return (self.seal.value or "") if self.seal else None


def _inner_links(link: Parsed) -> list[tuple[str, str]]:
    inner = [(each.key, each.value) for each in link.params + link.fragment_params if each.value]
    # A link may lie under one more layer of escapes than its place needs.
    inner = [(key, value if looks_like_link(value) else unescape(value)) for key, value in inner]
    inner = [(key, value) for key, value in inner if looks_like_link(value)]
    wrapping, known = peel(link), {value for _, value in inner}
    return (
        inner + [(wrapping.name, each.text) for each in wrapping.targets if each.text not in known]
        if wrapping
        else inner
    )


def _links_in(text: str) -> tuple[list[_Found], bool]:
    """The link and all links inside it, and whether the search came to its end."""
    link = read(text)
    found, budget = [_Found((), link, seal_of(link))], SIGNATURE_SEARCH_LENGTH
    for outer in found:
        for key, value in _inner_links(outer.link):
            budget -= len(value) + _COST_OF_A_LINK
            if budget < 0:
                return found, False
            link = read_inner(value)[0]
            found.append(_Found((*outer.place, key), link, seal_of(link)))
    return found, True


def _is_signed_anew(old: _Found, new: _Found) -> bool:
    """Another whole signature on another text comes from a signer, not from an edit."""
    before, after = old.seal_value or "", new.seal_value or ""
    shared = len(commonprefix([before, after])) + len(commonprefix([before[::-1], after[::-1]]))
    is_same_text = old.link.text.replace(_raw(old), "") == new.link.text.replace(_raw(new), "")
    return len(after) >= max(16, len(before) // 4) and shared < len(before) // 4 and not is_same_text


def _raw(found: _Found) -> str:
    return found.seal.raw_value or "" if found.seal else ""


def _verdict(old: _Found, heirs: list[_Found]) -> str | None:
    """How the signature fares in the best of the links that still carry it."""
    signature = signature_of(old.link) or Signature("")
    heirs = [new for new in heirs if signature.covers(new.link) == signature.covers(old.link)]
    if not heirs:
        return "will no longer hold: a signed part has changed"
    is_in_fragment = old.seal not in old.link.params
    for new in heirs:
        is_alike = signature.may_cover(new.link) == signature.may_cover(old.link)
        if is_alike and not (is_in_fragment and new.link.reference.fragment != old.link.reference.fragment):
            return None
    return "may no longer hold: a part that it may cover has changed"


def _loss(old: _Found, successors: list[_Found]) -> str | None:
    """What to say of a signature whose value is gone, given the new links in its place."""
    for new in successors:
        is_same_link = not old.place or new.link.host == old.link.host
        if is_same_link and not _is_signed_anew(old, new):
            return f"will no longer hold: it has been {'changed' if new.seal else 'removed'}"
    return None


def _sentence(old: _Found, verdict: str) -> str:
    inside = f" of the link inside “{' › '.join(old.place)}”" if old.place else ""
    if signature := signature_of(old.link):
        return f"The signature ({signature.kind}){inside} {verdict}."
    key = old.seal.key if old.seal else ""
    return f"The parameter “{key}”{inside} looks like a signature. If it is one, it {verdict}."


def broken_signatures(before: str, after: str) -> list[str]:
    """A sentence for each signature of `before` that does not, or may not, hold in `after`."""
    if before == after:
        return []
    olds, is_whole = _links_in(before)
    signed = [old for old in olds if old.seal]
    if not signed:
        return [] if is_whole else [_NOT_ALL_SEARCHED]
    news, is_new_whole = _links_in(after)
    old_texts, new_texts = ({each.link.text for each in found} for found in (olds, news))
    by_seal: dict[str | None, list[_Found]] = {}
    by_place: dict[tuple[str, ...], list[_Found]] = {}
    for new in news:
        if new.link.text not in old_texts:
            by_seal.setdefault(new.seal_value, []).append(new)
            by_place.setdefault(new.place, []).append(new)
    sentences = [] if is_whole and is_new_whole else [_NOT_ALL_SEARCHED]
    for old in signed:
        heirs = by_seal.get(old.seal_value)
        if heirs:
            verdict = _verdict(old, heirs)
        else:
            verdict = None if old.link.text in new_texts else _loss(old, by_place.get(old.place, []))
        sentences += [_sentence(old, verdict)] if verdict else []
    return list(dict.fromkeys(sentences))


def seals_in(text: str) -> set[str]:
    """The values of the signatures in a link, at any depth."""
    return {found.seal_value for found in _links_in(text)[0] if found.seal_value}
