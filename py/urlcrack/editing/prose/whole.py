"""Whether a line or a cell is one link, which is then taken as it stands, as `crack` takes it.

With a scheme, the question is whether something else is glued to the link. Without one, it is whether it is a
link at all: `report.zip`, `1.2.3.4`, `user.name` and `Hello.World` all end as hosts do. What is refused here is still
searched as prose.
"""

import re

from urlcrack.editing.refanging import refanged
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.shorthand import read_shorthand
from urlcrack.syntax.split import scheme_of, split_as_browser
from urlcrack.syntax.suffixes import is_known_tld
from urlcrack.text.patterns import lazy_pattern

# Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean letters, which may touch a link with no space between.
UNSPACED = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af"

# No link is without one of these, however it is defanged.
may_hold_link = re.compile(r"[.:。．｡]|[\[({] ?(?i:dot)").search

# No text that is more than a link is without a space, markup or a letter of a script that has no spaces.
may_hold_words = re.compile(rf"""[\s{UNSPACED}]|<[/bh]|">|\(["']|\[/""").search

# Most links, which need no closer look.
PLAIN_LINK = r"https?://[a-z0-9.-]*[a-z0-9](?::[0-9]+)?(?:/[A-Za-z0-9/._~%&=+?#:@$-]*+)?"
_is_plain = re.compile(PLAIN_LINK).fullmatch
# Most other words with a dot or a colon: a number, a time, an email address, or a name whose TLD is then looked up.
_match_everyday_word = re.compile(
    r"[-+$]?[0-9,]++\.[0-9]++%?|[0-9-]++T?[0-9]*+:[0-9:.+Z-]++|[\w.+-]++@[\w.-]++|[\w-]++\.(?!xn--)([\w-]*+)", re.ASCII
).fullmatch
_WITH_SLASHES = lazy_pattern(r"[A-Za-z][A-Za-z0-9+.-]+:[/\\]{2}.*\w|(?i:https?|ftp|wss?):.*\w")
# Schemes that need no slashes and are not also the label of a value, as in redis:7.
_WITHOUT_SLASHES = lazy_pattern(
    r"(?:tel|sms|callto):\+?[0-9]|magnet:\?|file:/|(?:blob|view-source|jdbc|intent|sips?|search-ms|ms-[a-z-]+):\S*[:@/=]"
)
_WORD_BEFORE_SCHEME = lazy_pattern(r"(?!sftp|tftp)[A-Za-z0-9.-]+(?:h[tx]{2}ps?|ftp):", re.IGNORECASE)
_NETWORK_SHARE = lazy_pattern(r"\\\\(?:\?\\UNC\\)?[\w-]+[.@][^\\]+\\")
_MORE_THAN_A_LINK = lazy_pattern(
    # A second link before the query, after a quote or markup, or after a label or a log's line break.
    r"\A[^?#]*?[,;|]'?(?:h[tx]{2}ps?[:\[]|www\.)"
    r"|\A[^\"<>`“”‘’«»、，；（）]*+.+?(?::/|www\.)"
    r"|(?:\\[nrt]|\]\()h[tx]{2}p|\\[nrt]\Z|\[/(?:url|URL)\]"
    # JSON's escaped slashes, or a sentence in a script that has no spaces.
    rf"|:\\/\\/|[、。，；：！？）（](?:[{UNSPACED}](?![\w.-]{{0,253}}\.[a-z]+/)|\Z)"
    rf"|\A[^/]*?[{UNSPACED}][、。，：！？）】][\w-]++\."
)
# A second link after a closing bracket, or after a wide full stop in the path. Defanging has brackets of its own.
_SECOND_LINK_ONCE_REFANGED = lazy_pattern(r"[^)\]]*+.+?(?::/|www\.)|[^/]*+//[^/]*+/[^。]*+.+?(?::/|www\.)")
_WORDS_GLUED_TO_NAME = lazy_pattern(rf"[{UNSPACED}][A-Za-z]")
_NAME = lazy_pattern(r"(?:[a-z0-9_-]+\.)*[a-z0-9-]+\.[a-z0-9-]+")
FILE_EXTENSIONS = frozenset(
    {"zip", "mov", "md", "py", "sh", "pm", "rs", "ps", "so", "java", "cab", "map", "tf", "mk", "mm", "properties"}
)
_FILE_NAMES = lazy_pattern(r"(?:makefile|configure|manifest|requirements|main|test|script|logo)\.[a-z]{2}")
# Top-level domains that, after one plain word, mostly name a field or a method.
_FIELD_NAMES = frozenset(
    {"id", "name", "data", "date", "email", "phone", "home", "local", "new", "next", "now", "open", "read", "run"}
    | {"save", "search", "call", "do", "is", "no", "you", "here"}
)
_REVERSED_NAME = lazy_pattern(r"(?:com|org|net|java|android)\.[^.]+\.")
# Such as 1.2.3.4 or 120.0.0.0.
_VERSION = lazy_pattern(r"[0-9](?:\.[0-9]{1,2}){3}|.*\.0")
_PREFIX_LENGTH = lazy_pattern(r"/[0-9]{1,2}")

