"""Choosing which secrets to mask, and keeping a list of them."""

import re
import zlib
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from urlcrack.analysis.link.hops import Guess
from urlcrack.analysis.masked.text import MaskedText
from urlcrack.analysis.message import Message, Quote
from urlcrack.analysis.rules.finding import Finding, Severity
from urlcrack.analysis.secrets.links import search_of
from urlcrack.analysis.secrets.prose import secrets_in_disguised_link, secrets_in_later_links, secrets_in_prose
from urlcrack.analysis.secrets.secret import MASK, Secret, SecretKind
from urlcrack.analysis.secrets.shapes import random_runs
from urlcrack.syntax.hosts import could_resolve
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.split import without_breaks
from urlcrack.text import limits
from urlcrack.text.percent import encode, unescape
from urlcrack.text.spans import Span, overlaps
from urlcrack.text.visible import visible
from urlcrack.text.vocabulary import Vocabulary

BULLETS = "••••••"
# A shorter secret could be any word of the link.
_LEAST_LEARNED = 6
_PLAIN_RUN = re.compile(r"\A[A-Za-z0-9]{8,}|[A-Za-z0-9]{16,}")
_NO_NAME = re.compile("['\"\n=/]|: ")


class Masking(Vocabulary):
    NOTHING = "nothing"
    # For the user's own screen.
    PASSWORDS = "passwords"
    # For what is passed on to others.
    SECRETS = "secrets"


class MaskedFinding(NamedTuple):
    code: str
    severity: Severity
    title: str
    detail: str
    hop: int
    spans: tuple[Span, ...] = ()
    # It came with a share link, which anyone can forge.
    is_sent: bool = False

    @property
    def message(self) -> str:
        return f"{self.title} {self.detail}"


class MaskedLink(NamedTuple):
    """Another link than the one that is shown, with where it comes from or why it is offered."""

    about: str
    text: str
    revealed: str
    host: str | None = None


class FoundSecret(NamedTuple):
    """A secret that a masker has come across."""

    # Names it in `keep`, without being it.
    number: int
    kind: SecretKind
    place: str
    is_kept: bool


def _number(secret: Secret) -> int:
    return zlib.crc32(secret.value.encode("utf-8", "replace"))


def _place(secret: Secret, before: str) -> str:
    """Where a text that is no link is read as one, a "name" can be any stretch of it, and so hold a secret or start
    with the end of the one `before`."""
    place = Message.of(secret.place)
    name = "".join(part.text for part in place if isinstance(part, Quote))
    may_leak = _NO_NAME.search(name) or any(random_runs(name)) or (len(name) > 4 and name[:4] in before[-80:])
    return "the text" if may_leak else str(place)


# The page asks about one link several times.
@lru_cache(maxsize=4)
def _search(link: Parsed) -> tuple[list[Secret], int]:
    secrets, searched = search_of(link)
    return [*secrets, *secrets_in_disguised_link(link.text), *secrets_in_later_links(link.text)], searched


def _all_but_the_host(link: Parsed) -> list[Span]:
    """For a link that there is no time left to search."""
    reference, end = link.reference, len(link.text)
    if link.host is None or not could_resolve(link.host) or link.spilled_password:
        return [(0, end)]
    spans = (reference.span("authority")[0], reference.span("host")[0] - 1), (reference.span("path")[0] + 1, end)
    return [span for span in spans if span[0] < span[1]]


