"""One text of a host list, read: its entries, and what to tell the user about it."""

from collections import Counter

from urlcrack.analysis.lists.entries import Effect, Entry
from urlcrack.analysis.lists.index import Index
from urlcrack.analysis.lists.lines import NumberedLine
from urlcrack.text import limits
from urlcrack.text.errors import Problem, URLError

_FEW_PROBLEMS = 100


def _reversed(entry: Entry) -> Entry:
    return entry._replace(effect=Effect.COVERS if entry.is_exception else Effect.EXEMPTS_FROM_WIDER)


class LoadedText:
    """With `allow`, a text that only blocks and exempts is turned round: it allows what it exempts."""

    def __init__(self, text: str, allow: bool = False) -> None:
        # Why the text gives no entry.
        self.error: URLError | None = None
        try:
            effects = self._load(text, False)
            if allow and effects and Effect.COVERS not in effects:
                effects = self._load(text, True)
        except URLError as error:
            self.error = error
            return
        if not self.count:
            self.error = URLError("empty-list", f"The list has no entries.{self._why_empty(bool(effects), allow)}")

    def _load(self, text: str, is_reversed: bool) -> set[Effect]:
        from urlcrack.analysis.lists.recognition import read_text  # Most runs have no list.

        self.index, self.count, self.format = Index(), 0, ""
        self.problems: list[Problem] = []
        self.skipped: Counter[str] = Counter()
        # What the first lines became.
        self.lines: list[NumberedLine] = []
        self.format, unit, lines = read_text(text)
        effects, words = set(), 0
        for number, line in lines:
            line = line._replace(entries=list(map(_reversed, line.entries))) if is_reversed else line
            if number <= limits.SHOWN_LIST_LINES:
                self.lines.append((number, line))
            self.problems += (
                Problem("invalid-entry", f"{unit} {number}: {each}", (number, number)) for each in line.problems
            )
            if line.skipped:
                self.skipped[line.skipped] += 1
            for entry in line.entries:
                self.index.add(entry, line.other_names)
                self.count += 0 if entry.is_exception else len(line.other_names) or 1
                words += entry.is_word
                effects.add(entry.effect)
        # In a text of another format, some lines pass for entries by chance.
        only_words = words and words == self.count and self.problems
        if only_words or (self.count and len(self.problems) > max(_FEW_PROBLEMS, 10 * self.count)):
            self.index, self.count, effects = Index(), 0, set()
        return effects

    def _why_empty(self, has_rules: bool, allow: bool) -> str:
        if has_rules and allow:
            return f" It was read as {self.format}, and allows nothing: its lines only block."
        if has_rules:
            return " It has only exceptions, which are entries only in an allow list."
        if self.problems:
            return f" {self.problems[0].message}"
        return f" {self.skipped_note}" if self.skipped else ""

    @property
    def skipped_note(self) -> str:
        """Empty if nothing was skipped."""
        reasons = "; ".join(f"{reason} ({count:,})" for reason, count in self.skipped.most_common())
        return reasons and f"Read as {self.format}. Skipped: {reasons}."
