"""A text of which some stretches are hidden."""

import re
from collections.abc import Iterable
from functools import cached_property

from urlcrack.analysis.message import Inserted, Message, Quote, Words, problem_message
from urlcrack.text.errors import Problem
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, Stretches, covered

# Takes the place of a secret where the masked text must still parse.
STAND_IN = "hiddenpassword"
_SETTING = re.compile(r"(?<==)[^\s;]*[^\s;.,]")
_NAME = re.compile(r"[?&#]([\w.-]++)=")


class MaskedText:
    """A text of which some stretches are not to be shown. Positions are those of the whole text."""

    def __init__(self, text: str, hidden: Iterable[Span], mask: str, host: tuple[Span, str] | None = None) -> None:
        self._text, self._mask = text, mask
        self._stretches = Stretches(hidden)
        self.hidden = self._stretches.spans
        self._labels = host[1].split(".") if host and not self.hides(host[0]) else []
        # Messages name a host without quoting it.
        self._hidden_host = host[1] if host and self.hides(host[0]) else None

    def __len__(self) -> int:
        return len(self._text)

    def __str__(self) -> str:
        return covered(self._text, self.hidden, self._mask)

    def is_of(self, text: str) -> bool:
        return text == self._text

    def hides(self, span: Span) -> bool:
        return bool(self._stretches.within(span))

    def straddles(self, span: Span) -> bool:
        """Whether a hidden stretch lies partly in it, and partly outside."""
        return any(start < span[0] or span[1] < end for start, end in self._stretches.within(span))

    def at(self, span: Span) -> str:
        start, end = span
        inner = [(max(a, start) - start, min(b, end) - start) for a, b in self._stretches.within(span)]
        return covered(self._text[start:end], inner, self._mask)

    def parseable(self) -> str:
        return covered(self._text, self.hidden, STAND_IN)

    def shares_text_with(self, words: str) -> bool:
        """Whether `words` were cut from a hidden stretch, or hold one, in any letter case."""
        words = unescape(words).lower().removesuffix("…")
        return any(words in each or (len(each) > 3 and each in words) for each in self._hidden_texts)

    @cached_property
    def _hidden_texts(self) -> set[str]:
        return {unescape(self._text[start:end]).lower() for start, end in self.hidden}

    def render(self, words: Words) -> str:
        """A message about this text, with a mask for each part that would show what is hidden."""
        return Message.of(words).rendered(self._masked_part)

    def problem(self, problem: Problem) -> str:
        return self.render(problem_message(problem, self._text))

    def _masked_part(self, part: Inserted | Quote) -> str:
        if not self.hidden:
            return part.text
        text = part.text
        if self._hidden_host:
            text = re.sub(rf"(?<![\w.-]){re.escape(self._hidden_host)}(?![\w-])", self._mask, text)
        # Parsers take the settings of `db://server;password=x` for part of its host.
        text = _SETTING.sub(lambda value: self._mask if self.shares_text_with(value[0]) else value[0], text)
        if isinstance(part, Inserted):
            return text
        # A short name is a piece of nearly any long secret.
        source = text if part.source is None else part.source
        is_hidden = source not in self._visible_names and (self.shares_text_with(source) or self._reaches_in(source))
        return self._mask if is_hidden and source else text

    def _reaches_in(self, words: str) -> bool:
        """Whether the text has these words only where they overlap a hidden stretch."""
        words, (whole, visible) = unescape(words).lower().removesuffix("…"), self._whole_and_visible
        return words in whole and words not in visible

    @cached_property
    def _whole_and_visible(self) -> tuple[str, str]:
        return unescape(self._text).lower(), unescape(str(self)).lower()

    @cached_property
    def _visible_names(self) -> set[str]:
        return {*_NAME.findall(str(self)), *self._labels}
