"""Secrets in a text that is to be passed on: an email, a log, a table or a single value."""

import re
from collections.abc import Iterator

from urlcrack.analysis.secrets.links import possible_secrets
from urlcrack.analysis.secrets.loose import loose_secrets
from urlcrack.analysis.secrets.requests import request_secrets
from urlcrack.analysis.secrets.secret import Secret, SecretKind, secret_at
from urlcrack.analysis.secrets.shapes import is_address, looks_random
from urlcrack.catalog.file_kinds import FILE_KINDS, HARMLESS_EXTENSIONS, PAGE_EXTENSIONS, FileKind
from urlcrack.editing.fang import refang
from urlcrack.editing.nested import read_inner
from urlcrack.syntax.packing import from_base64
from urlcrack.syntax.parsed import read
from urlcrack.syntax.query import looks_like_pairs
from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.percent import unescape
from urlcrack.text.rewriting import Rewritten
from urlcrack.text.spans import Span, Stretches

_FANGS = r"\[(?:\.|:|://|@)\]|h[xX]{2}p"
_QUOTED_LETTER = "=[C-F][0-9A-F](?:=[89AB][0-9A-F]){1,3}"
_DISGUISES = lazy_pattern(rf"=3D|{_QUOTED_LETTER}|&amp;|\\u0026|\\/|{_FANGS}")
_SOFT_BREAKS = lazy_pattern(r"=\r?\n")
_BREAKS = lazy_pattern(r"=\r?\n|\r?\n[> \t]*")
_UNDONE = {"&amp;": "&", "\\u0026": "&", "\\/": "/"}
_ESCAPES = lazy_pattern("%[2-7][0-9A-Fa-f]")
# In angle brackets a link may be folded over lines.
_LINK = lazy_pattern(
    r'(?<=<)https?://[^<>"]{1,4000}+(?=>)'
    r"|(?<![\w+.:-])(?:[A-Za-z][\w+.:-]{1,40}://|jdbc:|www\.|/|[\w-]{1,63}\.[\w.-]{2,253}/|[\w.-]{0,253}[?#][\w.-]{1,64}="
    r"|(?!(?i:from|to|b?cc|smtp|e?mail):)[\w.-]{1,64}:[^\s/@]{1,200}@)"
    r'[^\s<>"]*+'
)
_WORD = lazy_pattern(r"\S+")
_BASE64_BLOCK = lazy_pattern(r"^(?:[A-Za-z0-9+/]{24,}+\r?\n)*+[A-Za-z0-9+/]*+={0,2}(?=\r?$)", re.MULTILINE)
# Letters with a digit and either both cases or a symbol; or letters with a symbol among them.
_LIKE_A_PASSWORD = lazy_pattern(
    r"(?=\S{8})(?!--)(?!.*[<>=\"/:;,])(?:(?=.*\d)(?=.*[a-z])(?=.*(?:[A-Z]|[!#$%&*+@^]))|(?=.*[^\W\d][!#$%&*@^]+[^\W\d]))"
)
# `Invoice_88213.pdf` has the shape of a password. People do end passwords in `.com` or `.sh`.
_FILE_ENDINGS = tuple(
    f".{extension}"
    for extension in (*HARMLESS_EXTENSIONS, *PAGE_EXTENSIONS, *FILE_KINDS)
    if extension == "js" or FILE_KINDS.get(extension) is not FileKind.SOURCE
)
_KEY_IN_ADDRESS = lazy_pattern(r"(?<=\+)[A-Za-z0-9]{20,}+(?=@)")
_CODE_WORDS = lazy_pattern(
    r"(?i)\b(?:(?:verification|security|confirmation|log-?in|sign[ -]?in|access|auth\w*|one[ -]time|activation|recovery"
    r"|reset|temporary|guard|2fa|your(?: (?!zip|post|area|promo|discount|coupon)\w++){0,2}) code|code is|passcode"
    r"|one[ -]time pass\w*|otp|pin|(?:sicherheits|bestätigungs|verifizierungs|anmelde|einmal|verificatie)code"
    r"|(?:ihr|dein|votre|uw|je) code|code de (?:vérification|sécurité|confirmation|connexion)|código|codice|код)\b"
    r"|验证码|驗證碼|確認コード|認証コード|인증 ?번호"
)
# Digits that are no year, amount or piece of a date; or capitals with digits among them.
_ONE_TIME_CODE = lazy_pattern(
    r"(?a)(?<![\w/#$€£.=%+])(?<![0-9][:,-])(?:[0-9]{3}[ -][0-9]{3}|(?!(?:19|20)[0-9]{2}\b)[0-9]{4,8}"
    r"|(?=[A-Z-]{0,8}[0-9])(?=[0-9-]{0,8}[A-Z])(?:[A-Z0-9]{5,8}|[A-Z0-9]{3,4}-[A-Z0-9]{3,4}))(?![\w/@%]|[.:,-][0-9])"
)
_CODE_REACH = 60
_CELL_END = lazy_pattern(r"[,;|\t')\]]")


def _undone(disguise: str) -> str:
    if disguise.startswith("="):
        return unescape(disguise.replace("=", "%"))
    return _UNDONE.get(disguise) or refang(disguise + "://")[:-3]


def _undisguised(text: str, breaks: re.Pattern[str]) -> list[Rewritten]:
    """A = at the end of a line is a soft break in raw email, and may be the link's own elsewhere.

    Lines are joined first, since a break may fall inside another disguise.
    """
    joined = [Rewritten(text, breaks, lambda _: "")]
    if "=3D" not in text and _SOFT_BREAKS.search(text):
        joined.append(Rewritten(text, breaks, lambda each: "=" * (each[0] == "=")))
    return [Rewritten(each, _DISGUISES, _undone) for each in joined]


