"""What gives a secret away: the name that it stands under, or its own shape."""

import re
from collections.abc import Iterator
from functools import lru_cache

from urlcrack.catalog.decoders.documents import JWT
from urlcrack.catalog.signatures import SIGNATURE_KEYS
from urlcrack.text.spans import Span
from urlcrack.text.vocabulary import Vocabulary

MASK = "REDACTED"


class SecretKind(Vocabulary):
    PASSWORD = "password"
    TOKEN = "token"
    SIGNATURE = "signature"
    # Decoding stopped, so it may hold any of the others.
    UNREAD = "undecoded value"


_PASSWORD_KEY = re.compile(
    r"(?:pass(?:wor)?d|passphrase|pwd|(?:\A|[_.-])pass|\Apw)(?:[_-]?(?:\d|confirm\w*|new|old))?\Z"
)
_TOKEN_KEY = re.compile(
    r"(?:token|secret|(?:api|access|secret|private|account|auth|subscription|license|app)[_-]?key)(?:[_-]?(?:hash|hint))?\Z"
    r"|\A(?:jwt|bearer|authorization|\w+_verifier|\w*assertion|saml(?:response|art)|(?:device|auth\w*)_code"
    r"|[a-z]*sess(?:ion)?_?id|otp)\Z"
)
_HARMLESS_KEY = re.compile(r"(?:page|next|cursor|continuation|sync|trace|[cx]srf)[_-]?token\Z")
# Everyday names, which hold a secret only when the value looks like one.
_WEAK_KEYS = frozenset({"key", "code", "auth", "session", "sid", "ticket", "oobcode"})
_NO_SECRET = frozenset({"true", "false", "0", "1", "yes", "no", "on", "off", "null", MASK.lower()})
RANDOM_LOOKING = re.compile(r"(?=\D*\d)(?=[^A-Za-z]*[A-Za-z])\S{16}")

_TOKEN_PREFIX = r"eyJ|gh[pousr]_|github_pat_|glpat-|xox|sk_|rk_|AIza|ya29"
_TOKEN_SHAPES = re.compile(
    rf"(?<![\w-])(?:{JWT.pattern}|gh[pousr]_\w{{30,}}|github_pat_\w{{30,}}|glpat-[\w-]{{20,}}|xox[abeprs]-[\w-]{{10,}}"
    r"|[sr]k_(?:live|test)_\w{10,}|AIza[\w-]{35}|ya29\.[\w.-]{20,})",
    re.ASCII,
)
_has_token_prefix = re.compile(_TOKEN_PREFIX).search
# scheme://user:password@ anywhere in a text. Not host:port?a=b@c, nor the true host in u:p@host\@decoy.
_CREDENTIALS = re.compile(
    r"://(?![^\s/:.]*+\.[^\s/:]*+:[0-9]+[?#\\])[^\s/:?#]*+:(?![0-9]+[?#][^@/]*=)([^\s/@]++(?:@[^\s/\\?#@]*+(?=@))*)@"
)
# A setting in a connection string, a matrix parameter or JSON.
_SETTING = re.compile(
    r"""(?:\A|(?<=[;:\s{,"']))([\w.-]{2,40}+)(?:=|["']\s?:\s?)(\{(?:[^}]|\}\}){1,500}\}|"[^"]{1,500}"|'[^']{1,500}'|[^;\s&]{1,500})"""
)


@lru_cache(maxsize=4096)
def kind_by_name(key: str) -> SecretKind | None:
    name = key.lower().removeprefix("amp;").rstrip("]")
    if _PASSWORD_KEY.search(name):
        return SecretKind.PASSWORD
    if name in SIGNATURE_KEYS:
        return SecretKind.SIGNATURE
    if _TOKEN_KEY.search(name) and not _HARMLESS_KEY.search(name):
        return SecretKind.TOKEN
    return SecretKind.TOKEN if name in _WEAK_KEYS else None


def kind_of_field(key: str, value: str | None, beside_state: bool = False) -> SecretKind | None:
    kind = kind_by_name(key[-64:])
    if kind is None or not value or value.lower() in _NO_SECRET:
        return None
    # A postal code, or the symbol of a coin.
    if kind != SecretKind.PASSWORD and len(value) <= 5 and (value.isdigit() or (value.isalpha() and value.isupper())):
        return None
    if key.lower().removeprefix("amp;") in _WEAK_KEYS:
        return SecretKind.TOKEN if RANDOM_LOOKING.match(value) or (key == "code" and beside_state) else None
    return kind


def secrets_by_shape(text: str) -> Iterator[tuple[SecretKind, Span]]:
    """For any text, whether or not it parses as a URL."""
    if _has_token_prefix(text):
        yield from ((SecretKind.TOKEN, token.span()) for token in _TOKEN_SHAPES.finditer(text))
    if "@" in text:
        yield from ((SecretKind.PASSWORD, match.span(1)) for match in _CREDENTIALS.finditer(text) if match[1] != MASK)
    may_hold_settings = ";" in text or " " in text or '"' in text or not text.startswith("http")
    position = 0 if may_hold_settings else len(text)
    while setting := _SETTING.search(text, position):
        kind = kind_of_field(setting[1], setting[2].strip("\"'"))
        position = setting.end() if kind else setting.start(2)
        if kind:
            yield kind, setting.span(2)
