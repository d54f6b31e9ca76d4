"""What a worker does with a task of links from task_queue.py. It needs no reader, and so starts quickly."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import TypedDict

from urlcrack.bridge.session import Session
from urlcrack.scan.assess import Assessment, LinkToAssess, assess


class PackedTask(TypedDict):
    number: int
    # Links on the way out, and their assessments on the way back. Empty if the worker failed.
    packed: str


def packed(records: Sequence[LinkToAssess | Assessment]) -> str:
    """As plain tuples, which are pickled without a call into Python for each."""
    return b64encode(pickle.dumps(list(map(tuple, records)), pickle.HIGHEST_PROTOCOL)).decode()


def unpacked[Record: (LinkToAssess, Assessment)](text: str, kind: type[Record]) -> list[Record]:
    """Only `packed` writes what this reads; a user's text is never more than a string in it."""
    return list(map(kind._make, pickle.loads(b64decode(text))))


def scan_assess(session: Session, task: PackedTask) -> PackedTask:
    """An empty task only shows that the worker is ready."""
    results = task["packed"] and packed(assess(unpacked(task["packed"], LinkToAssess), session.lists))
    return {"number": task["number"], "packed": results}


OPERATIONS = (scan_assess,)
