"""Regexes that are compiled on first use. Compiling all of them would take a third of a command's start."""

import re
import sys
from typing import Any, cast


class _LazyPattern:
    def __init__(self, pattern: Any, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)
        return value


def lazy_pattern[Text: (str, bytes)](pattern: Text, flags: int = 0) -> re.Pattern[Text]:
    """It has a pattern's methods, but the functions of `re` do not take it."""
    # The page's build precompiles the patterns that it sees while importing.
    if sys.platform == "emscripten":
        return re.compile(pattern, flags)
    return cast("re.Pattern[Text]", _LazyPattern(pattern, flags))
