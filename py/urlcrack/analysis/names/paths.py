"""What a path shows: a brand, sign-in words, or a page where a CMS keeps only its own files."""

import re
from functools import lru_cache
from typing import NamedTuple

from urlcrack.analysis.names.likeness import Likeness, pieces_of
from urlcrack.analysis.names.mentions import Mention, lures_in, mentions_in
from urlcrack.catalog.brands import Brand, Rarity, owner_of
from urlcrack.catalog.file_kinds import FILE_KINDS
from urlcrack.catalog.lures import SIGN_IN_WORDS
from urlcrack.syntax.parsed import Parsed
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span

# A segment with more words is a headline, which may be about anything.
_HEADLINE_WORDS = 4

_ASSET_EXTENSIONS = frozenset(
    {"png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "ico", "css", "js", "json", "xml", "txt", "md", "csv", "pdf"}
    | {"woff", "woff2", "ttf", "mp3", "mp4", "webm", "zip", "gz", "doc", "docx", "xls", "xlsx", "ppt", "pptx"}
)
_SEGMENT = re.compile(r"[^/\\]+")
_find_words = re.compile("[a-z]+").findall
_CMS_FOLDER = (
    r"/(wp-includes|wp-content|wp-admin/(?!network/|user/)[\w.-]{1,60}|\.well-known/(?:pki-validation|acme-challenge)"
    r"|sites/default/files(?!/styles/)|administrator/components|components/com_[a-z]{1,30}|bitrix/(?:tmp|cache|\.[\w-]{1,30}))/"
)
_find_cms_sign = re.compile(r"/(?:wp-|\.well|sites/def|components/|bitrix/)").search
_PAGE_EXTENSIONS = (".html", ".htm", ".shtml", ".xhtml", ".php", ".php5", ".php7", ".phtml")
# Scripts that a CMS's parts run for themselves.
_HELPER = r"ajax|download|thumb|image|captcha|css|style|feed|track|click|redirect|viewer|ms-files"
# Where a site writes about signing in, and where its programs carry out another site's sign-in.
_NO_FORM = r"(?i)/(?:docs?|blog|posts?|guides?|tutorials?|reference|wiki|api|__)/|[/-]callback\b"
find_sign_in_page = re.compile(r"log[io]n|sign[-_]?[io]n|auth\b|verif|secure|account|webscr|billing|wallet").search


class PathPart(NamedTuple):
    what: str
    span: Span


def segments_of(link: Parsed) -> list[tuple[str, Span]]:
    start, end = link.reference.span("path")
    segments = []
    for found in _SEGMENT.finditer(link.text, start, min(end, start + limits.PATH_STUDIED_LENGTH)):
        text = unescape(found[0]).lower()
        if len(text) <= 2 * _HEADLINE_WORDS or len(_find_words(text)) <= _HEADLINE_WORDS:
            segments.append((text, found.span()))
    return segments


def _names_the_brand(mention: Mention, segment: str, lures: list[str]) -> bool:
    word = mention.word
    if word.rarity in (Rarity.EVERYDAY, Rarity.FAMOUS):
        return mention.likeness is Likeness.SAME and not SIGN_IN_WORDS.isdisjoint(lures)
    is_alone = "".join(_find_words(segment.partition(".")[0])) == mention.written
    return is_alone or bool(lures) or not word.brand.sector.has_fans


@lru_cache(maxsize=1024)
def _brands_in_segment(text: str) -> tuple[Brand, ...]:
    pieces = pieces_of(text)
    lures = lures_in(text, pieces)
    return tuple(each.word.brand for each in mentions_in(text, pieces, lures) if _names_the_brand(each, text, lures))


def brand_in(link: Parsed) -> tuple[Brand, Span] | None:
    for text, span in segments_of(link):
        for brand in () if text.isdigit() else _brands_in_segment(text):
            if link.host is None or brand is not owner_of(link.host):
                return brand, span
    return None


def may_show_a_sign(path: str) -> bool:
    """A quick test of a path in lower case, for a CMS's folder, or a sign-in page beside a brand."""
    if not find_sign_in_page(path):
        return _find_cms_sign(path) is not None
    if "%" in path or "\\" in path or len(path) > limits.PATH_STUDIED_LENGTH or _find_cms_sign(path):
        return True
    return any(_brands_in_segment(text) for text in path.split("/") if not text.isdigit())


def may_show_a_form(link: Parsed) -> bool:
    """The name of a stored image or document says what it shows, not who asks."""
    return not (is_asset(link) or re.search(_NO_FORM, link.reference.path[: limits.PATH_STUDIED_LENGTH]))


def sign_in_word_in(link: Parsed, name: str = "") -> PathPart | None:
    """A word that is part of `name` does not count."""
    for text, span in segments_of(link):
        text = text.replace("sign-in", "signin").replace("log-in", "login").replace("sign_in", "signin")
        words = (each for each in lures_in(text, pieces_of(text)) if each in SIGN_IN_WORDS and each not in name)
        if word := next(words, None):
            return PathPart(word, span)
    return None


def is_page(link: Parsed) -> bool:
    return link.reference.path.lower().endswith(_PAGE_EXTENSIONS)


def is_asset(link: Parsed) -> bool:
    extension = link.reference.path.rpartition(".")[2].lower()
    return extension in _ASSET_EXTENSIONS or (extension in FILE_KINDS and extension != "com")


def cms_folder_in(link: Parsed) -> PathPart | None:
    path = link.reference.path
    folder = re.search(_CMS_FOLDER, path)
    if folder is None:
        return None
    name = path.rpartition("/")[2].lower()
    # A certificate's challenge is a file without an extension, right in its folder.
    is_subfolder = "." not in name and path.find("/", folder.end()) >= 0
    is_own_folder = "." not in name and name and not folder[1].startswith(".well-known")
    if not (is_subfolder or is_own_folder or (is_page(link) and not re.search(_HELPER, name))):
        return None
    start = link.reference.span("path")[0]
    return PathPart(folder[1], (start + folder.start(1), start + folder.end(1)))
