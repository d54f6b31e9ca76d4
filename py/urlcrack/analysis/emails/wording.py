"""The rule on what an email asks of its reader, together with where its links lead.

Wording alone proves nothing, since honest senders also write that a password expires. It counts where neither the
sender nor the link's site is known, or where the two do not belong together.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from urlcrack.analysis.emails.contents import Contents, ShownLink
from urlcrack.analysis.emails.rules import brands_named, plain_words
from urlcrack.analysis.emails.trust import ELSEWHERE, EndKind, is_senders
from urlcrack.analysis.message import Words
from urlcrack.analysis.rules.finding import WARNING, Context
from urlcrack.analysis.rules.link_text import may_name_a_site
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.catalog import pretexts
from urlcrack.catalog.brands import Brand, owner_of
from urlcrack.catalog.lures import UNSUBSCRIBING
from urlcrack.catalog.mailboxes import is_open_to_anyone
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import read
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.percent import unescape

# Among more links than this, only those that call on the reader to act are what the email is about.
_FEW_LINKS = 5
# A receipt or a newsletter with more links than this has some to little-known sites as a matter of course.
_SHORT_EMAIL_LINKS = 10
# A link's text that is longer than this is a headline or a sentence, not a button.
_BUTTON_WORDS = 5
_NAME_LENGTH = 5
# These scripts leave no gaps between words, or join endings to them.
_WORD_START = "(?<![a-z0-9а-яё])"
_OTHER_SCRIPT = lazy_pattern("[\u0400-\u04ff\u3040-\ud7af]")
_find_small_print = re.compile(r"(?i)\b(?:privacy|terms|legal)\b").search
_NOT_TRUSTED = frozenset(EndKind) - {EndKind.TRUSTED}
_FRAUD = t"Fraudsters do that. Ask the sender in a way that you already know."
_ENDS = {
    EndKind.KNOWN: "which is not known to be the sender's",
    EndKind.SENDERS: "a little-known site",
    EndKind.SENDERS_TRACKER: "a little-known site that may redirect",
    EndKind.HIDDEN: "which hides the destination",
    EndKind.DOCUMENT: "where anyone can publish",
    EndKind.SHARED: "which anyone can use for a page or a redirect",
    EndKind.UNKNOWN: "a little-known site that is not the sender's",
}


@cache
def _pattern(lines: str) -> re.Pattern[str]:
    alternatives = "|".join(line.strip() for line in lines.strip().splitlines())
    return re.compile(f"{_WORD_START}(?:{alternatives})".replace("~", rf"(?:[^.!?。\n]|\.\w){{0,40}}?{_WORD_START}"))


def _readings(text: str) -> str:
    """Cyrillic letters may be Russian, or stand in for Latin ones."""
    has_other_script = not text.isascii() and _OTHER_SCRIPT.search(text)
    return f"{plain_words(text)}\n{text.lower()}" if has_other_script else plain_words(text)


def _story_in(text: str, stories: Mapping[str, str]) -> str | None:
    return next((story for story, lines in stories.items() if _pattern(lines).search(text)), None)


def _says(text: str, lines: str) -> bool:
    return _pattern(lines).search(_readings(text)) is not None


def _calls_to_action(link: ShownLink) -> bool:
    return link.is_qr_code or _says(link.text.replace(link.end.site, ""), pretexts.CALLS_TO_ACTION)


def _is_button(link: ShownLink) -> bool:
    """A few words in any language that hide the address. A product's name on a link to its site hides nothing."""
    words = plain_words(link.text).split()
    is_named = any(len(word) >= _NAME_LENGTH and word in link.end.site for word in words)
    return 0 < len(words) <= _BUTTON_WORDS and not is_named and not may_name_a_site(link.text)


def _count(links: Iterable[ShownLink]) -> int:
    return len({each.url for each in links})


def _is_written_page(link: ShownLink) -> bool:
    """Plain text has no buttons, so the address of a page stands in for one. A signature has a front page."""
    return (link.is_written_out or link.text == link.url) and bool(read(link.url).reference.path.strip("/"))


def _is_everyday_button(link: ShownLink) -> bool:
    return _calls_to_action(link) and _story_in(_readings(link.text), pretexts.EVERYDAY) is not None


def _borrowed_brand(contents: Contents) -> Brand | None:
    """A copy of a brand's email keeps the links in its small print."""
    ends = (each.end for each in contents.links if each.end.kind is EndKind.TRUSTED and _find_small_print(each.text))
    hosts = filter(None, (read_host(each.host) for each in ends))
    return next(filter(None, (owner_of(host) for host in hosts if not is_senders(host, contents.sender))), None)


def _borrowed_name(contents: Contents, links: Sequence[ShownLink]) -> str | None:
    """That of the reader's organization, in an outsider's name or in the host of a link."""
    email = contents.email
    hosts = (host for each in email.to[:_FEW_LINKS] for host in each.hosts if not is_open_to_anyone(host))
    names = {re.split("[.-]", host.site)[0]: host.site for host in hosts if host.site != contents.sender.site}
    for name, site in names.items():
        places = [
            each.name.lower().replace(" ", "") for each in email.senders if each.address and site not in str(each)
        ]
        places += (each.end.host for each in links if _calls_to_action(each) and each.end.site != site)
        if len(name) >= _NAME_LENGTH and any(name in each for each in places):
            return site
    return None