class Masker:
    """`keep` has the numbers of the secrets that the user wants left in."""

    def __init__(self, masking: Masking = Masking.PASSWORDS, keep: Collection[int] = ()) -> None:
        self.mask = MASK if masking is Masking.SECRETS else BULLETS
        self.masking, self._keep = masking, frozenset(keep)
        self._learned: dict[str, Secret] = {}
        # Secrets that are links themselves, and so come up again as guesses.
        self._links: dict[str, Secret] = {}
        self._searched = 0
        self._found: dict[int, FoundSecret] = {}

    @property
    def found(self) -> list[FoundSecret]:
        return list(self._found.values())

    def _is_wanted(self, secret: Secret) -> bool:
        return self.masking is Masking.SECRETS or secret.kind is SecretKind.PASSWORD

    def _hidden(self, secrets: list[Secret]) -> list[Span]:
        hidden: list[Span] = []
        reach, before = 0, ""
        for secret in sorted(filter(self._is_wanted, secrets), key=lambda each: (each.span[0], -each.span[1])):
            number = _number(secret)
            # The name of a secret inside another may be a piece of that one.
            if secret.span[1] > reach or (
                hidden and secret.span == hidden[-1] and secret.kind is not SecretKind.RANDOM
            ):
                self._found.setdefault(
                    number, FoundSecret(number, secret.kind, _place(secret, before), number in self._keep)
                )
            if number not in self._keep:
                hidden.append(secret.span)
                before = secret.value if secret.span[1] > reach else before
                reach = max(reach, secret.span[1])
        return hidden

    def learn(self, text: str) -> None:
        """Mask this text's secrets wherever they come up, also where a repair has taken their names away."""
        for secret in () if self.masking is Masking.NOTHING else filter(self._is_wanted, secrets_in_prose(text)):
            if len(secret.value) >= _LEAST_LEARNED and len(self._learned) < limits.SECRETS_LEARNED:
                # A run of plain characters is the same under any number of encodings.
                runs = _PLAIN_RUN.findall(secret.value)[:2]
                # A repair may keep the = of a soft break that falls inside it.
                written = text[slice(*secret.span)]
                unbroken = [without_breaks(written)] if "\n" in written else []
                self._learned |= dict.fromkeys((secret.value, encode(secret.value), *runs, *unbroken), secret)

    def _repeats(self, link: Parsed) -> Iterator[Secret]:
        host = link.reference.span("host")
        for spelling, secret in self._learned.items():
            start = link.text.find(spelling)
            while start >= 0:
                span = (start, start + len(spelling))
                # Whatever the text says, the host stays visible.
                sides = [(start, host[0]), (host[1], span[1])] if overlaps(span, host) else [span]
                yield from (secret.at(side) for side in sides if side[0] < side[1])
                start = link.text.find(spelling, span[1])

    def parsed(self, link: Parsed) -> MaskedText:
        if self.masking is Masking.NOTHING:
            return MaskedText(link.text, (), self.mask)
        if self._searched > limits.SECRET_SEARCH_LENGTH:
            spans = _all_but_the_host(link)
            self._hidden([Secret(SecretKind.UNREAD, t"the link", span, "") for span in spans])
            return MaskedText(link.text, spans, self.mask)
        found, searched = _search(link)
        self._searched += searched
        secrets = [*found, *self._repeats(link)]
        if (whole := self._links.get(link.text)) and (start := link.reference.span("path")[0] + 1) < len(link.text):
            secrets.append(whole.at((start, len(link.text))))
        for secret in (each for each in secrets if "//" in each.value and each.kind is not SecretKind.UNREAD):
            self._links |= dict.fromkeys((secret.value, secret.value.replace("+", " "), unescape(secret.value)), secret)
        hidden = self._hidden(secrets)
        return MaskedText(link.text, hidden, self.mask, link.host and (link.reference.span("host"), link.host.ascii))

    def link(self, text: str) -> str:
        return str(self.parsed(read(text)))

    def guess(self, guess: Guess, about: str = "") -> MaskedLink:
        text = self.parsed(link := read(guess.url))
        return MaskedLink(about, str(text), guess.url, None if text.hides(link.reference.span("host")) else guess.host)

    def finding(self, finding: Finding, hop: MaskedText | None = None) -> MaskedFinding:
        """`hop` is the masked form of the finding's hop, where the caller has it already."""

        def render(message: Message) -> str:
            # Without a link, it quotes free text such as an email's headers.
            return visible(
                message.rendered(lambda part: str(self.prose(part.text))) if hop is None else hop.render(message)
            )

        if finding.url and (hop is None or not hop.is_of(finding.url)):
            hop = self.parsed(read(finding.url))
        title, detail = render(finding.title_parts), render(finding.detail_parts)
        return MaskedFinding(finding.code, finding.severity, title, detail, finding.hop, finding.spans)

    def prose(self, text: str) -> MaskedText:
        return MaskedText(
            text, () if self.masking is Masking.NOTHING else self._hidden(secrets_in_prose(text)), self.mask
        )
