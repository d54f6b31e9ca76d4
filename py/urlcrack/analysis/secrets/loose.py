"""Secrets in a text that is not taken apart as a URL: by shape, as credentials, and as settings."""

import re
from collections.abc import Iterator

from urlcrack.analysis.message import quoted_name
from urlcrack.analysis.secrets.names import is_chosen_freely, may_name_a_secret, possible_kind, sure_kind
from urlcrack.analysis.secrets.paths import in_secret_paths
from urlcrack.analysis.secrets.secret import Secret, SecretKind, secret_at
from urlcrack.analysis.secrets.shapes import SURE_SIGN, possible_tokens, sure_tokens
from urlcrack.catalog.sites import sites_at
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.percent import unescape
from urlcrack.text.rewriting import Rewritten

# //user:password@, also broken over a line. Not host:port?a=b@c, nor the true host in u:p@host\@decoy.
_CREDENTIALS = lazy_pattern(
    r"//(?!\[[0-9A-Fa-f:.]++\])(?!(?:localhost|[^\s/:.]*+\.[^\s/:]*+):[0-9]+[?#\\])[^\s/:?#]*+:(?![0-9]+[?#][^@/]*=)"
    r"((?:[^\s/@]++|\r?\n[> ]*+(?=[^\s/@]*+@))++(?:@[^\s/\\?#@]*+(?=@))*)@"
)
# The same with a raw /, ? or # in the password.
_SPILLED_CREDENTIALS = lazy_pattern(
    r"//(?!\[[0-9A-Fa-f:.]++\]|localhost:[0-9]+\\)[^\s/:?#.]*+:(?![0-9]+[/?#])([^\s=]{1,200}?)@(?=[\w-]++\.\w)"
)
# A name before its value, as in a query, a connection string, JSON, a header or a sentence.
_NAME = lazy_pattern(
    r"(?<![\w.\[\]-])([\w.\[\]-]++)"
    r"""(?:[ \t]?=(?![=\s&])|=\r?\n[> ]*|[ \t]=[ \t]|["']\s?:\s?|:[ \t]+(?:Bearer |Basic )?| is:? )"""
)
# The same in markup, or with no space after the colon, which is too weak a sign to warn of.
_LOOSE_NAME = lazy_pattern(rf"{_NAME.pattern[:-1]}|>|:(?!//)\+?(?![^\s/@]*+@))")
# user:password@host in the middle of a text. With letters alone, it is more often a label and an email address.
_CREDENTIALS_IN_WORDS = lazy_pattern(
    r"(?<![\w:.@%-])(?<!//)(?!(?i:mailto|from|to|b?cc|smtp|e?mail|sips?|xmpp|acct):)[\w.-]{1,64}+:"
    r"((?![A-Za-z._-]++@)[^\s/@:?&=#]{4,200}+)@(?=(?:[\w-]{1,63}+\.){1,8}[A-Za-z]{2})"
)
_HOST_AND_PATH = lazy_pattern(
    r"(?<![\w.-])((?:[A-Za-z0-9-]{1,63}+\.){1,8}+[A-Za-z]{2,24}+)(?=(/[^\s?#&\"'<>]{0,1000}+))"
)
_REST_OF_LINK = lazy_pattern(r'[^\s"<>]{0,4000}+')
_PARAMETER = lazy_pattern(r"[?&;](\w++)=(?=([^&#]{0,1000}+))")
_PORT = lazy_pattern(r"[0-9]{1,5}(?![^\s/\\?#,;)\]>\"'.])")
# site:login:password, as in notices of stolen logins and in lists of proxies.
_LOGIN_LINE = lazy_pattern(
    r"(?:(?<=://)|(?<==@)|(?<!\S))(?:[\w-]{1,63}+\.){1,8}+[\w-]{1,24}+(?P<port>:[0-9]{1,5}+(?=[:|/]))?+(?P<path>/[^\s:|]{0,500}+)?"
    r"(?P<divider>[:|])(?P<login>[\w.+@-]{2,100}+)(?P=divider)(?P<password>(?!//)[^\s\"<>]++)"
)
# bob@corp.example:password. Git and scp write a path in the same way, so its destination is an ssh: link.
_AFTER_ADDRESS = lazy_pattern(
    r"(?:(\Assh://)|(?<![\w.+/:-]))[\w.+-]{1,64}+@(?:[\w-]{1,63}+\.){1,8}+[A-Za-z]{2,24}+(?(1)/|:)"
    r"(?![0-9]{1,5}\b|[a-z_-]++(?!\S))([^\s/]{4,200}+)(?<!\.[a-z]{2})(?<!\.[a-z]{3})(?!\S)"
)
_SIGN_IN_PATH = lazy_pattern(
    r"(?i)/\Z|log[_-]?[io]n|sign[_-]?(?:in|up)|auth|account|admin|regist|\.(?:php|aspx?|jsp|html?)\Z"
)
_WIFI_PASSWORD = lazy_pattern(r"(?<=[:;])P:((?:[^;\\]|\\.)++)")
_QUOTED_VALUE = lazy_pattern(
    r"""\{((?:[^}\n]|\}\}){1,500}+)\}|"((?:[^"\\\n]|\\.){1,5000}+)"|'([^'\n]{1,5000}+)'(?![^\W_])"""
)
# Its end is sure only at a space, or at a divider that another name follows.
_FREE_VALUE = lazy_pattern(r"""((?:[^\s&;"<>]++|[&;](?![\w .\[\]-]{1,64}=|\s|\Z))++)""")
_TOKEN_VALUE = lazy_pattern(r"""([^\s&;#,"'<>\\|)}]++)""")

