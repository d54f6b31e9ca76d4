"""Node's legacy `url.parse`. Its `URL` follows the URL Standard."""

import re
import unicodedata

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, Fields, Model, Outcome
from urlcrack.catalog.parsers.pieces import number
from urlcrack.syntax.domains import ascii_label
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.split import C0_OR_SPACE, split, without_breaks
from urlcrack.text.percent import STRAY_PERCENT, has_invalid_bytes, unescape

_SCHEME = re.compile(r"[A-Za-z0-9.+-]+:")
_BEFORE_QUERY = re.compile(r"\A[^?#]*")
_NEED_SLASHES = ("http", "https", "ftp", "gopher", "file", "ws", "wss")
# Without a scheme, only //user@host has a host.
_WITH_USER = re.compile(r"//[^@/]+@[^@/]")
# The host ends at any of these, and the rest becomes the path.
_HOST = re.compile(r"""\A[^ "%';<>\\^`{|}]*""")
_PORT = re.compile(r":([0-9]*)\Z")
_NOT_IN_NAME = re.compile(r"[\x00\t\n\r #%/:<>?@\[\\\]^|]")
_NOT_IN_ADDRESS = re.compile(r"[\x00\t\n\r #%/<>?@\\^|]")
_ESCAPES = {ord(sign): f"%{ord(sign):02X}" for sign in "\t\n\r \"'<>\\^`{|}"}
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})
_JOINER = re.compile("[\u200c\u200d]")
# Without a scheme, a text of this form is cut and nothing more.
_BARE_PATH = re.compile(r"//?+(?!/)[^\s#?@]*+(?:\?[^\s#]*+)?")
_LONGEST_HOST = 255


def _path(rest: str) -> str:
    return rest.partition("#")[0].partition("?")[0].translate(_ESCAPES)


def _mixes_directions(label: str) -> bool:
    """Unlike a browser, it looks at each label alone, and overlooks the end of one that starts from the left."""
    directions = list(map(unicodedata.bidirectional, label))
    if directions[0] == "L":
        return not _RIGHT_TO_LEFT.isdisjoint(directions[:-1])
    is_mixed = "L" in directions or {"EN", "AN"} <= set(directions) or directions[-1] in ("ES", "CS", "ET", "ON")
    return is_mixed and not _RIGHT_TO_LEFT.isdisjoint(directions)


def _check_label(label: str) -> None:
    """Raises ValueError."""
    import idna

    text = label[4:].encode("ascii").decode("punycode") if label.startswith("xn--") else label
    if (
        text.isascii()
        or idna.uts46_remap(text, std3_rules=False) != text
        or _mixes_directions(text)
        or not all(idna.valid_contextj(text, joiner.start()) for joiner in _JOINER.finditer(text))
    ):
        raise ValueError(label)
    idna.check_initial_combiner(text)


def _ascii(name: str) -> str | None:
    if not name.isascii() or "xn--" in name:
        import idna

        try:
            labels = idna.uts46_remap(name, std3_rules=False).split(".")
            for label in labels:
                if not label.isascii() or label.startswith("xn--"):
                    _check_label(label)
        except ValueError:
            return None
        name = ".".join(map(ascii_label, labels))
    return name if name and not _NOT_IN_NAME.search(name) else None


def _with_authority(text: str, empty_path: str) -> Fields | Outcome:
    reference = split("//" + text)
    userinfo, _, server = without_breaks(reference.authority or "").rpartition("@")
    if "%" in userinfo and (STRAY_PERCENT.search(userinfo) or has_invalid_bytes(userinfo)):
        return REFUSED
    host = _HOST.findall(server)[0]
    path, port = server[len(host) :] + reference.path, _PORT.search(host)
    host = host[: port.start()] if port else host
    is_address = host.startswith("[") and host.endswith("]")
    if not is_address and ":" in host:
        host, colon, rest = host.partition(":")
        path = f"/{colon}{rest}{path}"
    name: str | None = host.lower() if len(host) <= _LONGEST_HOST else ""
    if name and is_address:
        name, path = None if _NOT_IN_ADDRESS.search(name) else name[1:-1], "/" + path.removeprefix("/")
    elif name:
        name = _ascii(name)
    if name is None:
        return REFUSED
    user = unescape(userinfo).partition(":")[0]
    return Fields(name, number(port and port[1]), user, _path(path) or (empty_path if name else ""))


def _predict(text: str) -> Fields | Outcome:
    text = text.strip(C0_OR_SPACE + "\xa0\ufeff")
    front = _BEFORE_QUERY.findall(text)[0]
    text = front.replace("\\", "/") + text[len(front) :]
    start = _SCHEME.match(text)
    scheme, rest = (start[0][:-1].lower(), text[start.end() :]) if start else ("", text)
    if scheme == "javascript" or _BARE_PATH.fullmatch(text):
        return Fields(path=rest.partition("#")[0].partition("?")[0])
    if rest.startswith("//") and (scheme or _WITH_USER.match(rest)):
        return _with_authority(rest[2:], "/" if scheme in _NEED_SLASHES else "")
    if scheme and start and start[0][:-1] not in _NEED_SLASHES:
        return _with_authority(rest, "/" if scheme in _NEED_SLASHES else "")
    return Fields(path=_path(rest))


def _may_differ(link: Parsed) -> bool:
    return has_odd_authority(link) or len(link.reference.host or "") > _LONGEST_HOST


PARSER = Model(
    "Node url.parse",
    "JavaScript",
    "24.21.0",
    _predict,
    "Throws an error.",
    _may_differ,
    rank=10,
    lowers_host=True,
    empty_path="/",
)
