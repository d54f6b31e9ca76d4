"""Which email heads a source. Someone who reports an email forwards or attaches it, and the original is what matters.

A phisher can do the same to look like a reporter. So the choice changes only what is shown first, never a finding, and
an email with stronger signs of its own stays on top.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from urlcrack.analysis.emails.headers import Email
from urlcrack.analysis.rules.finding import NOTE, RANK, Finding
from urlcrack.analysis.rules.rule import RULES, On
from urlcrack.readers.events import Origin
from urlcrack.scan.rows import Row
from urlcrack.scan.source_name import ListedEmail

# These may come with an attack, but accuse no one: they tell of a doubt, a slip or the user's own policy.
_NO_SIGNS = frozenset(
    {"credentials", "invalid-target", "ip-internal", "limit-reached", "not-allowed", "unknown-tld", "unread"}
)


class Signs(NamedTuple):
    """The signs of an attack in one email. One that is quoted shares its links with the email that quotes it."""

    listed: ListedEmail
    on_sender: list[Finding]
    on_links: list[Finding]


def is_sign(finding: Finding) -> bool:
    """Whether it is a sign of an attack."""
    return finding.severity is not NOTE and RULES[finding.code].is_sign_of_attack and finding.code not in _NO_SIGNS


def signs_by_email(
    emails: Sequence[ListedEmail], on_senders: Iterable[tuple[ListedEmail, Finding]], rows: Iterable[Row]
) -> list[Signs]:
    on_sender: dict[ListedEmail, list[Finding]] = {listed: [] for listed in emails}
    on_links: dict[Origin, list[Finding]] = {listed.origin: [] for listed in emails}
    for listed, finding in on_senders:
        on_sender[listed] += filter(is_sign, [finding])
    for row in rows if emails else ():
        if row.assessment.findings and row.email:
            on_links[row.email] += filter(is_sign, row.assessment.findings)
    return [Signs(listed, on_sender[listed], on_links[listed.origin]) for listed in emails]


def _identity(email: Email) -> tuple[str | None, str | None]:
    return email.written_in("From"), email.subject


def _originals(signs: Sequence[Signs]) -> Iterator[tuple[int, Signs]]:
    notices = {each.listed.origin for each in signs if each.listed.email.is_notice}
    outer = _identity(signs[0].listed.email)
    for number, each in enumerate(signs[1:], 1):
        origin, email = each.listed
        holders = origin.emails if email.is_quoted else origin.emails[:-1]
        # A signed email holds a copy of its own headers, and a saved web page has headers but no sender.
        has_sender = email.is_quoted or any(sender.hosts for sender in email.addresses if sender.header == "From")
        if has_sender and notices.isdisjoint(holders) and _identity(email) != outer:
            yield number, each


def _order(candidate: tuple[int, Signs]) -> tuple[int, ...]:
    number, ((origin, email), own, on_links) = candidate
    # What an email says and attaches is shared with the one that quotes it, as its links are.
    on_headers = [each for each in own if not RULES[each.code].on & (On.CONTENTS | On.FILE_NAME | On.PAGE)]
    findings = on_headers, own + on_links
    sender, links = (max((RANK[each.severity] for each in some), default=-1) for some in findings)
    return max(sender, links), sender, len(origin.emails), number if email.is_quoted else -number


def heading_of(signs: Sequence[Signs]) -> ListedEmail:
    """The most suspect; of equals the innermost, and of those that are attached side by side the first."""
    return max([(0, signs[0]), *_originals(signs)], key=_order)[1].listed
