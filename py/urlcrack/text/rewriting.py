"""A text with some stretches rewritten, whose positions lead back to the original."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from urlcrack.text.spans import Span


class Rewritten:
    def __init__(self, original: str | Rewritten, pattern: re.Pattern[str], rewrite: Callable[[str], str]) -> None:
        self._before = None if isinstance(original, str) else original
        # For each rewritten stretch: where it starts and ends now, and its span in the original.
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._origins: list[Span] = []
        shift = 0

        def replace(match: re.Match[str]) -> str:
            nonlocal shift
            new = rewrite(match[0])
            self._starts.append(match.start() + shift)
            shift += len(new) - len(match[0])
            self._ends.append(match.end() + shift)
            self._origins.append(match.span())
            return new

        self.text: str = pattern.sub(replace, original if isinstance(original, str) else original.text)

    def origin(self, span: Span) -> Span:
        """The stretch of the very first text that became `span`."""
        start, end = span
        if (at := bisect_right(self._starts, start) - 1) >= 0:
            start = self._origins[at][0] if start < self._ends[at] else self._origins[at][1] + start - self._ends[at]
        if (at := bisect_left(self._starts, end) - 1) >= 0:
            end = self._origins[at][1] + max(end - self._ends[at], 0)
        return self._before.origin((start, end)) if self._before else (start, end)
