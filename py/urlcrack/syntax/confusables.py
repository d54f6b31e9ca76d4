"""Scripts and look-alike characters by UTS #39, from the data that `confusable-homoglyphs` ships."""

import json
import pkgutil
import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from typing import Any

# Writing systems that mix scripts as a matter of course: UTS #39's "Highly Restrictive" level.
_HONEST_MIXTURES = (
    {"LATIN", "HAN", "HIRAGANA", "KATAKANA"},
    {"LATIN", "HAN", "BOPOMOFO"},
    {"LATIN", "HAN", "HANGUL"},
)
# Look-alikes in lower-case host names that the data maps to a capital or to another letter.
_ALSO_ALIKE = {
    "ӏ": "l",
    "κ": "k",
    "к": "k",
    "м": "m",
    "т": "t",
    "н": "h",
    "в": "b",
    "п": "n",
    "ω": "w",
    "ε": "e",
    "ь": "b",
    "ԍ": "g",
    "ĸ": "k",
    "ŋ": "n",
    "ƿ": "p",
    "ð": "d",
    "ə": "e",
    "ß": "ss",
}
# Strokes, hooks and small capitals do not decompose, but the character's name says which letter it is.
_LATIN_VARIANT = r"LATIN (?:SMALL )?LETTER (?:SMALL CAPITAL |DOTLESS |SCRIPT |BARRED )?([A-Z])(?: WITH .*| BAR)?"


def _data(name: str) -> Any:
    # Read directly: the package's own loader imports urllib.request, for updates that we never make.
    return json.loads(pkgutil.get_data("confusable_homoglyphs", name) or b"")


@cache
def _script_ranges() -> tuple[list[int], list[tuple[int, str]]]:
    data = _data("categories.json")
    ranges = data["code_points_ranges"]
    return [row[0] for row in ranges], [(row[1], data["iso_15924_aliases"][row[2]]) for row in ranges]


@lru_cache(maxsize=4096)
def script_of(character: str) -> str:
    starts, ranges = _script_ranges()
    end, script = ranges[bisect_right(starts, ord(character)) - 1]
    return script if ord(character) <= end else "COMMON"


def scripts_in(text: str) -> set[str]:
    return set(map(script_of, set(text))) - {"COMMON", "INHERITED"}


def mixes_scripts(label: str) -> bool:
    scripts = scripts_in(label)
    return len(scripts) > 1 and not any(scripts <= mixture for mixture in _HONEST_MIXTURES)


@cache
def _ascii_lookalikes() -> dict[int, str]:
    lookalikes = {}
    for character, alikes in _data("confusables.json").items():
        # The data wraps right-to-left characters in direction marks.
        character = character.strip("\u200e")
        lookalike = next((alike["c"] for alike in alikes if alike["c"].isascii()), None)
        if lookalike and len(character) == 1 and not character.isascii():
            lookalikes[ord(character)] = lookalike
    return lookalikes


@lru_cache(maxsize=4096)
def _bare_letter(character: str) -> str:
    variant = None if character.isascii() else re.fullmatch(_LATIN_VARIANT, unicodedata.name(character, ""))
    return variant[1].lower() if variant else _ALSO_ALIKE.get(character, character)


def ascii_lookalike(text: str, *, loosely: bool = False) -> str:
    """The text with each character that passes for ASCII replaced by what it passes for.

    `loosely` also drops accents and strokes and takes near likenesses: for naming an imitation, not for proving one.
    """
    if text.isascii():
        return text
    if not loosely:
        return text.replace("ӏ", "l").translate(_ascii_lookalikes())
    decomposed = unicodedata.normalize("NFD", text)
    bare = "".join(_bare_letter(each) for each in decomposed if not unicodedata.combining(each))
    return bare.translate(_ascii_lookalikes())
