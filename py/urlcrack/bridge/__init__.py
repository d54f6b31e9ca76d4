"""The page's door: JSON in and JSON out.

An operation is a function that its module lists in `OPERATIONS`. Its annotations are the one description of what
crosses to JavaScript: `sitebuild/declarations.py` writes the page's types from them. A parameter `session` gets
the page's `Session`, and `data` the bytes of a file.
"""

import json
from collections.abc import Callable
from typing import Any

from urlcrack.bridge import coding, comparing, cracking, editor, exporting, lists, scanning, sharing
from urlcrack.bridge.session import Session
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible

__all__ = ["OPERATIONS", "Session", "handle"]

_MODULES = (cracking, lists, coding, editor, comparing, sharing, scanning, exporting)
OPERATIONS: dict[str, Callable[..., Any]] = {each.__name__: each for module in _MODULES for each in module.OPERATIONS}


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
