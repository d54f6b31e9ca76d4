"""Guesses: every URL that can be seen in a link, short of its destination.

A hop's own guesses are the targets that its wrapper leaves in doubt, the other readings of its text, and the URLs
in its content. Content is searched twice: through what its values decode to, and as plain text, which finds a URL
in the middle of a sentence, a path or an app's own syntax.

Each guess is then a link like any other. It is unwrapped, and its own guesses are found in turn. All go into one list,
the nearest first, under the place in the hop that the first of them came from. For
`https://t.example/?d=<base64 of {"url": "https://www.google.com/url?q=https://evil.example/"}>` that is the Google
link and then evil.example, both in “d”.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from urlcrack.analysis.link.hops import Guess, Hop, Origin, hops_of, payload_spans
from urlcrack.analysis.link.values import Node, place_of_value
from urlcrack.analysis.message import Message, Words
from urlcrack.analysis.parsers.readings import cause_of_disagreement, rival_readings
from urlcrack.analysis.secrets.names import may_name_a_secret
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.syntax.details import details_of
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.hosts_in_text import domains_in
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.shorthand import file_url_of, hosts_in_list
from urlcrack.text import limits
from urlcrack.text.identifiers import words_of
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, Stretches

_REDIRECT_NAME = re.compile(
    r"redir(?!ect_uri\Z)|return|\A(?:url|u|to|go|goto|next|continue|dest|destination|target|out|link|forward|r)\Z",
    re.IGNORECASE,
)
# Under a name with one of these words, a bare host is a guess.
_LINK_WORDS = frozenset(
    {"url", "uri", "href", "link", "target", "dest", "destination", "redirect", "goto", "next", "callback", "relay"}
)
_URL_IN_TEXT = re.compile(
    r"""(?:https?|ftp|wss?|file|smb):[/\\]+[^\s/\\"'<>|][^\s"'<>|]*|\\\\[\w.-]+(?:@\w+){0,2}\\[^\s"'<>|&]*"""
    r"""|(?<![^="'(\s])//[\w-]++\.[^\s"'<>|]++""",
    re.IGNORECASE,
)
# Every URL in a text has one of these, also when it is escaped.
_find_url_sign = re.compile(r":[/\\%]|\\\\|//[\w-]++\.|%(?:3[aA]|5[cC])").search
_find_host_sign = re.compile("[.:%]").search
_HIDING = (NodeKind.ENCODING, NodeKind.COMPRESSION, NodeKind.ESCAPES)
_HOLD_GUESSES = (Origin.CONTENT, Origin.WRAPPER)
# A guess that has not been followed yet, with its URL as parsed.
type Candidate = tuple[Guess, Parsed]


def candidate(
    link: Parsed, origin: Origin, via: str, place: Words, spans: tuple[Span, ...] = (), suggests_redirect: bool = False
) -> Candidate:
    return Guess(
        link.text, link.host and link.host.ascii, via, origin, Message.of(place), spans, suggests_redirect
    ), link


@lru_cache(maxsize=1024)
def _names_a_link(name: str) -> bool:
    return _REDIRECT_NAME.search(name) is not None or not _LINK_WORDS.isdisjoint(words_of(name))


def _bare_link(name: str | None, value: str) -> Iterator[Parsed]:
    if name and "." in value and _names_a_link(name):
        # A site that puts its own name in front of the value turns @x.example into another host.
        link = read(value.strip().lstrip("@.") if re.match(r"\s*[@.]\w", value) else value.strip())
        # With a user it is an email address.
        if link.form is Form.BARE_HOST and link.reference.user is None:
            yield link


def _names_a_domain(link: Parsed) -> bool:
    return link.host is not None and (link.host.address is not None or any(domains_in(link.host.ascii)))


def _links_in_text(text: str) -> Iterator[Parsed]:
    for url in _URL_IN_TEXT.findall(text):
        link = read(file_url_of(url) or url.rstrip(".,;)"))
        if link.host and (not url.startswith("//") or _names_a_domain(link)):
            yield link


def _links_in_node(node: Node, name: str | None, suggests_redirect: bool) -> Iterator[tuple[Parsed, bool]]:
    """Not those inside a URL, which are found when that is followed."""
    if node.kind is NodeKind.FIELD:
        name = (node.name or "").rpartition(".")[2]
        suggests_redirect = _REDIRECT_NAME.search(name) is not None
    if node.kind is NodeKind.URL:
        link = read(file_url_of(node.text) or node.text)
        if link.host or link.form is not Form.BARE_HOST:
            yield link, suggests_redirect
        return
    for child in node.children:
        yield from _links_in_node(child, name, suggests_redirect or node.kind in _HIDING)
    if not node.children or node.kind is NodeKind.DOCUMENT:
        yield from ((link, suggests_redirect) for link in _bare_link(name, node.text))
        yield from ((link, False) for link in _links_in_text(node.text))


def _found_at(found: Iterable[tuple[Parsed, bool]], part: str, key: str | None, span: Span) -> Iterator[Candidate]:
    for link, suggests_redirect in found:
        # A key in base64 may start with //, and is no host for that.
        if not (key and link.form is Form.BARE_HOST and may_name_a_secret(key) and not _names_a_domain(link)):
            place = place_of_value(part, key)
            yield candidate(link, Origin.CONTENT, key or part, place, (span,), suggests_redirect)


def _in_content(hop: Hop) -> Iterator[Candidate]:
    link = hop.link
    searched = payload_spans(link, hop.wrapping)
    for part, key, span, node in hop.values:
        if found := list(_links_in_node(node, key, _REDIRECT_NAME.search(key or "") is not None)):
            searched.append(span)
            yield from _found_at(found, part, key, span)
    done = Stretches(searched)
    for part, params in (("query", link.params), ("fragment", link.fragment_params)):
        for param in params:
            name, text = param[:2]
            if not name.isalnum() and _find_url_sign(name):
                # What looks like a name and a value may be one URL with a query.
                name, text = "", unescape(link.text[param.start : param.end])
            if text and ("." in text or ":" in text) and not done.within(param.span):
                found = [(each, True) for each in _bare_link(name, text)] + [
                    (each, False) for each in _links_in_text(text)
                ]
                yield from _found_at(found, part, name or None, param.value_span if name else param.span)
    for part, span, text in _other_stretches(link):
        if not done.within(span) or _URL_IN_TEXT.match(text.lstrip("/!")):
            yield from _found_at(((each, False) for each in _links_in_text(text)), part, None, span)


def _other_stretches(link: Parsed) -> Iterator[tuple[str, Span, str]]:
    """The content that is not parameters, decoded."""
    reference = link.reference
    if link.scheme == "data":
        yield "content", reference.span("path"), str(details_of(link).get("text", ""))
    elif link.scheme in ("javascript", "vbscript"):
        span = reference.span("path")[0], len(link.text)
        yield "script", span, unescape(link.text[span[0] :])
    else:
        for part, raw in (("path", reference.path), ("fragment", reference.fragment)):
            if raw and _find_url_sign(raw):
                yield part, reference.span(part), unescape(raw)


def _other_readings(hop: Hop) -> Iterator[Candidate]:
    link, written = hop.link, hop.written
    if link.form is Form.HOST_LIST:
        for member, _ in hosts_in_list(link.reference)[1:]:
            yield candidate(read(f"{link.scheme}://{member}"), Origin.CONTENT, "host", t"the list of hosts")
    rivals = {read_host(each.host or ""): each.parser for each in rival_readings(link)}
    for host, parser in rivals.items():
        if host and link.host and host.name != link.host.name:
            spans = (cause_of_disagreement(written),)
            yield candidate(read(f"{link.scheme}://{host.ascii}/"), Origin.READING, parser, t"{parser}", spans)


def _may_hold_a_url(link: Parsed) -> bool:
    """Of a canonical link, by what follows its host."""
    path_start, path_end = link.reference.offsets[7]
    return bool(_find_url_sign(link.text, path_start) or _find_host_sign(link.text, path_end))


def _overshoots(guess: Guess, hop: Hop) -> bool:
    """Read as text, a wrapper's binary record runs on from its target into the next field."""
    wrapping = hop.wrapping
    if wrapping is None or not hop.is_last or len(wrapping.payload) != 1:
        return False
    is_in_payload = any(hop.link.text[start:end].rstrip("~") == wrapping.payload[0] for start, end in guess.spans)
    return is_in_payload and any(guess.url.startswith(target.text) for target in wrapping.targets)


def _candidates(hop: Hop) -> list[Candidate]:
    link, wrapping = hop.link, hop.wrapping
    found = []
    if wrapping and hop.is_last:
        found += [
            candidate(target, Origin.WRAPPER, wrapping.name, t"the {wrapping.name} link") for target in wrapping.targets
        ]
    if not link.is_canonical:
        found += _other_readings(hop)
    if hop.values or not link.is_canonical or _may_hold_a_url(link):
        found += (each for each in _in_content(hop) if not _overshoots(each[0], hop))
    return found


def with_guesses(hop: Hop, chain: Sequence[Hop], readings: Sequence[Candidate] = ()) -> Hop:
    """The hop with its guesses. Those in its `chain` are left out. `readings` are other readings of its text."""
    found = _candidates(hop)
    if not found and not readings:
        return hop
    waiting = deque([*readings, *found])
    seen, length, is_cut = {each.url for each in chain}, 0, False
    guesses: list[tuple[Guess, Hop]] = []
    while waiting and len(guesses) < limits.GUESSES and length <= limits.GUESSES_LENGTH:
        guess, link = waiting.popleft()
        for inner in () if link.text in seen else hops_of(link):
            if inner.url in seen:
                continue
            seen.add(inner.url)
            length += len(inner.url)
            is_cut = is_cut or inner.is_cut_short
            host = inner.link.host and inner.link.host.ascii
            guesses.append((guess._replace(url=inner.url, host=host, via=inner.via or guess.via), inner))
            for nested, parsed in () if guess.origin not in _HOLD_GUESSES else _candidates(inner):
                waiting.append((nested._replace(origin=Origin.CONTENT, place=guess.place, spans=guess.spans), parsed))
    has_more = is_cut or any(guess.url not in seen for guess, _ in waiting)
    return hop._replace(guesses=tuple(guesses), has_more_guesses=has_more)
