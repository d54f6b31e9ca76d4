"""What a decoder declares, is given and gives back. Decoders never call one another: `analysis/link/values.py` does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from urlcrack.text.vocabulary import Vocabulary


class NodeKind(Vocabulary):
    """What a decoded value is, as far as the analysis cares. A label says it more exactly."""

    URL = "URL"
    RELATIVE_URL = "relative URL"
    QUERY = "query"
    JSON = "JSON"
    # Fields in a layout of their own.
    RECORD = "record"
    # A signed statement that works as a credential.
    TOKEN = "token"
    DOCUMENT = "document"
    EMAIL = "email address"
    ESCAPES = "escapes"
    # Base64 and the like, which a reader cannot see through.
    ENCODING = "encoding"
    COMPRESSION = "compression"
    TIME = "time"
    ID = "id"
    # A named member of another node.
    FIELD = "field"
    # The place where decoding stopped.
    LIMIT = "limit"


class Shape(Vocabulary):
    """The three kinds of value, told apart at a glance, so that each meets only a few decoders."""

    DIGITS = "digits"
    # Letters, digits, - and _.
    WORD = "word"
    OTHER = "other"


class Hints(NamedTuple):
    """Where a value stands, which decides whether a weak likeness is convincing."""

    # For a path segment, the segment before it.
    key: str
    in_path: bool = False
    # It was pasted on its own, which asks what it may be.
    is_alone: bool = False


class Decoded(NamedTuple):
    kind: NodeKind
    label: str
    text: str
    # Values to read further. Named ones are shown even where they decode to nothing.
    inner: Sequence[tuple[str | None, str | bytes]] = ()
    # What is not convincing stands only if something inside it is.
    convincing: bool = True
    # Seconds since 1970, for a time.
    moment: float | None = None


Decode = Callable[[str, Hints], Decoded | None]


class Decoder(NamedTuple):
    decode: Decode
    shapes: tuple[Shape, ...]
    # Much else has the same look, so it is asked after the others.
    is_last_resort: bool
    # Where it has any, it is asked only about values of these lengths, or under these names.
    lengths: tuple[int, ...]
    keys: tuple[str, ...]


def decoder(
    *shapes: Shape, is_last_resort: bool = False, lengths: tuple[int, ...] = (), keys: tuple[str, ...] = ()
) -> Callable[[Decode], Decoder]:
    return lambda decode: Decoder(decode, shapes, is_last_resort, lengths, keys)
