"""The clauses from which the findings on names and hosting are put together, and the spans that they mark."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import tenancy_of
from urlcrack.analysis.message import Words, capitalized, character, joined, quoted
from urlcrack.analysis.names.chosen import ChosenName
from urlcrack.analysis.names.likeness import Likeness
from urlcrack.analysis.names.paths import brand_in, cms_folder_in, may_show_a_form, sign_in_word_in
from urlcrack.analysis.rules.recipient import addresses_in
from urlcrack.syntax.confusables import script_of
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.spans import Span, overlaps

_BREAKS = "-._"
_NEAR_COPIES = {
    Likeness.DISGUISE: "has look-alike characters",
    Likeness.SLIP: "has letters doubled or swapped",
    Likeness.TYPO: "is a near misspelling",
}


class Sign(NamedTuple):
    # A clause, to be joined with others.
    words: Words
    spans: Iterable[Span] = ()


def sentence_of(signs: list[Sign]) -> Words:
    return t"{capitalized(joined('; ', (sign.words for sign in signs)))}."


def spans_of(hop: Hop, signs: list[Sign]) -> list[Span]:
    """The signs' own, and the host unless one of them stands in it."""
    spans = list(dict.fromkeys(span for sign in signs for span in sign.spans))
    return spans if any(overlaps(span, host) for span in spans for host in hop.host_span) else [*hop.host_span, *spans]


def span_in_host(hop: Hop, word: str) -> list[Span]:
    """Also in capitals or with breaks, as `Wells-Fargo`. The whole host, where it spells the word in another way."""
    start, end = hop.link.reference.span("host")
    places = [at for at in range(start, end) if hop.link.text[at] not in _BREAKS]
    bare = "".join(hop.link.text[at].lower()[0] for at in places)
    word = "".join(each for each in word if each not in _BREAKS)
    first = bare.find(word) if word else -1
    return [(places[first], places[first + len(word) - 1] + 1)] if first >= 0 else hop.host_span


def sign_in_signs(hop: Hop, name: str = "") -> Iterator[Sign]:
    """A word that is part of `name` does not count."""
    if may_show_a_form(hop.link) and (word := sign_in_word_in(hop.link, name)):
        yield Sign(t"the path has {quoted(word.what)}", [word.span])


def path_signs(hop: Hop) -> Iterator[Sign]:
    if may_show_a_form(hop.link) and (named := brand_in(hop.link)):
        yield Sign(t"the path names {named[0].name}", [named[1]])
    yield from sign_in_signs(hop)


def page_signs(hop: Hop) -> Iterator[Sign]:
    if folder := cms_folder_in(hop.link):
        yield Sign(t"the page is in {quoted(folder.what)}, a folder of the site's software", [folder.span])
    if address := next((each for each in addresses_in(hop) if not each.is_for_unsubscribing), None):
        yield Sign(t"the link holds an email address", [address.span])


def real_site(link: Parsed) -> str:
    tenancy = tenancy_of(link)
    if tenancy and tenancy.front:
        return f"{tenancy.publisher} on {tenancy.service.name}"
    return link.host.site if link.host else ""


def odd_characters(text: str) -> Words:
    odd = list(dict.fromkeys(each for each in text if not each.isascii()))
    foreign = [each for each in odd if script_of(each) != "LATIN"] or odd
    return t"{joined(', ', map(character, foreign[:4]))}{' and more' * (len(foreign) > 4)}"


def difference(host: Host, name: ChosenName, likeness: Likeness, real_domain: str) -> Words:
    """How a host's own label differs from that of the domain that it copies. It follows "its name"."""
    label, _, suffix = real_domain.partition(".")
    if not host.unicode.isascii():
        return t"has {odd_characters(host.unicode)}"
    if likeness is not Likeness.SAME:
        return t"{_NEAR_COPIES[likeness]}"
    if name.label.replace("-", "") != label.replace("-", ""):
        return t"is {quoted(name.label)}"
    where = "on a shared host" if name.service else "under another TLD" if name.suffix != suffix else ""
    if name.label == label:
        return t"is the same {where}"
    return t"is the same but for a hyphen, {where}" if where else t"is the same but for a hyphen"
