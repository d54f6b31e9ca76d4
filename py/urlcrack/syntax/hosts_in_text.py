"""Domain names, IP addresses and email addresses as people write them in text."""

import re
from collections.abc import Iterator

from urlcrack.syntax.suffixes import is_known_tld

EMAIL = re.compile(r"[\w.%+'-]{1,64}@(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}")
# An IPv4 address as people write one, whatever its numbers.
IPV4 = r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}"
_DOTTED_NAME = re.compile(r"(?<![\w.-])[\w-]{1,63}(?:\.[\w-]{1,63}){1,12}")
# Top-level domains that are far more often the extension of a file.
FILE_EXTENSION_TLDS = frozenset(
    {"zip", "mov", "md", "py", "sh", "pl", "pm", "rs", "ps", "so", "java", "do", "cab", "map"}
)


def domains_in(text: str, extensions: frozenset[str] = FILE_EXTENSION_TLDS) -> Iterator[str]:
    """The words of a text that a reader would take for domain names."""
    for match in _DOTTED_NAME.finditer(text):
        name = match[0].lower()
        tld = name.rpartition(".")[2]
        if name.startswith("www.") or (is_known_tld(tld) and tld not in extensions):
            yield name
