"""Share links: a view's state in a URL's fragment, under a format version. docs/privacy.md has the format."""

import base64
import json
import re
import zlib
from typing import NamedTuple

from urlcrack.syntax.packing import ZLIB, from_base64, inflate
from urlcrack.text import limits
from urlcrack.text.errors import URLError

VERSION = 1
_FRAGMENT = re.compile(r"#?v([0-9]{1,6})\.(.*)", re.DOTALL)
Fields = dict[str, str | bool]


class Shared(NamedTuple):
    view: str
    fields: Fields


def pack(shared: Shared) -> str:
    data = json.dumps(shared._asdict(), separators=(",", ":"))
    fragment = f"v{VERSION}." + base64.urlsafe_b64encode(zlib.compress(data.encode(), 9)).decode().rstrip("=")
    if len(data) > limits.CODED_LENGTH or len(fragment) > limits.SHARE_LENGTH:
        raise URLError("too-long", "There is too much text for a share link. Send it as a file instead.")
    return fragment


def unpack(fragment: str) -> Shared:
    match = _FRAGMENT.fullmatch(fragment)
    if match and int(match[1]) > VERSION:
        raise URLError("share-too-new", "This share link was made by a newer urlcrack. Update, then open it again.")
    try:
        state = json.loads(inflate(from_base64(match[2] if match else "?"), ZLIB, limits.CODED_LENGTH))
        fields = {name: value for name, value in state["fields"].items() if isinstance(value, str | bool)}
        return Shared(str(state["view"]), fields)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise URLError("share-damaged", "This share link is damaged or cut short. Ask for it again.") from error
