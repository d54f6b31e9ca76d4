"""The names that secrets stand under."""

import re
import unicodedata
from functools import lru_cache

from urlcrack.analysis.secrets.secret import SecretKind, is_mask
from urlcrack.catalog.signing.signatures import SIGNATURE_KEYS
from urlcrack.text.identifiers import words_of
from urlcrack.text.patterns import lazy_pattern

_PASSWORD_KEY = lazy_pattern(
    r"(?:pass(?:w|wor)?d|passphrase|pwd|(?:\A|[_.-])pass|\Apw)(?:[_-]?(?:\d|confirm\w*|new|old))?\Z"
)
_TOKEN_KEY = lazy_pattern(
    r"(?:token|secret|(?:api|access|secret|private|account|auth|subscription|license|app)[_-]?key)(?:[_-]?(?:hash|hint))?\Z"
    r"|\A(?:jwt|bearer|authorization|\w+_verifier|\w*assertion|saml(?:response|art)|(?:device|auth\w*)_code"
    r"|[a-z]*sess(?:ion)?_?id|otp)\Z"
)
_HARMLESS_KEY = lazy_pattern(r"(?:page|next|cursor|continuation|sync|trace|[cx]srf)[_-]?token\Z")
# Everyday names, which hold a secret only when the value looks like one.
_WEAK_KEYS = frozenset({"key", "code", "auth", "session", "sid", "ticket", "oobcode"})
_MIXED_AND_LONG = lazy_pattern(r"(?=\D*\d)(?=[^A-Za-z]*[A-Za-z])\S{16}")
_NO_SECRET = frozenset({"true", "false", "0", "1", "yes", "no", "on", "off", "null"})

# These count anywhere in a name, once it is in lower case and without accents or dividers.
_PASSWORD_STEMS = lazy_pattern(
    "pass?w|psswd|pwrd|pswrd|passcode|passphrase|passkey|pwd|pswd|pssw|kennwort|motdepasse|contrasen|contrasenya|wachtwoord|losenord"
    "|adgangskode|passord|salasana|haslo|hasło|jelszo|lozinka|matkhau|katasandi|парол|κωδικ|סיסמ|كلمةالمرور|密码|密碼|口令"
    "|パスワード|暗証|비밀번호"
)
# These count only as whole words: a passenger, a pinboard and a keyword are no secrets.
_PASSWORD_WORDS = lazy_pattern(
    r"(?!(?:by|(?:en)?com|over|under|sur|tres|high|low|band|multi|game|boarding|season|day|ski)pass|stopword)"
    r"[a-z]*(?:pass|pword|psw)|(?:user|login|admin)pas|[a-z]{0,8}pw|(?:user|admin|db|new|old|login|my)?pin(?:code)?"
    r"|mdp|senha|clave|parola|heslo|geslo|sifre|mima"
)
_TOKEN_STEMS = lazy_pattern(
    "token|secret(?!ar)|apikey|accesskey|authkey|privatekey|accountkey|credential|sessid|sessionid|assertion|verifier"
    "|mnemonic|seedphrase|geheim|segredo|segreto|jeton|schlussel|токен|секрет|ключ|密钥|令牌|トークン"
)
_TOKEN_WORDS = lazy_pattern(r"[ht]?otp|jwt|bearer|authorization|cookie|psk|cvv|cvc|mfa|tok|tkn")
_SIGNATURE_WORDS = lazy_pattern(r"sig|sign|signature|hmac|mac")
# With these, it takes a value that is not a plain word.
_WEAK_WORDS = lazy_pattern(
    r"[a-z]*(?<!mon|don|tur|hoc|joc)key|code|auth|session|sess|sid|ticket|hash|nonce|magic|invite|cle|chave|chiave"
)
_PLAIN_VALUE = lazy_pattern(r"[^\W\d]+(?:[ _-][^\W\d]+)*|\S{0,5}")
# As the last word, these say that the value is something about the secret.
_ABOUT = lazy_pattern(
    r"ur[il]|link|page|type|kind|name|field|length|count|policy|required|mode|method|format|alg|algorithm|version"
    r"|expires|expiry|in|at|ttl|endpoint|enabled|headers"
)
_PLAIN_CODE = lazy_pattern("zip|postal|post|country|area|status|error|lang|locale|currency|product|promo|coupon|sort")
# Beside a user's name, these abbreviations are that user's password.
_USER_KEY = lazy_pattern(r"(?i)u|usr|uid|user(?:_?(?:name|id))?|login")
_SHORT_PASSWORD_KEYS = frozenset({"p", "ps", "psd", "pas"})


