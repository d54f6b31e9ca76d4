"""Links that have no scheme. File names, code and sentences without a space after the dot look much like them."""

import re

from urlcrack.editing.fang import refang
from urlcrack.editing.prose.found import Likelihood
from urlcrack.editing.prose.link_ends import CLOSING_PUNCTUATION, Extent, end_of_run, end_within, link_end
from urlcrack.editing.prose.whole import FILE_EXTENSIONS, UNSPACED, reads_as_a_site
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.suffixes import is_known_tld, tld_exists
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

# What makes a name more than a mention.
PATH = r"(?::[0-9]{1,5})?(?:/|\?[\w-]++=)"

# A browser drops the invisible characters from a name, so they do not end it.
_INVISIBLE = "\xad\u034f\u200b\u2060-\u2064\ufe00-\ufe0f\ufeff"
_NAME_BACKWARDS = lazy_pattern(rf"(?:[\w-]|\.(?!\.)|[{_INVISIBLE}]++(?=[\w.-]))*+")
# Hebrew and Arabic write a preposition as part of the next word.
_WORDS_BEFORE_NAME = lazy_pattern(
    rf".*[{UNSPACED}\u05d0-\u05ea\u0620-\u064a][._-]*+(?=[A-Za-z0-9][A-Za-z0-9_-]*+[.\[({{])"
)
_AFTER_SLASHES = lazy_pattern(r"(?<=\s//)[\w.-]++/\w|(?<=tp//)|(?<=tps//)")
_USER_BACKWARDS = lazy_pattern(r"[A-Za-z0-9._-]*+")
_PATH_WITHOUT_ADDRESS = lazy_pattern(r"[\w.-]++/[^\s@]{1,300}+(?!@)")
_AUTHORITY = lazy_pattern(r"[^/?#]*+")
_PORT = lazy_pattern(r":[0-9]{1,5}\Z")
# Such as 192.0.2.0/25 or 10[.]0[.]0[.]0/255.0.0.0.
_RANGE = lazy_pattern(r"(?:[0-9]{1,3}[\[({]?\.[\])}]?){3}[0-9]{1,3}/(?:[12]?[0-9]|3[0-2]|255(?:\.[0-9]{1,3}){3})")
_PATH = lazy_pattern(PATH)
_HAS_PATH = lazy_pattern(rf"[^/?#:(]*+{PATH}")
_CALLED_OR_ASSIGNED = lazy_pattern(r"[(\[@]|\s?[-+|]?=")
_CAMEL_CASE = lazy_pattern(r"[a-z]++[A-Z]|[\w.]*[a-z]\.[A-Z]{2}|\w\.\w++\Z|(?:\w++\.){4}")
_CODE = lazy_pattern(r"[{}`]|\w[(\[]|\s(?![-?&|]\s)[-+*=?<|&]{1,3}\s|;\Z|==|=>")
# As in `a.top-b.top` and `a.top - b.top`.
_DIFFERENCE = lazy_pattern(r"\.(\w++) ?- ?\w[\w.]*\.\1\b")
# No identifier has a hyphen, or another site's name at its front.
_ONLY_A_SITE = lazy_pattern(r"[\w.]*+-|[\w.]*?\.(?:(?:com|org|gov)\.|(?:go|gob|edu|co|ac|net)\.[a-z]{2}\Z)")
# Words that send the reader to a site, and commands that fetch from one.
_INVITATION = lazy_pattern(
    r"\b(?:visite?[rz]?|go to|besuchen sie|acesse|wget|curl|iwr|irm|mshta)"
    r"""(?: -(?!o|\w*o )[\w-]++)*+:? ["']?\Z""",
    re.IGNORECASE,
)
_AT = lazy_pattern(r"(?<!ook)(?<!ooking) at:? \Z")
# As a bounce or a pasted header names the servers on an email's way.
_SERVER_IN_HEADER = lazy_pattern(r"(?:\bby:?|dns;|helo=|mailfrom=|header\.\w=|\bd=|server:)\s*+\Z|\AReceived: from ")
_NEARBY = 60
# A name after the slash, as in `setup.py/setup.cfg`, `a.top/b.top` or `Amazon.com/Amazon.de`.
_FILE_AFTER_SLASH = lazy_pattern(r"[^/]*+/[\w-]*+(?:\.(?!html?\b|php\b)[\w-]++)++\Z")
_FOLDER = lazy_pattern(r"[^/]*+/(?:Contents/|\$)|(?:configure|Makefile)\.")
# A line break as JSON and logs write it, and not a Windows path.
_ESCAPED_BREAK = lazy_pattern(r"(?:\A|\s)(?![A-Za-z]:)(?:[^\s\\]|\\[nr])*\\\Z")
_DIVISOR = lazy_pattern(r"[^/]*+/[0-9.]{1,4}+(?![\w/])")
# TLDs that are no word, so that a dot before one is no mistyped full stop and names no field.
_PLAIN_TLDS = frozenset({"com", "org", "edu", "gov", "biz", "xyz"})


def _site(authority: str, is_www: bool) -> Host | None:
    host = read_host(_PORT.sub("", authority.rpartition("@")[2] if is_www else authority))
    if host is None or host.name.count(".") < 1 + (is_www and "@" not in authority):
        return None
    if host.address:
        return host if is_www or authority.startswith(host.address) else None
    return host if is_known_tld(host.tld) or (is_www and host.tld.isalnum()) else None


