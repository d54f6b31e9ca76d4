"""What an assessor does with a loan of links (see scan/loans.py). It needs no reader, and so starts quickly."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Sequence
from itertools import repeat
from typing import TypedDict

from urlcrack.bridge.session import Session
from urlcrack.scan.assess import Assessment, LinkAsSeen, assess


class PackedLoan(TypedDict):
    number: int
    # Links on the way out, and their assessments on the way back. Empty if the assessor failed.
    packed: str


def packed(records: Sequence[LinkAsSeen | Assessment]) -> str:
    """As plain tuples, which are pickled without a call into Python for each."""
    return b64encode(pickle.dumps(list(map(tuple, records)), pickle.HIGHEST_PROTOCOL)).decode()


def unpacked[Record: (LinkAsSeen, Assessment)](text: str, kind: type[Record]) -> list[Record]:
    """Only `packed` writes what this reads; a user's text is never more than a string in it."""
    return list(map(tuple.__new__, repeat(kind), pickle.loads(b64decode(text))))


def scan_assess(session: Session, loan: PackedLoan) -> PackedLoan:
    """An empty loan only shows that the assessor is ready."""
    results = loan["packed"] and packed(assess(unpacked(loan["packed"], LinkAsSeen), session.lists))
    return {"number": loan["number"], "packed": results}


OPERATIONS = (scan_assess,)
