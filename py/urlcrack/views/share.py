"""Share links: a view's state in a URL's fragment, under a format version. docs/privacy.md has the format."""

import base64
import json
import re
import zlib
from typing import NamedTuple

from urlcrack.analysis.report import crack
from urlcrack.analysis.secrets.links import masked, secret_spans
from urlcrack.analysis.secrets.signs import MASK, secrets_by_shape
from urlcrack.editing.nested import read_inner
from urlcrack.editing.repair import repair
from urlcrack.syntax.packing import ZLIB, from_base64, inflate
from urlcrack.syntax.query import looks_like_link
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.percent import unescape
from urlcrack.text.spans import covered

VERSION = 1
_LINK_FIELDS = frozenset({"url", "base", "first", "second"})
_FRAGMENT = re.compile(r"#?v([0-9]{1,6})\.(.*)", re.DOTALL)
_WORD = re.compile(r"\S+")
_LIKE_A_PASSWORD = re.compile(r"(?=\D*\d)(?=[^A-Za-z]*[A-Za-z])\S{8}|(?=\S*\w[!#$%&*+=?@^]\S*\w)\S{8}")
Fields = dict[str, str | bool]


class Shared(NamedTuple):
    view: str
    fields: Fields


def _masked_link(text: str) -> str:
    report = crack(text)
    hidden = masked(report.text)
    if hidden == report.text:
        return text
    # A wrapper that had to be masked whole says nothing, so its destination goes in its place.
    return hidden if len(crack(hidden).chain) == len(report.chain) else masked(report.chain[-1].url)


def _masked_word(word: str) -> str:
    plain = unescape(unescape(word))
    if "://" in repair(word)[0] or looks_like_link(word):
        link, added = read_inner(word[max(word.find("http"), 0) :] if not looks_like_link(word) else word)
        return word.removesuffix(link.text[len(added) :]) + covered(link.text, secret_spans(link), MASK)[len(added) :]
    if looks_like_link(plain):
        return word if _masked_word(plain) == plain else MASK
    return MASK if any(map(_LIKE_A_PASSWORD.match, plain.split())) else word


def without_secrets(fields: Fields) -> Fields:
    def hide(name: str, value: str) -> str:
        if name in _LINK_FIELDS:
            return _masked_link(value)
        if name != "text":
            return value
        value = covered(value, (span for _, span in secrets_by_shape(value)), MASK)
        return _WORD.sub(lambda word: _masked_word(word[0]), value)

    return {name: hide(name, value) if isinstance(value, str) else value for name, value in fields.items()}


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
