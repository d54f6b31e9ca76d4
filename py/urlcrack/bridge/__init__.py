"""The page's door: one table of operations, JSON in and JSON out."""

import json
from importlib import import_module

from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible

# Each operation is the function of that name in its module, which loads on first use.
OPERATIONS = {
    "crack": "cracking",
    "readings": "cracking",
    "copy_text": "cracking",
    "set_lists": "lists",
    "charsets": "coding",
    "encode_text": "coding",
    "decode_text": "coding",
    "edit_link": "editor",
    "rows_from_json": "editor",
    "snippet": "editor",
    "compare_links": "comparing",
    "share_link": "sharing",
    "open_share": "sharing",
    "file_text": "scanning",
    "scan_prepare": "scanning",
    "scan_start": "scanning",
    "scan_admit": "scanning",
    "scan_open": "scanning",
    "scan_step": "scanning",
    "scan_rows": "scanning",
    "scan_export": "scanning",
}


def handle(request: str, data: bytes | None = None) -> str:
    """Answer `{"op", "args"}` with `{"result"}` or `{"error"}`. A file's bytes come beside the request."""
    message = json.loads(request)
    operation = getattr(import_module(f"urlcrack.bridge.{OPERATIONS[message['op']]}"), message["op"])
    try:
        result = operation(**message["args"], **({} if data is None else {"data": data}))
    except URLError as error:
        return json.dumps({"error": {"code": error.code, "message": visible(error.message)}})
    return json.dumps({"result": result}, separators=(",", ":"))