_QUERY_GOES_ON = lazy_pattern(r"&[\w.%\[\]-]+=")
_LAST_VALUE_IN_WORDS = lazy_pattern(r"=[^\W\d_][\w-]*+(?: [\w-]++){1,4}\Z")
_PATH_GOES_ON = lazy_pattern(r"\w/\w|\w\.[A-Za-z][A-Za-z0-9]{1,4}(?:\?|\Z)")
_LINK_AFTER_SPACE = lazy_pattern(r":/|www\.|\[[.:]|\(\.\)|\s[/(]|[/,.;:]\s", re.IGNORECASE)


def can_exist(host: Host) -> bool:
    return host.address is not None or is_known_tld(host.tld)


def _has_clean_host(link: str, scheme: str) -> bool:
    """Not so in `https://a.example,` or `https://a.example<br>`, where the host ends before the line does."""
    if scheme not in SPECIAL_PORTS or scheme == "file":
        return True
    reference = split_as_browser(link, scheme)
    host = read_host(reference.host or "")
    if host is None or not (reference.port or "0").isdigit():
        return False
    return can_exist(host) and "," not in host.ascii and ";" not in host.ascii


def reads_as_a_site(written: str, host: Host) -> bool:
    """For a name with no path after it."""
    name = host.name
    if "." in (host.suffix or "") and not _REVERSED_NAME.match(name):
        return True
    first, last = name.partition(".")[0], name.rpartition(".")[2]
    is_field = last in _FIELD_NAMES and name.count(".") == 1 and first.isalpha()
    is_file = last in FILE_EXTENSIONS or _FILE_NAMES.fullmatch(name)
    starts_a_sentence = written.rpartition(".")[2].istitle() and "-" not in name
    return not (is_field or is_file or starts_a_sentence or _REVERSED_NAME.match(name))


def _is_link_without_scheme(link: str, was_defanged: bool) -> bool:
    shorthand = read_shorthand(link, scheme_of(link), has_base=False)
    if shorthand is None or not (link[0].isalnum() or link[0] == "["):
        return False
    reference = shorthand.reference
    written = reference.host or ""
    host = read_host(written)
    if host is None or not can_exist(host) or _WORDS_GLUED_TO_NAME.search(written):
        return False
    has_path = reference.path.startswith(("/", "\\")) or shorthand.form == "scp"
    if reference.user is not None and not has_path:
        return False
    if host.address or host.name == "localhost":
        is_more_than_a_number = reference.port or (has_path and not _PREFIX_LENGTH.fullmatch(reference.path))
        is_address = host.kind == "ipv4" and not has_path and not _VERSION.fullmatch(written)
        # A browser reads 12:30 as an address and a port.
        is_spelled_out = host.kind != "ipv4" or written.count(".") == 3
        return is_spelled_out and bool(was_defanged or is_more_than_a_number or is_address)
    if not _NAME.fullmatch(host.name):
        return False
    if was_defanged or has_path or host.name.startswith("www."):
        return True
    return not written.endswith((".", "。")) and host.registrable is not None and reads_as_a_site(written, host)


def _is_one_word_link(word: str) -> bool:
    if (everyday := _match_everyday_word(word)) and not is_known_tld((everyday[1] or "").lower()):
        return False
    if not may_hold_link(word) or _MORE_THAN_A_LINK.search(word):
        return False
    link = refanged(word)
    if _WITH_SLASHES.match(link):
        is_glued = _WORD_BEFORE_SCHEME.match(link) or _SECOND_LINK_ONCE_REFANGED.match(link)
        return not is_glued and _has_clean_host(link, scheme_of(link) or "")
    if _WITHOUT_SLASHES.match(link) or _NETWORK_SHARE.match(link):
        return True
    return _is_link_without_scheme(link.removeprefix("//"), was_defanged=link != word)


def _spaces_belong_to_link(text: str, words: list[str], is_cell: bool) -> bool:
    """As in `?campaign=Black Friday&id=5` or `/Shared Documents/a.pdf`, and not in `/a see above`."""
    first, *others = words
    if not others:
        return False
    if "/" not in first.partition("//")[2] or not text.isprintable() or _LINK_AFTER_SPACE.search(text, len(first) - 1):
        return False
    if "?" in first:
        goes_on = _QUERY_GOES_ON.search(others[-1]) or (is_cell and _LAST_VALUE_IN_WORDS.search(text))
    else:
        goes_on = _PATH_GOES_ON.search(others[-1]) if is_cell else None
    return bool(goes_on) and not any(map(_is_one_word_link, others))


def is_one_link(text: str, is_cell: bool) -> bool:
    """`text` has no spaces around it. A cell's edges are surer than a line's, so it may hold more spaces."""
    if _is_plain(text):
        return True
    if " " not in text:
        return (text.isprintable() or len(text.split(maxsplit=1)) == 1) and _is_one_word_link(text)
    if "//" not in text or not _WITH_SLASHES.match(text, 0, text.index(" ")):
        return False
    words = text.split()
    return _spaces_belong_to_link(text, words, is_cell) and _is_one_word_link(words[0])
