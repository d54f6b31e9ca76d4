"""Secrets that give themselves away by their look."""

import re
from collections.abc import Iterator

from urlcrack.catalog.decoders.documents import JWT
from urlcrack.catalog.letters import excess_bits
from urlcrack.syntax.hosts_in_text import EMAIL, domains_in
from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.spans import Span

# The starts that issuers give their keys. They were checked against the rules of gitleaks.
_SURE_STARTS = r"gh[pousr]_|github_pat_|glpat-|xox[abeoprs][-.]|[sr]k_(?:live|test|prod)_|AIza|ya29\."
_OTHER_STARTS = (
    r"A3-|ops_|p8e-|AGE-SECRET-KEY-|LTAI|sk-|AKCp|cmVmd|A3T|A[KS]IA|ABIA|ACCA|ABSK|bedrock-api-key-|4b1d|(?i:clojars)_"
    r"|v1\.0-|dapi|do[opr]_v1_|dp\.pt\.|duffel_|dt0c01\.|EZ[AT]K|EAA|FLW(?:SEC|PUB)K|f[om][12][ar]?_|fio-u-|gl[a-z]{2,5}-"
    r"|GR1348941|gl(?:c|sa)_|[ps]at\.|pat(?=\w{14}\.)|HRKU-|hf_|api_org_|ico-|s-s4t2|ZXlK|eyJrIjoi|lin_api_|ntn_|npm_|API-"
    r"|sha256~|pplx-|pscale_|PMAK-|pnu_|pul-|pypi-|rdme_|rubygems_|tk-us-|SG\.|xkeysib-|sntry[su]_|sm_[aps]at_|shippo_"
    r"|shp(?:at|ca|pa|ss)_|xapp-|sgp_|sq0[a-z]{3}-|SK|hv[bs]\.|s\.|whsec_|GOCSPX-|(?:sc|ext|scauth|authress)_(?=\w{5,30}\.)"
    r"|[\w~.]{3}\dQ~|\w{14}\.atlasv1\.|\d{15,16}\||\w{6}_(?=\w{29}_mmk)|\d{8,10}:AA"
)
_SURE_TOKEN = lazy_pattern(rf"(?<![\w-])(?:{JWT.pattern}|(?:{_SURE_STARTS})[\w.-]{{10,}}+)", re.ASCII)
# Each of those holds one of these, which start with rarer letters and so are quicker to search for.
SURE_SIGN = "yJ|Iza|pat-|xox|ya29|_(?:(?<=gh._)|pat_|live_|test_|prod_)"
_find_sure_sign = re.compile(SURE_SIGN).search
_OTHER_TOKEN = lazy_pattern(
    rf"(?<![\w.~-])(?:{_OTHER_STARTS})([\w.~-]{{12,}}+(?:[+/][\w+/]*+=|\+[\w+/]*+)?=*)", re.ASCII
)
_PRIVATE_KEY = lazy_pattern(r"-----BEGIN[ A-Z0-9]{0,40}PRIVATE KEY[ A-Z]{0,9}-----(.*?)(?=-----END|\Z)", re.DOTALL)
# Whoever has a SAML response can sign in with it. It runs to its end tag, or else to the end of the text.
_SAML_ANSWER = lazy_pattern(
    r"<((?:\w{1,20}:)?(?:Response|Assertion))\s(?=[^<>]{0,2000}?(?i:saml)).*?(?:</\1>|\Z)", re.DOTALL
)

# No comma, quote or bracket, since those divide the members of a list or of JSON.
_LONG_RUN = lazy_pattern(r"""[^\x00-\x20\x7f-\U0010ffff,"'{}\[\]<>]{16,}""")
_CHUNK = lazy_pattern("[A-Za-z0-9]+")
_PIECE = lazy_pattern("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_UNSPEAKABLE = lazy_pattern(r"[^aeiouy\d]{4}(?<!ngth|tsch|nstr|ghts)|\d{16}", re.IGNORECASE)
# Names and words of other languages seldom cost more, and random letters nearly always do.
_SPARE_BITS = 12
_WORD_SHARE = 0.6
_HEX_RUN = lazy_pattern("(?i)(?![0-9]{12})[0-9a-f]{12}")


def _is_wordlike(chunk: str) -> bool:
    """A random chunk changes between capitals, small letters and digits every few characters, or cannot be spoken."""
    pieces = _PIECE.findall(chunk)
    if len(pieces) > max(2, len(chunk) // 4):
        return False
    # Words that run on so long are told apart by their capitals.
    if len(chunk) >= 16 and (max(map(len, pieces)) > 14 or any(piece.islower() for piece in pieces[1:])):
        return False
    if len(chunk) < 12:
        # Short abbreviations such as html cannot be spoken either.
        return len(pieces) == 1 or not any(map(_UNSPEAKABLE.search, pieces))
    words = (piece.lower() for piece in pieces if piece.isalpha())
    return not any(map(_UNSPEAKABLE.search, pieces)) and sum(map(excess_bits, words)) <= _SPARE_BITS


def looks_random(text: str) -> bool:
    return not all(map(_is_wordlike, _CHUNK.findall(text)))


def reads_as_words(text: str) -> bool:
    """Whether most of it is words and numbers, even if they run together as they do in the names of pages."""
    pieces = _PIECE.findall(text)
    letters = [piece.lower() for piece in pieces if piece.isalpha()]
    in_words = sum(len(word) for word in letters if len(word) >= 3 and excess_bits(word) <= len(word) // 2 + 3)
    is_plain = in_words >= _WORD_SHARE * sum(map(len, letters)) and len(pieces) <= len(text) // 3
    return not letters or (is_plain and not _HEX_RUN.search(text))


def is_address(text: str) -> bool:
    """Whether it is a host name or an email address, however odd its letters."""
    return EMAIL.fullmatch(text) is not None or next(domains_in(text), None) == text.lower()


def random_runs(text: str) -> Iterator[Span]:
    return (run.span() for run in _LONG_RUN.finditer(text) if looks_random(run[0]) and not is_address(run[0]))


def sure_tokens(text: str) -> Iterator[Span]:
    return (token.span() for token in (_SURE_TOKEN.finditer(text) if _find_sure_sign(text) else ()))


def saml_answers(text: str) -> Iterator[Span]:
    return (answer.span() for answer in _SAML_ANSWER.finditer(text))


def possible_tokens(text: str) -> Iterator[Span]:
    yield from sure_tokens(text)
    for token in _OTHER_TOKEN.finditer(text):
        if looks_random(token[1]) and not is_address(token[0]):
            yield token.span()
    yield from (key.span(1) for key in _PRIVATE_KEY.finditer(text))
