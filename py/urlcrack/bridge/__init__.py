"""The page's door: JSON in and JSON out.

An operation is a function that its module lists in `OPERATIONS`. Its annotations are the one description of what
crosses to JavaScript: `sitebuild/declarations.py` writes the page's types from them. A parameter `session` gets
the page's `Session`, and `data` the bytes of a file.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from urlcrack.bridge.session import Session
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible

__all__ = ["OPERATIONS", "Session", "handle"]

Operation = Callable[..., Any]
_MODULES = ("cracking", "lists", "coding", "editor", "comparing", "sharing")
# These load with the first request for one of their operations, since only the scanner's Python has them.
_SCAN_MODULES = ("scanning", "exporting")


@cache
def _listed_in(modules: tuple[str, ...]) -> dict[str, Operation]:
    return {each.__name__: each for module in modules for each in import_module(f"{__name__}.{module}").OPERATIONS}


class _Operations(Mapping[str, Operation]):
    def __getitem__(self, name: str) -> Operation:
        return _listed_in(_MODULES).get(name) or _listed_in(_SCAN_MODULES)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_listed_in(_MODULES + _SCAN_MODULES))

    def __len__(self) -> int:
        return len(_listed_in(_MODULES + _SCAN_MODULES))


OPERATIONS = _Operations()


def handle(session: Session, request: str, data: bytes | None = None) -> str:
    """Answer `{"op", "args"}` with `{"result"}` or `{"error"}`."""
    message = json.loads(request)
    operation, arguments = OPERATIONS[message["op"]], message["args"]
    code = operation.__code__
    if "session" in code.co_varnames[: code.co_argcount]:
        arguments["session"] = session
    if data is not None:
        arguments["data"] = data
    try:
        return json.dumps({"result": operation(**arguments)}, separators=(",", ":"))
    except URLError as error:
        return json.dumps({"error": {"code": error.code, "message": visible(error.message)}})
