"""What the page asks of Python: JSON in and JSON out, with a module for each view.

An operation is a function that its module lists in `OPERATIONS`. Its annotations are the one description of what
is sent to JavaScript: `sitebuild/declarations.py` writes the page's types from them. A parameter `session` gets
the page's `Session`, and `data` the bytes of a file.
"""

import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from urlcrack.bridge.session import Session
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible

__all__ = ["Session", "all_operations", "handle"]

Operation = Callable[..., Any]
# Each loads only when those before it lack an operation. So Crack's first answer waits for no other view, and the
# modules of `scan/` at the end, which only the scanner has, are never looked for elsewhere.
_MODULES = (
    *("crack", "lists", "scan.worker", "encode_decode", "build", "compare", "share"),
    *("scan.file_worker", "scan.run", "scan.results", "scan.timeline", "scan.paste", "scan.screenshot"),
    *("scan.exports", "scan.row_links"),
)


@cache
def _listed_in(module: str) -> dict[str, Operation]:
    return {each.__name__: each for each in import_module(f"{__name__}.{module}").OPERATIONS}


def all_operations() -> dict[str, Operation]:
    return {name: each for module in _MODULES for name, each in _listed_in(module).items()}


def handle(session: Session, request: str, data: bytes | None = None) -> str:
    """Answer `{"op", "args"}` with `{"result"}` or `{"error"}`."""
    message = json.loads(request)
    name, arguments = message["op"], message["args"]
    operation = next(listed[name] for listed in map(_listed_in, _MODULES) if name in listed)
    code = operation.__code__
    if "session" in code.co_varnames[: code.co_argcount]:
        arguments["session"] = session
    if data is not None:
        arguments["data"] = data
    try:
        return json.dumps({"result": operation(**arguments)}, separators=(",", ":"))
    except URLError as error:
        return json.dumps({"error": {"code": error.code, "message": visible(error.message)}})
