"""One secret, and its kinds."""

from typing import NamedTuple, Self

from urlcrack.analysis.message import Message, Words
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span
from urlcrack.text.vocabulary import Vocabulary

MASK = "REDACTED"


class SecretKind(Vocabulary):
    PASSWORD = "password"
    TOKEN = "token or key"
    CODE = "one-time code"
    SIGNATURE = "signature"
    RANDOM = "random value"
    # It was pasted on its own, so nothing says what it is for.
    VALUE = "bare value"
    # Decoding stopped, so it may hold any of the others.
    UNREAD = "value that was not decoded"


class Secret(NamedTuple):
    kind: SecretKind
    # Where it stands, in words.
    place: Words
    # What to hide. That is more than the secret where it is packed, as in base64.
    span: Span
    # The secret itself, by which it is known again in another hop or spelling.
    value: str

    def at(self, span: Span) -> Self:
        return self._replace(span=span)

    def moved(self, distance: int) -> Self:
        return self.at((self.span[0] + distance, self.span[1] + distance))

    def __repr__(self) -> str:
        return f"<{self.kind} in {Message.of(self.place)}>"


def is_mask(text: str) -> bool:
    return text.rstrip("0123456789-") == MASK


def secret_at(kind: SecretKind, place: Words, text: str, span: Span) -> list[Secret]:
    """It is none if the span is empty or holds a mask."""
    raw = text[slice(*span)]
    return [Secret(kind, place, span, unescape(raw))] if raw and not is_mask(raw) else []