def secrets_in_disguised_link(text: str) -> list[Secret]:
    """Those that show only once a link is refanged, or its lines are joined."""
    return [
        secret.at(reading.origin(secret.span))
        for reading in _undisguised(text, _BREAKS)
        if reading.text != text
        for secret in possible_secrets(read(reading.text))
    ]


def _link_spans(text: str) -> list[Span]:
    return [match.span() for match in _LINK.finditer(text)]


def _in_links(text: str, spans: list[Span]) -> Iterator[Secret]:
    for start, end in spans:
        link, added = read_inner(text[start:end])
        yield from (each.moved(start - len(added)) for each in possible_secrets(link))


def secrets_in_later_links(text: str) -> list[Secret]:
    """A text with spaces may be read as one link, and still hold others."""
    return list(_in_links(text, [span for span in _link_spans(text) if span[0] > 0])) if " " in text else []


def _in_word(word: str) -> Iterator[Secret]:
    """A word that is no link as it stands: it may be an encoded one, a bare query or a password."""
    plain = Rewritten(word, _ESCAPES, unescape)
    if "://" in plain.text or (looks_like_pairs(plain.text) and "&" in plain.text):
        found = _in_links(plain.text, [(0, len(plain.text))])
        yield from (secret.at(plain.origin(secret.span)) for secret in found)
        return
    for piece in _WORD.finditer(plain.text):
        # Whoever has such an address can answer as its owner.
        for key in _KEY_IN_ADDRESS.finditer(plain.text, *piece.span()) if "@" in piece[0] else ():
            if looks_random(key[0]):
                yield Secret(SecretKind.RANDOM, t"an email address", plain.origin(key.span()), key[0])
        core = piece[0].strip("\"'()[],.:;")
        if _LIKE_A_PASSWORD.match(unescape(core)) and not is_address(core.strip("?!")):
            start = piece.start() + piece[0].index(core)
            kind = SecretKind.RANDOM if len(core) >= 16 and looks_random(core) else SecretKind.PASSWORD
            if kind is SecretKind.PASSWORD and core.lower().endswith(_FILE_ENDINGS):
                continue
            yield Secret(kind, t"a word of the text", plain.origin((start, start + len(core))), unescape(core))


def _in_base64(block: re.Match[str]) -> Iterator[Secret]:
    """The body of a raw email. Only a single line that spells no text may be a key itself."""
    data = "".join(block[0].split()).rstrip("=")
    text = from_base64(data[:-1] if len(data) % 4 == 1 else data).decode("utf-8", "replace")
    for secret in (*_in_links(text, _link_spans(text)), *loose_secrets(text, widely=True)):
        yield secret._replace(span=block.span(), place=t"an encoded part")
    if "\ufffd" in text and "\n" not in block[0].strip() and not data.islower() and looks_random(data):
        yield Secret(SecretKind.RANDOM, t"a word of the text", block.span(), block[0])


def _one_time_codes(text: str) -> Iterator[Secret]:
    near = Stretches((each.start() - _CODE_REACH, each.end() + _CODE_REACH) for each in _CODE_WORDS.finditer(text))
    for code in _ONE_TIME_CODE.finditer(text) if near.spans else ():
        if near.within(code.span()):
            yield from secret_at(SecretKind.CODE, t"the text", text, code.span())


def _in_plain(text: str) -> Iterator[Secret]:
    blocks = [block for block in _BASE64_BLOCK.finditer(text) if len(block[0]) >= 24]
    encoded = Stretches(block.span() for block in blocks)
    links = [span for span in _link_spans(text) if not encoded.within(span)]
    searched = Stretches([*links, *encoded.spans])
    yield from _in_links(text, links)
    yield from loose_secrets(text, widely=True)
    yield from (code for code in _one_time_codes(text) if not searched.within(code.span))
    for block in blocks:
        yield from _in_base64(block)
    for word in _WORD.finditer(text):
        if len(word[0]) >= 8 and not searched.within(word.span()):
            yield from (each.moved(word.start()) for each in _in_word(word[0]))


def _cell_separator(text: str) -> str | None:
    """The character that every line has equally often, if the text is such a table."""
    lines = [line for line in text.splitlines() if line.strip()]
    counts = {each: {line.count(each) for line in lines} for each in ",;|"}
    return next((each for each, found in counts.items() if len(lines) > 1 and len(found) == 1 and 0 not in found), None)


def _trimmed(secret: Secret, text: str, separator: str | None) -> Secret:
    """A token ends where its cell does. A password may hold any character, so it takes a table to end it."""
    start, end = secret.span
    # A packed secret has no end of its own in the text.
    if unescape(text[start:end]) != secret.value:
        return secret
    if secret.kind is SecretKind.PASSWORD:
        cut = text.find(separator, start, end) if separator and not text.startswith("@", end) else -1
    else:
        cut = cell_end.start() if (cell_end := _CELL_END.search(text, start, end)) else -1
    return secret._replace(span=(start, cut), value=unescape(text[start:cut])) if cut > start else secret


def secrets_in_prose(text: str) -> list[Secret]:
    separator = _cell_separator(text)
    found = []
    for reading in _undisguised(text, _SOFT_BREAKS):
        trimmed = (_trimmed(secret, reading.text, separator) for secret in _in_plain(reading.text))
        found += [secret.at(reading.origin(secret.span)) for secret in trimmed]
    return [*found, *request_secrets(text)]
