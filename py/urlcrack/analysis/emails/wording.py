"""The rule on what an email asks of its reader, together with where its links lead.

Wording alone proves nothing, since honest senders also write that a password expires. It counts where neither the
sender nor the link's site is known, or where the two do not belong together.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from urlcrack.analysis.emails.contents import Contents, ShownLink
from urlcrack.analysis.emails.rules import brands_named, plain_words
from urlcrack.analysis.emails.trust import EndKind
from urlcrack.analysis.message import Words
from urlcrack.analysis.rules.finding import WARNING, Context
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.catalog import pretexts
from urlcrack.catalog.lures import UNSUBSCRIBING
from urlcrack.catalog.mailboxes import is_open_to_anyone

# Among more links than this, only those that call on the reader to act are what the email is about.
_FEW_LINKS = 5
# A receipt or a newsletter with more links than this has some to little-known sites as a matter of course.
_SHORT_EMAIL_LINKS = 10
_ELSEWHERE = frozenset({EndKind.UNKNOWN, EndKind.SHARED})
_NOT_TRUSTED = frozenset(EndKind) - {EndKind.TRUSTED}
_ENDS = {
    EndKind.KNOWN: "which is not known to be the sender's",
    EndKind.SENDERS: "a little-known site",
    EndKind.SENDERS_TRACKER: "a little-known site that may redirect",
    EndKind.HIDDEN: "which hides the destination",
    EndKind.SHARED: "where anyone can publish",
    EndKind.UNKNOWN: "a little-known site that is not the sender's",
}


@cache
def _pattern(lines: str) -> re.Pattern[str]:
    alternatives = "|".join(line.strip() for line in lines.strip().splitlines())
    return re.compile(rf"\b(?:{alternatives})".replace("~", r"(?:[^.!?\n]|\.\w){0,40}?\b"))


def _story_in(text: str, stories: Mapping[str, str]) -> str | None:
    return next((story for story, lines in stories.items() if _pattern(lines).search(text)), None)


def _calls_to_action(link: ShownLink) -> bool:
    return link.is_qr_code or _pattern(pretexts.CALLS_TO_ACTION).search(plain_words(link.text)) is not None


def _urls(contents: Contents) -> set[str]:
    return {each.url for each in contents.links}


def _main_links(contents: Contents, few: int) -> list[ShownLink]:
    links = [each for each in contents.links if not re.search(UNSUBSCRIBING, each.text or each.url)]
    called = [each for each in links if _calls_to_action(each)]
    return [*called, *links] if len({each.url for each in links}) <= few else called


def _borrowed_authority(contents: Contents) -> Words | None:
    """What the email says of itself beyond its story."""
    email = contents.email
    if any(_pattern(pretexts.DEPARTMENTS).search(plain_words(each.name)) for each in email.senders):
        return t"Its sender is named like a department."
    brands = brands_named(plain_words(email.subject or ""), False)
    return t"Its subject names {brands[0].name}." if brands else None


def _replies_to_a_free_mailbox(contents: Contents) -> bool:
    replies = (host for each in contents.email.addresses if each.header == "Reply-To" for host in each.hosts)
    return bool(contents.sender.site) and any(map(is_open_to_anyone, replies))


def _link_hit(story: str, links: list[ShownLink], kinds: frozenset[EndKind], more: Words | None = None) -> Hit | None:
    link = next((each for each in links if each.end.kind in kinds), None)
    if link is None:
        return None
    title = t"The email {story}, and links to {link.end.host}, {_ENDS[link.end.kind]}."
    detail = t"Phishing emails do that, and so do a few honest ones."
    return Hit(WARNING, title, t"{more} {detail}" if more else detail)


def _hits(contents: Contents, text: str) -> Iterator[Hit | None]:
    """From the strongest evidence down."""
    is_established, links = contents.sender.is_established, _main_links(contents, _FEW_LINKS)
    if story := _story_in(text, pretexts.ALARMING):
        yield _link_hit(story, links, _ELSEWHERE if is_established else _NOT_TRUSTED)
    if story := _story_in(text, pretexts.FRAUDS):
        is_doubtful = not is_established or _replies_to_a_free_mailbox(contents)
        detail = t"Fraudsters do that. Check with the sender in a way that you already know."
        yield Hit(WARNING, t"The email {story}.", detail) if is_doubtful else None
    if (
        not is_established
        and len(_urls(contents)) <= _SHORT_EMAIL_LINKS
        and (story := _story_in(text, pretexts.EVERYDAY))
    ):
        if authority := _borrowed_authority(contents):
            yield _link_hit(story, links, _NOT_TRUSTED, authority)
        yield _link_hit(story, _main_links(contents, 1), _ELSEWHERE)
        # A real tracker wraps the logo and the footer too.
        tracked = {each.url for each in contents.links if each.end.kind is EndKind.SENDERS_TRACKER}
        yield _link_hit(story, links, frozenset({EndKind.SENDERS_TRACKER})) if len(tracked) <= 2 else None


@rule("phishing-wording", "Worded like phishing", 62, on=On.CONTENTS)
def phishing_wording(contents: Contents, context: Context) -> Iterator[Hit]:
    """An email tells a story that is common in phishing, and its sender or its link is little known."""
    text = "\n".join(map(plain_words, (contents.email.subject or "", *contents.texts)))
    if hit := next(filter(None, _hits(contents, text)), None):
        yield hit


@rule("qr-code-only", "Link only in a QR code", 72, on=On.CONTENTS)
def qr_code_only(contents: Contents, context: Context) -> Iterator[Hit]:
    """An email leads to a little-known site only through a QR code, which filters miss and a phone opens."""
    written = [each for each in contents.links if not each.is_qr_code]
    # An established sender's tickets and invoices have codes beside their links.
    if written and contents.sender.is_established:
        return
    sites = {each.end.site for each in written if not re.search(UNSUBSCRIBING, each.text + each.url)}
    for _, _, end, is_qr_code in contents.links:
        if is_qr_code and end.kind not in (EndKind.TRUSTED, EndKind.KNOWN) and end.site not in sites:
            detail = t"It leads to {end.host}, {_ENDS[end.kind]}. Phishers use QR codes to get past filters."
            yield Hit(WARNING, t"A link is only in a QR code.", detail)