def _is_code(text: str, start: int, end: int) -> bool:
    """For a name with no path. Many TLDs are words, so `offset.top` is told from a site by what stands near it."""
    if _CALLED_OR_ASSIGNED.match(text, end) or text.endswith(("$", "->"), 0, start):
        return True
    name = text[start:end]
    before, after = (
        text[max(start - _NEARBY, 0) : start].rpartition("\n")[2],
        text[end : end + _NEARBY].partition("\n")[0],
    )
    if name.rpartition(".")[2].lower() in _PLAIN_TLDS:
        return _SERVER_IN_HEADER.search(before) is not None
    if name.startswith(("self.", "this.")) or _DIFFERENCE.search(before[-30:] + name + after[:30]):
        return True
    if _ONLY_A_SITE.match(name):
        return _SERVER_IN_HEADER.search(before) is not None
    is_like_code = _CAMEL_CASE.match(name) or _CODE.search(f"{before}x{after.rstrip()}")
    return bool(is_like_code) and not _INVITATION.search(before)


def _is_presented_as_site(text: str, start: int, host: Host) -> bool:
    """The words before it tell `refund.zip` and `usps.id` from a file and a field."""
    before = text[max(start - _NEARBY, 0) : start]
    is_source_file = host.tld in FILE_EXTENSIONS - {"zip", "mov"}
    return bool(_INVITATION.search(before) or (not is_source_file and _AT.search(before)))


def _likelihood(text: str, start: int, end: int, host: Host) -> Likelihood:
    link = text[start:end]
    has_path = _HAS_PATH.match(link) is not None
    if host.address:
        return Likelihood.LINK if has_path else Likelihood.UNLIKELY
    if not (tld_exists(host.tld) or host.tld == "example") or "_" in (host.registrable_icann or "_"):
        return Likelihood.UNLIKELY
    if host.tld in _PLAIN_TLDS and has_path:
        return Likelihood.LINK
    if not has_path:
        name = _AUTHORITY.findall(link)[0].partition("(")[0]
        is_site = host.tld in _PLAIN_TLDS or reads_as_a_site(name, host) or _is_presented_as_site(text, start, host)
        return Likelihood.NAME if is_site and not _is_code(text, start, start + len(name)) else Likelihood.UNLIKELY
    is_file = _FOLDER.match(link) or (host.tld in FILE_EXTENSIONS and _FILE_AFTER_SLASH.match(link))
    is_quotient = _DIVISOR.match(link) and _is_code(text, start, start + link.find("/"))
    return Likelihood.UNLIKELY if is_file or is_quotient or link.startswith(("self.", "this.")) else Likelihood.LINK


def link_without_scheme(text: str, sign: re.Match[str], searched_to: int, least: Likelihood) -> Extent | None:
    """`sign` starts at a dot of the name, which may be defanged."""
    before = text[max(searched_to, sign.start() - limits.BARE_NAME_LENGTH) : sign.start()]
    name_end = sign.start() - (sign[0] == "[.]" and before.endswith(" "))
    backwards = before[::-1][sign.start() - name_end :]
    name = backwards[: end_of_run(_NAME_BACKWARDS, backwards, 0, len(backwards))][::-1].lstrip(".-_")
    start = glued_start = name_end - len(name)
    if not name.isascii():
        start = name_end - 3 if name[-3:].lower() == "www" and not name[-4:-3].isascii() else start
        start = end_of_run(_WORDS_BEFORE_NAME, text, start, sign.start() + 1)
    if name.startswith("n") and _ESCAPED_BREAK.search(text[max(start - _NEARBY, 0) : start]):
        start = glued_start = start + 1
    is_www = text[start : start + 4].lower().rstrip(".[({ ") == "www"
    # After an @ it is an email address, unless a path follows.
    has_user = text.endswith("@", 0, start)
    is_in_a_path = text.endswith(("/", "\\"), 0, start) and not _AFTER_SLASHES.match(text, start)
    if not name or is_in_a_path or (has_user and not _PATH_WITHOUT_ADDRESS.match(text, start)):
        return None
    # Most signs in a source file are fields, and are turned away before the costly steps.
    is_only_a_name = sign.lastgroup and not is_www and not _PATH.match(text, sign.end())
    if is_only_a_name and least is Likelihood.NAME and _is_code(text, start, sign.end()):
        return None
    # The name is judged on a short stretch first: most dots belong to no link.
    head = text[start : end_within(text, start, start, start + limits.BARE_NAME_LENGTH, may_have_user=False)]
    live = refang(head)
    host = _site(_AUTHORITY.findall(live.replace("\\.", "."))[0].rstrip(CLOSING_PUNCTUATION + "_~"), is_www)
    if host is None:
        return None
    end = link_end(text, start, start, may_have_user=False)
    if end <= sign.start() or _RANGE.fullmatch(text, start, end):
        return None
    likelihood = Likelihood.LINK if is_www or live != head else _likelihood(text, start, end, host)
    if has_user:
        user = text[max(searched_to, start - 65) : start - 1][::-1]
        length = end_of_run(_USER_BACKWARDS, user, 0, len(user))
        start = glued_start = start - length - bool(length)
    if text.endswith("//", 0, start) and text[start - 3 : start - 2].isspace():
        return Extent(start - 2, start, end, likelihood)
    # Some phones take the words for part of the name. In a subdomain that changes nothing.
    is_other_site = glued_start < start and not host.subdomain and text[start - 1] != "."
    return Extent(start, start, end, likelihood, text[glued_start:end] if is_other_site else None)