def _could_be_secret(value: str | None) -> bool:
    return value is not None and value != "" and value.lower() not in _NO_SECRET and not is_mask(value)


def _plain(name: str) -> str:
    return name[-64:].lower().removeprefix("amp;").rstrip("]")


@lru_cache(maxsize=16_384)
def _sure_kind(name: str) -> SecretKind | None:
    if _PASSWORD_KEY.search(name):
        return SecretKind.PASSWORD
    if name in SIGNATURE_KEYS:
        return SecretKind.SIGNATURE
    is_token = name in _WEAK_KEYS or (_TOKEN_KEY.search(name) and not _HARMLESS_KEY.search(name))
    return SecretKind.TOKEN if is_token else None


def names_a_secret(name: str) -> bool:
    return _sure_kind(_plain(name)) is not None


def sure_kind(name: str, value: str | None, beside_state: bool = False) -> SecretKind | None:
    """For the usual names. `beside_state` says that the link may be an OAuth answer."""
    name = _plain(name)
    kind = _sure_kind(name)
    if kind is None or value is None or not _could_be_secret(value):
        return None
    # A postal code, or the symbol of a coin.
    if (
        kind is not SecretKind.PASSWORD
        and len(value) <= 5
        and (value.isdigit() or (value.isalpha() and value.isupper()))
    ):
        return None
    return kind if name not in _WEAK_KEYS or _MIXED_AND_LONG.match(value) or (name == "code" and beside_state) else None


@lru_cache(maxsize=16_384)
def _kind_by_words(name: str) -> tuple[SecretKind | None, bool]:
    """The kind, and whether the name is an everyday one."""
    # Only Latin letters lose their accents; in other scripts the marks tell letters apart.
    bare = re.sub("(?<=[A-Za-z])[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    words = words_of(unicodedata.normalize("NFC", bare))
    if not words or _ABOUT.fullmatch(words[-1]):
        return None, False
    joined = "".join(words)
    if _TOKEN_STEMS.search(words[-1]):
        return SecretKind.TOKEN, False
    if _PASSWORD_STEMS.search(joined) or any(map(_PASSWORD_WORDS.fullmatch, words)):
        return SecretKind.PASSWORD, False
    if _TOKEN_STEMS.search(joined) or any(map(_TOKEN_WORDS.fullmatch, words)):
        return SecretKind.TOKEN, False
    if any(map(_SIGNATURE_WORDS.fullmatch, words)):
        return SecretKind.SIGNATURE, True
    is_weak = any(map(_WEAK_WORDS.fullmatch, words)) and not _PLAIN_CODE.match(joined)
    return SecretKind.TOKEN if is_weak else None, True


def possible_kind(name: str, value: str | None, beside_state: bool = False) -> SecretKind | None:
    """By the words of the name, in any case style and in the common languages."""
    if value is None or not _could_be_secret(value):
        return None
    kind, is_everyday = _kind_by_words(name[-200:])
    return sure_kind(name, value, beside_state) or (None if is_everyday and _PLAIN_VALUE.fullmatch(value) else kind)


def is_users_password(name: str, value: str, name_before: str) -> bool:
    """As in u=bob&p=…, where a short number would be a page."""
    return name.lower() in _SHORT_PASSWORD_KEYS and len(value) > 5 and _USER_KEY.fullmatch(name_before) is not None


def may_name_a_secret(name: str) -> bool:
    return possible_kind(name, "any-value-0123456789") is not None


def is_chosen_freely(name: str, kind: SecretKind) -> bool:
    """Whether the secret under this name may hold any character, and so a delimiter that nobody escaped."""
    return kind is SecretKind.PASSWORD or "secret" in words_of(name[-200:])
