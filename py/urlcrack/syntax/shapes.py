"""Shapes of text that several layers recognise."""

import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime

from urlcrack.syntax.suffixes import is_known_tld

EMAIL = re.compile(r"[\w.%+'-]{1,64}@(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}")
# An IPv4 address as people write one, whatever its numbers.
IPV4 = r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}"
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")
_DOTTED_NAME = re.compile(r"(?<![\w.-])[\w-]{1,63}(?:\.[\w-]{1,63}){1,12}")
# Top-level domains that are met far more often as the extension of a file.
FILE_ENDINGS = frozenset({"zip", "mov", "md", "py", "sh", "pl", "pm", "rs", "ps", "so", "java", "do", "cab", "map"})


def domains_in(text: str, file_endings: frozenset[str] = FILE_ENDINGS) -> Iterator[str]:
    """The words of a text that a reader would take for domain names."""
    for match in _DOTTED_NAME.finditer(text):
        name = match[0].lower()
        tld = name.rpartition(".")[2]
        if name.startswith("www.") or (is_known_tld(tld) and tld not in file_endings):
            yield name


def words_of(name: str) -> list[str]:
    """The words of a name in any case style, in lower case: `user[APIKey2]` has user, api and key."""
    return [word.lower() for word in _WORD.findall(name)]


def time_text(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(seconds))


def iso_seconds(value: str) -> float | None:
    """A time without a zone is taken as UTC."""
    try:
        moment = datetime.fromisoformat(value)
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except ValueError, OverflowError:
        return None
