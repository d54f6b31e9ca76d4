"""The base of every closed set of words."""

from enum import StrEnum


class Vocabulary(StrEnum):
    """A member is its public word: it compares, prints and goes into JSON as that text."""

    __repr__ = str.__repr__
