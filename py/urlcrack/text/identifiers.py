"""The words in an identifier, such as the name of a parameter or a column."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")


def words_of(name: str) -> list[str]:
    """The words of a name in any case style, in lower case: `user[APIKey2]` has user, api and key."""
    return [word.lower() for word in _WORD.findall(name)]
