"""The URLs that a curl command fetches. https://curl.se/docs/manpage.html"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from urlcrack.editing.requests.request import Request, Word, with_query
from urlcrack.text import limits
from urlcrack.text.percent import encode

KIND = "curl command"
# The options that take a value. Those with a long name matter here.
_SHORT = dict.fromkeys("ACDEFHPQTUXYbcehmortuwyz", "") | {"d": "data", "x": "proxy", "K": "config"}
_SHORT_FLAGS = {"G": "get", "g": "globoff", ":": "next"}
_TAKES_A_VALUE = re.compile(
    r"abstract-unix-socket|alt-svc|aws-sigv4|config|connect-t(?:imeout|o)|continue-at|cookie(?:-jar)?|create-file-mode"
    r"|curves|data(?:-ascii|-binary|-raw|-urlencode)?|delegation|dns-(?:interface|ipv[46]-addr|servers)|doh-url"
    r"|dump-header|ech|egd-file|engine|etag-(?:compare|save)|expect100-timeout|form(?:-string)?|haproxy-clientip"
    r"|ftp-(?:account|alternative-to-user|method|port|ssl-ccc-mode)|happy-eyeballs-timeout-ms|hostpub(?:md5|sha256)"
    r"|hsts|interface|ip-tos|ipfs-gateway|json|keepalive-(?:cnt|time)|knownhosts|krb|libcurl|limit-rate|local-port"
    r"|login-options|mail-(?:auth|from|rcpt)|max-(?:filesize|redirs|time)|netrc-file|noproxy|oauth2-bearer"
    r"|output(?:-dir)?|parallel-max(?:-host)?|(?:pre)?proxy|proxy1\.0|proto(?:-default|-redir)?|pubkey|quote"
    r"|random-file|range|rate|referer|request(?:-target)?|resolve|retry(?:-delay|-max-time)?|sasl-authzid|sigalgs"
    r"|socks(?:4a?|5(?:-gssapi-service|-hostname)?)|speed-(?:limit|time)|ssl-sessions|stderr|telnet-option"
    r"|tftp-blksize|time-cond|tls-max|trace(?:-ascii|-config)?|unix-socket|upload-(?:file|flags)|url(?:-query)?"
    r"|user-agent|variable|vlan-priority|write-out"
    r"|(?:proxy-)?(?:ca(?:cert|path)|(?:cert|key)(?:-type)?|(?:tls13-)?ciphers|crlfile|header|pass|pinnedpubkey"
    r"|service-name|tls(?:authtype|password|user)|user)"
)
_REMARKS = {
    r"(?:pre)?proxy|proxy1\.0|socks(?:4a?|5|5-hostname)": "curl goes there through a proxy.",
    "(?:abstract-)?unix-socket": "curl connects to a local socket, not to this host.",
    "config": "Its configuration file may add options and URLs.",
    "request-target": "With --request-target, curl asks for another path than this URL has.",
}
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:/")
# For curl, only these three end the authority.
_FRONT = re.compile(r"(?:[^/?#]*:/+)?[^/?#]*+")
# An escaped character and the shell's ${variable} are passed over.
_GLOB = re.compile(r"\\.|\$\{|\{([^{}]*+)\}|\[([0-9]{1,9}|[A-Za-z])-([0-9]{1,9}|[A-Za-z])(?::([1-9][0-9]{0,8}))?\]")
_GUESSED_SCHEME = re.compile(r"(?:[^@/]*@)?(dict|ftp|imap|ldap|pop3|smtp)\.", re.IGNORECASE)
_LIKE_A_URL = re.compile(r"localhost|[^/]*[.:]")
# HOST1:PORT1:HOST2:PORT2 and [+]HOST:PORT:ADDRESS[,ADDRESS]
_ROUTE = re.compile(r"\+?(?:\[[^\]]*\]|[^:]*):[^:]*:(.+)")


class _Argument(NamedTuple):
    # The option's long name; "url" also for a URL that stands alone.
    name: str
    word: Word


def _arguments(words: list[Word]) -> Iterator[_Argument]:
    waiting, has_options, may_be_a_value = iter(words), True, False
    for word in waiting:
        text, follows_unknown, may_be_a_value = word.text, may_be_a_value, False
        if not has_options or not text.startswith("-"):
            # After an option of a later curl, a word that is like no URL is that option's value.
            if text and (not follows_unknown or _LIKE_A_URL.match(text)):
                yield _Argument("url", word)
        elif text == "--":
            has_options = False
        elif text.startswith("--"):
            name, equals, value = text[2:].partition("=")
            is_expanded, name = name.startswith("expand-"), name.removeprefix("expand-")
            may_be_a_value = not equals and not _TAKES_A_VALUE.fullmatch(name)
            word = word._replace(text=value) if equals or may_be_a_value else next(waiting, Word(""))
            yield _Argument(name, word._replace(has_variable=True) if is_expanded else word)
        else:
            for end, letter in enumerate(text[1:], 2):
                if letter in _SHORT:
                    value = text[end:]
                    yield _Argument(_SHORT[letter], word._replace(text=value) if value else next(waiting, Word("")))
                    break
                yield _Argument(_SHORT_FLAGS.get(letter, ""), Word(""))


def _pair(name: str, text: str) -> str | None:
    """What an option adds to a body or a query; None where that is in a file."""
    if name == "url-query" and text.startswith("+"):
        return text[1:]
    if name not in ("data-urlencode", "url-query"):
        return None if text.startswith("@") and name != "data-raw" else text
    key, equals, value = text.partition("=")
    if not equals:
        return None if "@" in text else _form_encoded(text)
    return f"{key}={_form_encoded(value)}" if key else _form_encoded(value)


def _form_encoded(text: str) -> str:
    return encode(text.encode("utf-8", "replace").decode()).replace("%20", "+")


def _choices(glob: re.Match[str]) -> Iterator[str]:
    listed, first, last, step = glob.groups()
    if listed is not None:
        return iter(listed.split(","))
    if first.isdigit() and last.isdigit():
        return (str(each).zfill(len(first)) for each in range(int(first), int(last) + 1, int(step or 1)))
    return map(chr, range(ord(first[0]), ord(last[0]) + 1, int(step or 1)))


def _glob_in_front(url: str, start: int) -> re.Match[str] | None:
    front = _FRONT.match(url)
    glob = next((each for each in _GLOB.finditer(url, start) if each[0][0] in "{["), None)
    return glob if front and glob and glob.start() < front.end() else None


def _spellings(url: str, start: int = 0, depth: int = 0) -> Iterator[str]:
    """What `{a,b}` and `[1-3]` make of a URL. Those after the host stay, since they lead nowhere else."""
    glob = _glob_in_front(url, start)
    if glob is None or depth == limits.VALUE_DEPTH:
        yield re.sub(r"\\([][{}])", r"\1", url)
        return
    # A range that runs backwards stays as it is.
    for choice in list(islice(_choices(glob), limits.REQUEST_URLS + 1)) or [glob[0]]:
        yield from _spellings(url[: glob.start()] + choice + url[glob.end() :], glob.start() + len(choice), depth + 1)


def _for_browsers(url: str, scheme: str) -> str:
    """The URL spelled so that a browser reads the host out of it that curl does."""
    url = re.sub(r"\r?\n[ \t]*", "", url.strip("“”‘’ "))
    if not _SCHEME.match(url):
        guessed = _GUESSED_SCHEME.match(url)
        # With a variable in front, the scheme is in that; and without a host curl goes nowhere.
        if not url.startswith(("$", "%", "/", "hxxp", "http[", "https[")):
            url = f"{scheme or (guessed[1].lower() if guessed else 'http')}://{url}"
    front = _FRONT.match(url)
    end = front.end() if front else 0
    return url[:end].replace("\\", "%5C") + url[end:]


def _detours(arguments: list[_Argument]) -> Iterator[tuple[str, str]]:
    for name, word in arguments:
        if name in ("connect-to", "resolve") and (route := _ROUTE.fullmatch(word.text)):
            for address in route[1].split(","):
                if not address.startswith(":"):
                    yield f"curl's --{name}", f"http://{address}/"


def _request(arguments: list[_Argument]) -> Request:
    given = {name: word.text for name, word in arguments}
    data = [(name, word) for name, word in arguments if name.startswith("data") or name == "json"]
    # With -G, curl drops what --url-query adds.
    in_query = data if "get" in given and data else [each for each in arguments if each.name == "url-query"]
    pairs = [_pair(name, word.text) for name, word in in_query]
    query = "&".join(filter(None, pairs)).replace("#", "%23")
    words = [word for name, word in arguments if name == "url" and word.text]
    spellings = (each for word in words for each in ([word.text] if "globoff" in given else _spellings(word.text)))
    # Each URL repeats the query, and each spelling the rest of its word.
    longest = len(query) + max((len(word.text) for word in words), default=1)
    most = max(1, min(limits.REQUEST_URLS, limits.GUESSES_LENGTH // longest))
    urls = [with_query(_for_browsers(each, given.get("proto-default", "")), query) for each in islice(spellings, most)]
    remarks = [remark for names, remark in _REMARKS.items() if any(re.fullmatch(names, name) for name in given)]
    if not urls:
        return Request(KIND, None, tuple(remarks))
    if not _SCHEME.match(words[0].text) and urls[0].startswith("http://"):
        remarks.append("There is no scheme, so curl takes http.")
    if any(word.has_variable for word in (words[0], *(word for _, word in in_query))):
        remarks.append("A variable in it is not filled in, so the real URL differs.")
    if "globoff" not in given and _glob_in_front(urls[0], 0):
        remarks.append("Its host has a pattern that is not expanded here, so the real host differs.")
    if None in pairs:
        remarks.append("Part of the query is in a file, and is missing here.")
    if cut_off := words[0].cut_off:
        remarks.append(f"The {cut_off[0]} outside quotes ends the URL, so curl never sees what follows.")
    body = "" if in_query is data else "&".join(_pair(name, word.text) or "" for name, word in data)
    uncut = urls[0] + cut_off if cut_off else None
    return Request(
        KIND,
        urls[0],
        tuple(remarks),
        tuple(urls[1:]),
        tuple(_detours(arguments)),
        body,
        uncut,
        next(spellings, None) is not None,
    )


def requests_of(words: list[Word]) -> Iterator[Request]:
    """`words` follow the program's name. Each --next starts a request with options of its own."""
    group: list[_Argument] = []
    for argument in _arguments(words):
        if argument.name == "next":
            yield _request(group)
            group = []
        else:
            group.append(argument)
    yield _request(group)
