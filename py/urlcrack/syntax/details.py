"""The fields that a scheme has of its own."""

import re
from collections.abc import Callable

from urlcrack.syntax.data_urls import read_data_url
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import STARTS_WITH_DRIVE
from urlcrack.syntax.query import decode_pairs
from urlcrack.syntax.shorthand import hosts_in_list
from urlcrack.syntax.url import URL
from urlcrack.text.charsets import SURROGATE, charset_named
from urlcrack.text.errors import URLError
from urlcrack.text.percent import unescape

Details = dict[str, object]


def _values(link: Parsed, key: str) -> list[str]:
    return [param.value for param in link.params if param.value and param.key.lower() == key]


def _first(link: Parsed, key: str) -> str | None:
    return next(iter(_values(link, key)), None)


def _mailto(link: Parsed, url: URL) -> Details:
    def addresses(key: str) -> list[str]:
        raw = [param.raw_value or "" for param in link.params if param.key.lower() == key]
        lists = [url.pathname, *raw] if key == "to" else raw
        return [unescape(address).strip() for address in ",".join(lists).split(",") if address]

    recipients: Details = {key: addresses(key) for key in ("to", "cc", "bcc")}
    return recipients | {key: _first(link, key) for key in ("subject", "body")}


def _data(link: Parsed, url: URL) -> Details:
    data = read_data_url(url)
    details: Details = {"media_type": data.media_type, "mime_type": data.mime_type, "base64": data.base64}
    details["size"] = len(data.body)
    label = data.parameters.get("charset", "US-ASCII")
    try:
        text = charset_named("utf-8" if label == "US-ASCII" else label).read(data.body)
    except URLError as error:
        return details | {"problem": error.message}
    is_text = "\0" not in text and not SURROGATE.search(text)
    return details | ({"text": text} if is_text else {"first_bytes": data.body[:32].hex(" ")})


def _urn(link: Parsed, url: URL) -> Details:
    namespace, _, name = url.pathname.partition(":")
    resolution, _, query = url.search.partition("?=")
    return {
        "namespace": namespace.lower(),
        "name": unescape(name),
        "resolution": resolution.removeprefix("?+") or None,
        "query": query or None,
    }


def _tel(link: Parsed, url: URL) -> Details:
    number, _, rest = url.pathname.partition(";")
    number = unescape(number)
    fields = dict(decode_pairs(rest, plus_is_space=False, separator=";"))
    return {
        "number": number,
        "digits": re.sub(r"[-.() ]", "", number),
        "international": number.startswith("+"),
        "extension": fields.get("ext"),
        "context": fields.get("phone-context"),
    }


def _magnet(link: Parsed, url: URL) -> Details:
    lists = {"topics": "xt", "trackers": "tr", "web_seeds": "ws"}
    details: Details = {name: _values(link, key) for name, key in lists.items()}
    return details | {"name": _first(link, "dn"), "size": _first(link, "xl")}


def _blob(link: Parsed, url: URL) -> Details:
    return {"origin": url.origin, "id": url.pathname.rpartition("/")[2]}


def _file(link: Parsed, url: URL) -> Details:
    path = unescape(url.pathname)
    if url.hostname:
        path = f"//{url.hostname}{path}".replace("/", "\\")
    elif STARTS_WITH_DRIVE.match(path, 1):
        path = path[1:].replace("/", "\\")
    return {"file_url": url.href, "server": url.hostname or None, "local_path": path}


_READERS: dict[str | None, Callable[[Parsed, URL], Details]] = {
    "mailto": _mailto,
    "data": _data,
    "urn": _urn,
    "tel": _tel,
    "magnet": _magnet,
    "blob": _blob,
    "file": _file,
}


def details_of(link: Parsed) -> Details:
    if not link.is_canonical and link.form is Form.HOST_LIST:
        return {"hosts": [list(member) for member in hosts_in_list(link.reference)]}
    if link.url is None or link.scheme not in _READERS:
        return {}
    try:
        return _READERS[link.scheme](link, link.url)
    except URLError as error:
        return {"problem": error.message}
