"""What a decoder is given and what it gives back. Decoders never call one another: `tree` does that."""

from collections.abc import Sequence
from typing import NamedTuple


class Hints(NamedTuple):
    """Where a value stands, which decides whether a weak likeness is convincing."""

    key: str
    site: str
    in_path: bool = False


class Step(NamedTuple):
    kind: str
    text: str
    # Values to read further. Named ones are shown even where they decode to nothing.
    inner: Sequence[tuple[str | None, str | bytes]] = ()
    # A step that is not convincing stands only if something inside it is.
    convincing: bool = True
    # Seconds since 1970, for a time.
    moment: float | None = None
