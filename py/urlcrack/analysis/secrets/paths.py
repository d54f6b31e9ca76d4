"""Secrets in a path.

A segment has no name of its own, so the words before it take that part: after `/password/reset/`, even a short code is
a secret. Anywhere else it takes a long random value, as in a query.
"""

import re
from collections.abc import Iterator

from urlcrack.analysis.secrets.names import may_name_a_secret, names_a_secret
from urlcrack.analysis.secrets.secret import Secret, SecretKind, is_mask, secret_at
from urlcrack.analysis.secrets.shapes import is_address, looks_random, reads_as_words
from urlcrack.catalog.file_kinds import FILE_KINDS
from urlcrack.catalog.public_ids import WEB_EXTENSIONS
from urlcrack.catalog.sites import site_at
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.identifiers import words_of
from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span

# A segment, or a piece of one that has settings in it. It keeps the padding of base64.
_PIECE = lazy_pattern(r"[^/;&=?]++(?:=++(?![^/;&?]))?")
_LONG_CHUNK = lazy_pattern("(?<!%)(?<!%.)[A-Za-z0-9]{16,}")
# What a link does for whoever holds it.
_ACTION = lazy_pattern(
    r"reset\w*|forgot\w*|recover\w*|verif\w*|confirm\w*|activat\w*|validat\w*|invit\w*|unlock|magic\w*|unsub\w*|optout"
    r"|autologin|redeem|accept|approve|webhooks?|hooks?|push"
)
# A user's id and a time may stand between that word and the token.
_ACTION_REACH = 3
_SHORTEST_CODE = 6
# Nextcloud's tokens have this length.
_SHORTEST_RANDOM = 15
_ONE_TIME_CODE = lazy_pattern("[0-9]{4,10}")
_TAKES_DIGITS = lazy_pattern("otp|code|pin|token|verif|confirm|activat|reset", re.IGNORECASE)
# These pages are one person's, whatever their extension. Phishing kits are full of `verify` and `confirm`.
_PERSONAL = lazy_pattern(r"(?i)/(?:reset|unsub|(?:rss|feeds?|ical|api)\b)")
# rtmp://host/application/key
_STREAM_KEY = lazy_pattern("/[^/]++/(.+)")
_PASSKEY = lazy_pattern(r"/([A-Za-z0-9]{16,})/(?:announce|scrape)\b")
# IPTV servers take /live/user/password/channel.ts.
_IPTV_PASSWORD = lazy_pattern(r"/(?:live|movie|series)/[^/]++/([^/]++)/[0-9]++\.(?:ts|m3u8|mp4|mkv)\b")


def in_secret_paths(host: Host | None, text: str, path: Span) -> Iterator[Secret]:
    """Those that the catalog knows, such as the key of a webhook."""
    site = site_at(host)
    for pattern in site.secret_paths if site else ():
        if match := re.compile(pattern).match(text, *path):
            yield from secret_at(SecretKind.TOKEN, t"the path", text, match.span(1))


def _is_code(text: str) -> bool:
    return text.isascii() and " " not in text and looks_random(text) and not (reads_as_words(text) or is_address(text))


def _is_static_file(text: str) -> bool:
    """A page, image or program is the same for everybody. A document or a feed may be one person's."""
    _, dot, extension = text.lower().rpartition(".")
    return bool(dot) and (extension in WEB_EXTENSIONS or extension in FILE_KINDS)


def _is_named_code(text: str, before: str) -> bool:
    if _is_static_file(text):
        return len(stem := text.rpartition(".")[0]) >= _SHORTEST_RANDOM and _is_code(stem)
    if _ONE_TIME_CODE.fullmatch(text):
        return _TAKES_DIGITS.search(before) is not None
    # A few random characters often look like a word by chance, and a password often is one.
    is_mixed = text.isascii() and text.isalnum() and not text.isalpha()
    is_code = _is_code(text) or (is_mixed and (names_a_secret(before) or not reads_as_words(text)))
    return is_code and len(text) >= _SHORTEST_CODE


def _after_names(text: str, span: Span) -> Iterator[Secret]:
    reach, before = 0, ""
    for piece in _PIECE.finditer(text, *span):
        plain = unescape(piece[0])
        is_code = reach > 0 and _is_named_code(plain, before)
        if is_code:
            yield from secret_at(SecretKind.TOKEN, t"the path", text, piece.span())
        reach, before = reach - 1, plain
        # A longer run of words is a title.
        if not is_code and len(plain) <= 64 and len(words := words_of(plain)) <= 4 and not is_mask(plain):
            reach = _ACTION_REACH if any(map(_ACTION.fullmatch, words)) else max(reach, may_name_a_secret(plain))


def named_in_path(link: Parsed) -> Iterator[Secret]:
    """Those that the words or the scheme around them give away, also in the route of a fragment."""
    text, path = link.text, link.reference.span("path")
    # In app://reset/<token>, the host is the first word.
    is_for_an_app = link.reference.host and not link.is_for_browsers and "." not in link.reference.host
    yield from _after_names(text, (link.reference.span("host")[0], path[1]) if is_for_an_app else path)
    if (link.reference.fragment or "").startswith(("/", "!/")):
        start, end = link.reference.span("fragment")
        yield from _after_names(text, (start, link.fragment_params[0].start if link.fragment_params else end))
    key = _STREAM_KEY.match(text, *path) if (link.scheme or "").startswith("rtmp") else _PASSKEY.search(text, *path)
    if key := key or _IPTV_PASSWORD.match(text, *path):
        yield from secret_at(SecretKind.TOKEN, t"the path", text, key.span(1))


def random_in_path(link: Parsed) -> Iterator[Secret]:
    text, path = link.text, link.reference.path
    if not path.startswith("/") or (_is_static_file(path.partition(";")[0]) and not _PERSONAL.search(path)):
        return
    for piece in _PIECE.finditer(text, *link.reference.span("path")):
        if len(plain := unescape(piece[0])) < _SHORTEST_RANDOM:
            continue
        # A title may end in a key.
        runs = [piece] if _is_code(plain) else _LONG_CHUNK.finditer(text, *piece.span())
        for run in (run for run in runs if run is piece or (_is_code(run[0]) and not is_address(plain))):
            yield from secret_at(SecretKind.RANDOM, t"the path", text, run.span())
