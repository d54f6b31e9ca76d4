"""What the values in a link decode to. A decoder is a function under `@decoder` in one of these modules."""

from functools import cache

from urlcrack.catalog.decoders import disguises, documents, encodings, hashes, messages, searches, times, tokens
from urlcrack.catalog.decoders.decoder import Decode, Decoder, Shape

_MODULES = (searches, messages, documents, tokens, times, encodings, hashes, disguises)
_ALL = [each for module in _MODULES for each in vars(module).values() if isinstance(each, Decoder)]
_ALL.sort(key=lambda each: each.is_last_resort)
_LENGTHS = frozenset(length for each in _ALL for length in each.lengths)
_KEYS = frozenset(key for each in _ALL for key in each.keys)


@cache
def _decoders(shape: Shape, length: int, key: str) -> list[Decode]:
    return [
        each.decode
        for each in _ALL
        if shape in each.shapes and length in (each.lengths or (length,)) and key in (each.keys or (key,))
    ]


def decoders_for(shape: Shape, length: int, key: str) -> list[Decode]:
    """In order of trial."""
    return _decoders(shape, length if length in _LENGTHS else 0, key if key in _KEYS else "")