_find_sign = re.compile(f'[@; "]|{SURE_SIGN}').search

_UTF8_ESCAPE = r"(?:%[C-F][0-9A-F](?:%[89AB][0-9A-F]){1,3}|%(?:25)*+[0-7][0-9A-F])"
_ESCAPE = lazy_pattern(rf"{_UTF8_ESCAPE}|\\u(?!d[89a-f])[0-9A-F]{{4}}|\\/|&amp;|\[://\]|=3D", re.IGNORECASE)


def _undone(escape: str) -> str:
    if escape.startswith("%"):
        return unescape(re.sub("%(?:25)+(?=..)", "%", escape))
    if escape[:2].lower() == "\\u":
        return chr(int(escape[2:], 16))
    return {"\\": "/", "&": "&", "[": "://", "=": "="}[escape[0]]


def _is_host_before_port(name: re.Match[str]) -> bool:
    """`auth.example:8443/owa` is no setting, though `db.password:8443` is."""
    if not (name[0].endswith(":") and (port := _PORT.match(name.string, name.end()))):
        return False
    _, dot, last_label = name[1].rpartition(".")
    kind = possible_kind(last_label, "any value 1")
    has_path = name.string.startswith("/", port.end()) and kind is not SecretKind.PASSWORD
    return has_path or name.string.endswith(("//", "@"), 0, name.start()) or (bool(dot) and kind is None)


def _stolen_logins(text: str) -> Iterator[Secret]:
    for line in _LOGIN_LINE.finditer(text):
        # Wikis and URNs divide words by colons too.
        is_login = "@" in line["login"] or line["port"] or _SIGN_IN_PATH.search(line["path"] or "/")
        # Gateways divide the fields of a parameter by bars.
        is_field = line["divider"] == "|" and "=" in (line["path"] or "")
        is_port = _PORT.match(line["password"]) and not (line["path"] and line["password"].isdigit())
        if is_login and not is_field and not is_port:
            yield from secret_at(SecretKind.PASSWORD, t"the text after the login", text, line.span("password"))
    for login in _AFTER_ADDRESS.finditer(text) if "@" in text else ():
        yield from secret_at(SecretKind.PASSWORD, t"the text after the login", text, login.span(2))