def _second_sign(contents: Contents, text: str, links: Sequence[ShownLink]) -> Words | None:
    """What makes an everyday story alarming."""
    email = contents.email
    if any(_says(each.name, pretexts.DEPARTMENTS) for each in email.senders):
        return t"Its sender is named like a department."
    for words in (
        *(each.name for each in email.senders),
        email.subject or "",
        *(each.text for each in links if _calls_to_action(each)),
    ):
        if brands := brands_named(plain_words(words[: limits.SENDER_NAME_LENGTH]), True):
            return t"It names {brands[0].name}."
    if brand := _borrowed_brand(contents):
        return t"Its small print links to {brand.name}."
    if contents.sender.is_checked and (site := _borrowed_name(contents, links)):
        return t"It uses the name of the reader's domain, {site}."
    if "fail" in email.results_of("DMARC") and not email.is_excused:
        return t"It failed DMARC."
    readers = [each.address.lower() for each in email.to if each.address][:_FEW_LINKS]
    if any(reader in unescape(each.url).lower() for each in links if _calls_to_action(each) for reader in readers):
        return t"The link holds the reader's address."
    return t"It presses for haste." if _pattern(pretexts.PRESSURE).search(text) else None


def _replies_to_a_free_mailbox(contents: Contents) -> bool:
    replies = (host for each in contents.email.addresses if each.header == "Reply-To" for host in each.hosts)
    return bool(contents.sender.site) and any(map(is_open_to_anyone, replies))


def _link_hits(
    story: str, links: Iterable[ShownLink], kinds: Collection[EndKind], more: Words | None = None
) -> Iterator[Hit]:
    detail = t"Phishing emails do that, and so do a few honest ones."
    for end in (each.end for each in links if each.end.kind in kinds):
        title = t"The email {story}, and links to {end.host}, {_ENDS[end.kind]}."
        yield Hit(WARNING, title, t"{more} {detail}" if more else detail)


def _hits(contents: Contents) -> Iterator[Hit]:
    """From the strongest evidence down."""
    email, is_established = contents.email, contents.sender.is_established
    links = [each for each in contents.links if not re.search(UNSUBSCRIBING, each.text or each.url)]
    called, count = list(filter(_calls_to_action, links)), _count(links)
    # Whatever its words, a button calls for action if it is a stranger's only link and leaves their site.
    if count == 1 and contents.sender.is_checked and contents.sender.site and not is_established:
        called = called or [each for each in links if each.end.kind in ELSEWHERE and _is_button(each)]
    # A real bounce writes out the links of other servers, and has no buttons.
    main = [*called, *links] if count <= _FEW_LINKS and not email.is_notice else called
    # A button in an attachment may be all the text there is.
    labels = (each.text for each in called[:_FEW_LINKS])
    text = "\n".join(map(_readings, (*contents.texts, *labels)))
    if story := _story_in(text, pretexts.ALARMING):
        yield from _link_hits(story, main, ELSEWHERE if is_established else _NOT_TRUSTED)
        if not links and _replies_to_a_free_mailbox(contents):
            yield Hit(WARNING, t"The email {story}, and replies go to a free mailbox.", _FRAUD)
    # A receipt from a real shop also gives a number to call, but it has links.
    frauds = pretexts.FRAUDS if links and contents.sender.site else pretexts.FRAUDS | pretexts.CALLBACKS
    if (story := _story_in(text, frauds)) and (not is_established or _replies_to_a_free_mailbox(contents)):
        yield Hit(WARNING, t"The email {story}.", _FRAUD)
    story = _story_in(text, pretexts.EVERYDAY) if count <= _SHORT_EMAIL_LINKS else None
    if story and (sign := _second_sign(contents, text, main)):
        yield from _link_hits(story, main, [EndKind.SHARED] if is_established else _NOT_TRUSTED, sign)
    if story and not is_established:
        yield from _link_hits(story, called, ELSEWHERE)
    doubtful = [each for each in links if each.end.kind is not EndKind.TRUSTED]
    if story and _count(doubtful) == 1 and count <= _FEW_LINKS and contents.sender.is_checked and not email.is_notice:
        # An established sender's account may have been taken over. There the button itself must tell the story.
        pages = filter(_is_everyday_button if is_established else _is_written_page, doubtful)
        yield from _link_hits(story, pages, [EndKind.UNKNOWN, EndKind.SHARED])
    if count == 1 and not is_established and contents.sender.is_checked and not contents.has_words:
        pictures = (each for each in links if not each.text and not each.is_qr_code)
        yield from _link_hits("is only a picture", pictures, _NOT_TRUSTED - {EndKind.KNOWN})
    # An honest email has more to it than one button, and a real tracker wraps the logo and the footer too.
    if not is_established and _count(doubtful) == 1:
        yield from _link_hits(
            story or "asks for a click", called, [EndKind.UNKNOWN, EndKind.SHARED, EndKind.SENDERS_TRACKER]
        )


@rule("phishing-wording", "Worded like phishing", 68, on=On.CONTENTS)
def phishing_wording(contents: Contents, context: Context) -> Iterator[Hit]:
    """An email tells a story that is common in phishing, and its sender or its link is little known."""
    return islice(_hits(contents), 1)


@rule("qr-code-only", "Link only in a QR code", 72, on=On.CONTENTS)
def qr_code_only(contents: Contents, context: Context) -> Iterator[Hit]:
    """An email leads to a little-known site only through a QR code, which filters miss and a phone opens."""
    written = [each for each in contents.links if not each.is_qr_code]
    # An established sender's tickets and invoices have codes beside their links.
    if written and contents.sender.is_established:
        return
    sites = {each.end.site for each in written if not re.search(UNSUBSCRIBING, each.text + each.url)}
    for end in (each.end for each in contents.links if each.is_qr_code):
        if end.kind not in (EndKind.TRUSTED, EndKind.KNOWN) and end.site not in sites:
            detail = t"It leads to {end.host}, {_ENDS[end.kind]}. Phishers use QR codes to get past filters."
            yield Hit(WARNING, t"A link is only in a QR code.", detail)
