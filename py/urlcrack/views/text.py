"""Text for display: marks for hidden characters, and a bound on length."""

from collections.abc import Iterable, Sequence

from urlcrack.text import limits
from urlcrack.text.spans import Span
from urlcrack.text.visible import visible

# A text in pieces, each with whether it stands out.
Marked = list[tuple[str, bool]]


def show(text: str, length: int = limits.SHOWN_LENGTH) -> str:
    if len(text) <= length:
        return visible(text)
    return f"{visible(text[: length * 3 // 4])}⟦… {len(text) - length:,} more …⟧{visible(text[-(length // 4) :])}"


def marked(text: str, spans: Iterable[Span]) -> Marked:
    pieces: Marked = []
    position = 0
    for start, end in spans:
        pieces += (show(text[position:start], 600), False), (show(text[start:end], 600), True)
        position = end
    return [*pieces, (show(text[position:], 600), False)]


def first_items(items: Sequence[str]) -> list[str]:
    """As many as a list shows, and then how many more there are."""
    more = len(items) - limits.SHOWN_ITEMS
    return [*items[: limits.SHOWN_ITEMS], f"and {more:,} more"] if more > 0 else list(items)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