def _settings(text: str, widely: bool) -> Iterator[Secret]:
    position, kind_of = 0, possible_kind if widely else sure_kind
    while name := (_LOOSE_NAME if widely else _NAME).search(text, position):
        position = name.end()
        if not may_name_a_secret(name[1]) or _is_host_before_port(name):
            continue
        is_free = is_chosen_freely(name[1], possible_kind(name[1], "any value 1") or SecretKind.TOKEN)
        value = _QUOTED_VALUE.match(text, position) or (_FREE_VALUE if is_free else _TOKEN_VALUE).match(text, position)
        if value is None:
            continue
        group = value.lastindex or 0
        # "Your password is expiring" names none.
        is_sentence = name[0].endswith(" is ") and value[group].rstrip(".,!").isalpha() and value[group].islower()
        if not is_sentence and (kind := kind_of(name[1], value[group])):
            yield Secret(kind, quoted_name(name[1]), value.span(group), unescape(value[group]))
        position = value.end()


def _mailed_keys(host: Host, text: str, start: int) -> Iterator[Secret]:
    """A service's own pages pass them on in fragments and nested links, so the whole rest of the link is searched."""
    names = [name for site in sites_at(host) for name in site.mailed_keys.split()]
    rest = _REST_OF_LINK.match(text, start) if names else None
    for param in _PARAMETER.finditer(text, *rest.span()) if rest else ():
        if param[1].lower() in names:
            yield from secret_at(SecretKind.TOKEN, quoted_name(param[1]), text, param.span(2))


def _in_other_links(text: str) -> Iterator[Secret]:
    """Those that stand in a path, a name or a sentence, where no decoder looks."""
    for link in _HOST_AND_PATH.finditer(text):
        if host := read_host(link[1]):
            yield from in_secret_paths(host, text, link.span(2))
            yield from _mailed_keys(host, text, link.end())
    for match in _CREDENTIALS_IN_WORDS.finditer(text) if "@" in text else ():
        yield from secret_at(SecretKind.TOKEN, t"the text before @", text, match.span(1))


def _as_written(text: str, widely: bool) -> Iterator[Secret]:
    for start, end in possible_tokens(text) if widely else sure_tokens(text):
        yield Secret(SecretKind.TOKEN, t"the link", (start, end), text[start:end])
    patterns = () if "@" not in text else (_CREDENTIALS, _SPILLED_CREDENTIALS) if widely else (_CREDENTIALS,)
    for match in (match for pattern in patterns for match in pattern.finditer(text)):
        yield from secret_at(SecretKind.PASSWORD, t"the text before @", text, match.span(1))
    for match in _WIFI_PASSWORD.finditer(text) if widely and "WIFI:" in text.upper() else ():
        yield from secret_at(SecretKind.PASSWORD, t"a Wi-Fi code", text, match.span(1))
    yield from (*_in_other_links(text), *_stolen_logins(text)) if widely else ()
    # In a plain web link, only the parameters are sure to be settings.
    if widely or ";" in text or " " in text or '"' in text or not text.startswith("http"):
        yield from _settings(text, widely)


def may_hold_a_sure_secret(text: str) -> bool:
    """A quick test, which most links and values fail."""
    return bool(_find_sign(text)) or (not text.startswith("http") and ("=" in text or ":" in text))


def loose_secrets(text: str, widely: bool) -> list[Secret]:
    """`widely` also looks under the escapes of URLs, JSON, HTML and raw email."""
    if not widely and not may_hold_a_sure_secret(text):
        return []
    found = list(_as_written(text, widely))
    # Twice, for JSON's escapes inside those of a URL.
    plain: str | Rewritten = text
    for _ in range(2 if widely else 0):
        plain = Rewritten(plain, _ESCAPE, _undone)
        if plain.text == text:
            break
        text = plain.text
        found += [each.at(plain.origin(each.span)) for each in _as_written(text, widely)]
    return found
