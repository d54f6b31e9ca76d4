"""The input of a view, without its secrets."""

import re

from urlcrack.analysis.masked.masker import Masker, Masking
from urlcrack.analysis.report import crack
from urlcrack.analysis.secrets.links import secret_spans
from urlcrack.analysis.secrets.signs import MASK, secrets_by_shape
from urlcrack.editing.nested import read_inner
from urlcrack.editing.repair import repair
from urlcrack.syntax.query import looks_like_link
from urlcrack.text.percent import unescape
from urlcrack.text.spans import covered

_LINK_FIELDS = frozenset({"url", "base", "first", "second"})
_WORD = re.compile(r"\S+")
_LIKE_A_PASSWORD = re.compile(r"(?=\D*\d)(?=[^A-Za-z]*[A-Za-z])\S{8}|(?=\S*\w[!#$%&*+=?@^]\S*\w)\S{8}")
Fields = dict[str, str | bool]


masked = Masker(Masking.SECRETS, MASK).link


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
