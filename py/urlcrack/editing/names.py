"""Parameter names with wildcards: `*` is any text, and `\\*` is a star."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import translate

from urlcrack.text.arguments import value_text

_WILDCARD = re.compile(r"(?<!\\)\*")


def as_names(names: Iterable[str]) -> list[str]:
    """A lone string is one name, not a list of letters."""
    return [names] if isinstance(names, str) else list(map(value_text, names))


def _pattern(pieces: list[str]) -> re.Pattern[str]:
    """By way of fnmatch, whose patterns never backtrack. Brackets are common in names and mean nothing here."""
    return re.compile(translate("*".join(re.sub(r"[*?\[]", r"[\g<0>]", piece) for piece in pieces)))


class Names:
    """Finds the label of a name. Only a wildcard in the middle or at the start costs a regex."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self._whole: dict[str, str] = {}
        self._families: dict[str, str] = {}
        self._patterns: list[tuple[re.Pattern[str], str]] = []
        for name, label in labels.items():
            pieces = [piece.replace("\\*", "*") for piece in _WILDCARD.split(name)] if "*" in name else [name]
            if len(pieces) == 1:
                self._whole[pieces[0]] = label
            elif pieces[1:] == [""]:
                self._families[pieces[0]] = label
            else:
                self._patterns.append((_pattern(pieces), label))
        self._starts = tuple(self._families)

    @classmethod
    def of(cls, names: Iterable[str]) -> Names:
        return cls({name: name for name in names})

    def get(self, name: str) -> str | None:
        if name in self._whole:
            return self._whole[name]
        if name.startswith(self._starts):
            return next(label for start, label in self._families.items() if name.startswith(start))
        for pattern, label in self._patterns:
            if pattern.match(name):
                return label
        return None

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None
