"""Covering the secrets of a text."""

import re
from collections.abc import Iterable

from urlcrack.analysis.secrets.links import secret_spans
from urlcrack.analysis.secrets.signs import SecretKind
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, Stretches, covered
from urlcrack.text.vocabulary import Vocabulary

BULLETS = "••••••"
# Takes the place of a secret where the covered text must still parse.
STAND_IN = "hiddenpassword"
_QUOTATION = re.compile("(?<=“)[^“”]+(?=”)")


class Masking(Vocabulary):
    NOTHING = "nothing"
    # For the user's own screen.
    PASSWORDS = "passwords"
    # For what is passed on to others.
    SECRETS = "secrets"


class MaskedText:
    """A text of which some stretches are not to be shown. Positions are those of the whole text."""

    def __init__(self, text: str, hidden: Iterable[Span], mask: str) -> None:
        self._text, self._mask = text, mask
        self._stretches = Stretches(hidden)
        self.hidden = self._stretches.spans

    def __len__(self) -> int:
        return len(self._text)

    def __str__(self) -> str:
        return covered(self._text, self.hidden, self._mask)

    def hides(self, span: Span) -> bool:
        return bool(self._stretches.within(span))

    def at(self, span: Span) -> str:
        start, end = span
        inner = [(max(a, start) - start, min(b, end) - start) for a, b in self._stretches.within(span)]
        return covered(self._text[start:end], inner, self._mask)

    def parseable(self) -> str:
        return covered(self._text, self.hidden, STAND_IN)

    def shares_text_with(self, words: str) -> bool:
        """Whether `words` were cut from a hidden stretch, or hold one, in any letter case."""
        words = unescape(words).lower().removesuffix("…")
        stretches = (unescape(self._text[start:end]).lower() for start, end in self.hidden)
        return any(words in stretch or (len(stretch) > 3 and stretch in words) for stretch in stretches)

    def message(self, words: str) -> str:
        """A message about this text, without its quotations of what is hidden."""
        if not self.hidden:
            return words
        return _QUOTATION.sub(lambda quote: self._mask if self.shares_text_with(quote[0]) else quote[0], words)


class Masker:
    def __init__(self, masking: Masking = Masking.PASSWORDS, mask: str = BULLETS) -> None:
        self.masking, self.mask = masking, mask

    def parsed(self, link: Parsed) -> MaskedText:
        only = SecretKind.PASSWORD if self.masking is Masking.PASSWORDS else None
        return MaskedText(link.text, () if self.masking is Masking.NOTHING else secret_spans(link, only), self.mask)

    def link(self, text: str) -> str:
        return str(self.parsed(read(text)))
