"""A pasted text that is more than a link: a message, a sentence or a scrap of markup.

Nearly any text parses as something: `USPS: Your parcel…` has the scheme `usps`. So the text is first read as one URL,
and then searched for links. If a browser or an app would open it as it stands, that reading stays, and the links in it
go along. Otherwise its first link takes its place. Either way no link of the text is left out, and a second reading
with another host is kept.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlcrack.analysis.link.bare_values import as_value, read_input
from urlcrack.analysis.link.unwrapping import follow
from urlcrack.analysis.lists.host_list import HostList
from urlcrack.catalog.unpacking import entities
from urlcrack.editing.prose.found import Found, Likelihood
from urlcrack.editing.prose.links import find_links
from urlcrack.editing.prose.whole import UNSPACED, can_exist, is_one_link, may_hold_words
from urlcrack.editing.refanging import browsers_host, live_links
from urlcrack.editing.repair import NEXT_LINK, REQUEST, Offer, Repair
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import Host, could_resolve
from urlcrack.syntax.hosts_in_text import IPV4
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import SCHEMES, SPECIAL_PORTS
from urlcrack.syntax.split import without_breaks
from urlcrack.syntax.url import URL
from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.spans import covered

# The code of the repair that takes the one link out of a text.
FOUND_LINK = "found-link"
NO_LINK = "The text holds no link."

_VALUE = r"""\s*+=\s*+(?P<quote>["']?+)(?P<url>(?<=")[^"]*+|(?<=')[^']*+|(?<!["'])[^\s<>]++)(?P=quote)"""
# Markup that names a link's target, with the text that it shows.
_MARKUP = (
    rf"(?<![?&])\bhref{_VALUE}(?:[^<>]{{0,2000}}+>(?P<label>.{{0,2000}}?)</a>)?",
    r"""(?<![?&])\b(?:src|action)\s*+=\s*+["']?(?P<url>//[^\s"'<>]++)(?P<label>)""",
    r"""\[url=["']?(?P<url>[^\s\[\]"']++)["']?\](?P<label>[^\[\]]*+)\[/url\]""",
    r'HYPERLINK\(\s*+"(?P<url>[^"]*+)"\s*+[,;]\s*+"(?P<label>[^"]*+)"',
    # Outlook and Gmail write a link so in plain text.
    r"(?<!\S)(?P<label>(?:https?://|www\.)[^\s<>]++) ?<(?P<url>https?://[^\s<>]++)>",
)
# Only a pasted message is searched for these: in a log, each line has one.
_ADDRESS_WITH_PORT = lazy_pattern(rf"(?<![\w.:/]){IPV4}:[0-9]{{2,5}}\b")
_TAG = lazy_pattern(r"<[^<>]*+>")
_SPACE = lazy_pattern(r"\s")
_TWO_WORDS = lazy_pattern(r"[^\s>][^\S\r\n]++\S")
_REFERENCE = lazy_pattern(r"\.{0,2}/[\w.]|[?#][\w.-]*+[=/]|(?!(?:href|src|URL)?=)[\w./%-]*+[?&]?[\w.-]*+=(?![\"'\s])")
# What follows these is their content, with or without a space.
_CONTENT = lazy_pattern(r"(?:java|vb)script:|mailto:|data:\s*+(?:[\w.+-]++/[\w.+-]++\s*+)?[;,]", re.IGNORECASE)
# As `zoommtg://`, `ms-word:ofe|u|` and `bitcoin:1A?label=` do, and `USPS:Your` does not.
_FOR_AN_APP = lazy_pattern(r"[^:]*+:[/\\]|[^:-]*+-[^:]*+:\S|[^:]*+:(?!\S*?[:.]\w*+/)\S*?[=|]|(?:tel|sms):[+0-9]", re.I)
_LOWER_CASE_SCHEME = lazy_pattern(r"[a-z][a-z0-9+.-]*+:\S")
_CALL = lazy_pattern(r"""\(["']\Z""")
_GREETING = lazy_pattern(r"(?:[A-Z][a-z]++|[^\x00-\x7f]++)[.,:!]*+\s*?\n")
_GLUED_WORDS = lazy_pattern(f"[{UNSPACED}]{{3}}")
_WIDE_PUNCTUATION = lazy_pattern("[。，、：！？【】（）]")
_FEWEST_WORDS = 4


class Pasted(NamedTuple):
    link: Parsed
    repairs: list[Repair]
    # Other readings of the text.
    others: list[Offer]
    later: Sequence[Found] = ()
    # What markup shows in place of the link.
    label: str | None = None
    uncut: str | None = None


def is_blocked_name(url: str, block: HostList | None) -> bool:
    """A whole TLD on the list does not make `setup.zip` a link."""
    return block is not None and "." in (block.match_link(read(url), widely=True) or "")


def _marked_links(text: str) -> Iterator[Found]:
    marks = (mark for pattern in _MARKUP for mark in re.finditer(pattern, text, re.IGNORECASE | re.DOTALL))
    end = 0
    for mark in sorted(marks, key=re.Match.start):
        url = entities(mark["url"]).strip()
        link = read(url)
        if mark.start() >= end and (link.host or link.reference.scheme):
            label, end = " ".join(entities(_TAG.sub("", mark["label"] or "")).split()), mark.end()
            yield Found(mark.start(), end, url, label or None)


def _plainest_first(found: Found, text: str) -> tuple[int, int]:
    """A name alone may be the sender's, or two words without a space between them. A long one is neither."""
    if found.start <= 1 and "/" not in found.url and text.startswith((":", "]", "】"), found.end):
        return -Likelihood.UNLIKELY, 0
    return -found.likelihood, 0 if "/" in found.url else 1000 - min(len(found.url), 999)


def links_of(text: str, block: HostList | None = None) -> list[Found]:
    """Each link once, refanged: the targets of markup, then the sure links, then the names."""
    marked = list(_marked_links(text))
    rest = covered(text, (each[:2] for each in marked), lambda stretch: " " * len(stretch))
    found = find_links(rest, Likelihood.NAME if block is None else Likelihood.UNLIKELY)
    links: dict[tuple[str, str | None, str | None], Found] = {}
    for each in (*marked, *sorted(found, key=lambda each: _plainest_first(each, text))):
        if each.likelihood is not Likelihood.UNLIKELY or is_blocked_name(each.url, block):
            uncut = each.uncut and live_links(each.uncut)[0]
            for url in live_links(each.url):
                links.setdefault((url, each.label, uncut), each._replace(url=url, uncut=uncut))
    return list(links.values()) or [Found(*each.span(), each[0]) for each in _ADDRESS_WITH_PORT.finditer(text)]


def final_host(link: Parsed) -> Host | None:
    """Where its wrappers lead, if anyone could answer there."""
    host = follow(link)[-1][0].reached_host
    return host if host and could_resolve(host) else None


def _is_web_url(text: str, link: Parsed, first: Found) -> bool:
    if not may_hold_words(text):
        return True
    found, whole = read(first.url), read(text)
    if not (found.host and can_exist(found.host)) and first.start == 0:
        return True
    if whole.is_for_browsers and whole.host and could_resolve(whole.host):
        is_message = "\n" in text and _TWO_WORDS.search(text)
        return not is_message or final_host(whole) not in (None, final_host(found))
    if may_hold_words(link.text):
        return is_one_link(link.text, is_cell=True)
    return "\n" not in text or final_host(link) is not None


def _is_bare_url(text: str, link: Parsed, first: Found) -> bool:
    if _TWO_WORDS.search(link.text):
        return "\n" not in text and is_one_link("https://" + link.text.removeprefix("//"), is_cell=True)
    before = text[: first.start]
    if _CALL.search(before):
        return False
    if _GREETING.match(text) or _WIDE_PUNCTUATION.search(before) or final_host(link) is None:
        return not may_hold_words(text)
    has_more = first.likelihood is Likelihood.LINK or first.end < len(text)
    return not (_GLUED_WORDS.search(before) and has_more)


def _is_url_of_other_scheme(text: str) -> bool:
    scheme, _, rest = text.partition(":")
    if _CONTENT.match(text) or _FOR_AN_APP.match(text):
        return True
    return not rest[:1].isspace() and (scheme.lower() in SCHEMES or (scheme.islower() and not may_hold_words(text)))


def is_one_url(text: str, link: Parsed, first: Found) -> bool:
    """`link` is the whole text with its repairs, and `first` is the link that would take its place."""
    if link.form is Form.VALUE:
        return False
    if link.form is Form.RELATIVE:
        most_words = _FEWEST_WORDS - 1 if text[0] in "./?" else 1
        return _REFERENCE.match(text) is not None and len(text[: first.start + 1].split()) <= most_words
    if link.form in (Form.BARE_HOST, Form.SCP):
        return _is_bare_url(text, link, first)
    if link.scheme in SPECIAL_PORTS and link.scheme != "file" and not link.text.partition(":")[2][:1].isspace():
        return _is_web_url(text, link, first)
    return _is_url_of_other_scheme(link.text)


def _first_of(links: list[Found], text: str, whole: Parsed) -> Pasted:
    first, *later = links
    link, repair = read(first.url), Repair(FOUND_LINK, "Took the link out of the text.")
    if count := len({each.url for each in later} - {first.url}):
        repair = Repair("first-link", f"Took this link out of the text, which has {count + 1:,}.")
    # An address bar would take the words for part of the name.
    if whole.form is Form.BARE_HOST and first.uncut and whole.text.startswith(first.uncut):
        return Pasted(link, [repair], [Offer("unrepaired", "the text as it stands", first.uncut)], later)
    is_other = browsers_host(text) not in (None, link.host)
    others = [Offer("unrepaired", "the text as it stands", without_breaks(text))] if is_other else []
    return Pasted(link, [repair], others, later, first.label, first.uncut)


def _with_sure_links(whole: Pasted, links: list[Found]) -> Pasted:
    """Joining lines must not hide a link to another host that stood on one of them."""
    known = {each.url for each in whole.later}
    sure = [each for each in links if each.likelihood is Likelihood.LINK and each.url not in known]
    hosts = {final_host(read(url)) for url in (whole.link.text, *known)} if sure else set()
    return whole._replace(later=[*whole.later, *(each for each in sure if final_host(read(each.url)) not in hosts)])


def _with_links_inside(whole: Pasted, text: str, links: list[Found]) -> Pasted:
    """The text stays one URL, but someone who taps it may open less of it, or one of its later words."""
    link, first = whole.link, min(links, key=lambda each: each.start)
    if _CONTENT.match(link.text) or any(each.code == "quoted-printable" for each in whole.repairs):
        return whole
    if link.spilled_password or link.reference.password:
        # No piece of a password may be shown as a link.
        links = [each for each in links if each.start > text.rfind("@")]
    space = _SPACE.search(text)
    later = [each for each in links if space and each.start > space.start()]
    if whole.later:
        return _with_sure_links(whole, later)
    if first.url == link.text:
        return whole._replace(uncut=first.uncut)
    host = final_host(read(first.url)) if first in links and first not in later and link.host else None
    if host and can_exist(host) and host != final_host(link) and not first.url.endswith("="):
        return whole._replace(
            others=[*whole.others, Offer("first-word", "its first link alone", first.url)], later=later
        )
    return (
        whole._replace(later=later) if _TWO_WORDS.search(link.text) or not link.host else _with_sure_links(whole, later)
    )


def _starts_in_password(found: Found, text: str, whole: Parsed) -> bool:
    """Taken out of the text, the rest of the password would pass for a user name, and be shown."""
    has_password = whole.spilled_password or whole.reference.password
    is_web = whole.reference.scheme is not None and whole.scheme in SPECIAL_PORTS
    return bool(has_password) and is_web and 0 < found.start < text.rfind("@") and not _TWO_WORDS.search(text)


def _without_base(given: str, block: HostList | None) -> Pasted:
    whole, text = Pasted(*read_input(given, None, is_pasted=True)), given.strip()
    link = whole.link
    if any(each.code == REQUEST for each in whole.repairs):
        return whole
    # A list of links has been cut at its lines already.
    later = [Found(0, 0, each.text) for each in whole.others if each.code == NEXT_LINK]
    whole = whole._replace(others=[each for each in whole.others if each.code != NEXT_LINK], later=later)
    if (link.host and not may_hold_words(text)) or (link.form is Form.VALUE and not later):
        return whole
    if links := links_of(text, block):
        is_kept = is_one_url(text, link, links[0]) and not (later and _TWO_WORDS.search(text))
        is_kept = is_kept or (not later and _starts_in_password(links[0], text, link))
        return _with_links_inside(whole, text, links) if is_kept else _first_of(links, text, link)
    has_label = (
        link.form is Form.ABSOLUTE
        and link.scheme not in SCHEMES
        and _TWO_WORDS.search(text)
        and not _is_url_of_other_scheme(link.text)
        and not _LOWER_CASE_SCHEME.match(text)
    )
    is_sentence = link.form is Form.RELATIVE and len(text.split()) >= _FEWEST_WORDS and not _REFERENCE.match(text)
    # With an email address in it, a sentence parses as a user name and a host.
    is_sentence = is_sentence or (link.form is Form.BARE_HOST and _SPACE.search(link.reference.user or "") is not None)
    return Pasted(as_value(text, "no-url", NO_LINK), [], []) if has_label or is_sentence else whole


def read_pasted(given: str, base: URL | None, block: HostList | None = None) -> Pasted:
    """A base may be left over from an earlier link, so what reads as a link without it never takes it silently."""
    if base is None:
        return _without_base(given, block)
    based = Pasted(*read_input(given, base, is_pasted=True))
    if any(each.code == REQUEST for each in based.repairs):
        return based
    alone = _without_base(given, block)
    link = alone.link
    if based.link.form is not Form.RESOLVED:
        return based if link.form is Form.VALUE else alone
    if link.host is None or link.text.startswith(("/", "\\")) or link.reference.scheme == based.link.scheme == "file":
        return based
    if link.text == based.link.text and (link.reference.scheme or not is_one_link(link.text, is_cell=True)):
        return based
    if any(each.code == "refanged" for each in based.repairs):
        # Nobody defangs a path.
        return alone._replace(
            repairs=[*alone.repairs, Repair("base-unused", "It names a host, so the base was not used.")]
        )
    if link.reference.scheme == "file" or link.host == based.link.host:
        return based
    return based._replace(others=[Offer("without-base", "the text without the base", link.absolute)], later=alone.later)
