"""The rule on links that have a program other than the browser fetch something."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.traits import OTHER_SCHEME
from urlcrack.catalog.hosting import tenancy_at
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.scopes import INTERNAL_SCOPES
from urlcrack.syntax.suffixes import LOCAL_TLDS
from urlcrack.text.spans import Span


def _by_scheme(programs: dict[str, str]) -> dict[str, str]:
    return {scheme: program for program, schemes in programs.items() for scheme in schemes.split()}


# The link's own host is the server.
_SHARES = _by_scheme(
    {
        "a file share": "file smb cifs afp nfs",
        "a WebDAV share": "dav davs webdav webdavs",
        "a remote desktop": "rdp vnc",
    }
)
# The link hands a program another link.
_PROGRAMS = _by_scheme(
    {
        "Microsoft Office": "ms-word ms-excel ms-powerpoint ms-visio ms-access ms-project ms-publisher ms-spd "
        "ms-infopath ms-officecmd onenote onenote-cmd",
        "Windows Search": "search-ms search ms-search",
        "Windows App Installer": "ms-appinstaller",
        "Windows Help": "ms-its its mk hcp",
        "Internet Explorer's engine": "mhtml",
        "the Windows troubleshooter": "ms-msdt",
        "Remote Desktop": "ms-rd",
        "the iOS installer": "itms-services",
        "Java": "jnlp jnlps jar",
        "LibreOffice": "vnd.libreoffice.command",
    }
)
# They install or run what they fetch, or show it as if it were a local folder.
_RUNS_IT = frozenset({"search-ms", "search", "ms-search", "ms-appinstaller", "ms-msdt", "ms-officecmd", "ms-its", "mk"})
# Their own arguments can start a command, with no host at all.
_RUNS_ARGUMENTS = frozenset({"ms-msdt", "ms-officecmd"})
# Windows finds a server in `file:////host/share` and `file://host@SSL/share`, where the URL Standard finds none.
_WINDOWS_FILE_URL = r"(?i)\Afile:(?:[/\\]{4,}+|[/\\]{2}(?=[^/\\@]*+@(?:ssl|[0-9])))([\w.-]{1,253}+)(?![:|])"
_SERVER_NAME = r"(?:\\\\|%5[cC]%5[cC])([\w.-]{1,253})"


def _is_inside(host: Host, context: Context) -> bool:
    is_local_name = not host.address and ("." not in host.name or host.tld in LOCAL_TLDS)
    return is_local_name or host.scope in INTERNAL_SCOPES or context.protects(host)


def _host_in(link: Parsed, pattern: str) -> dict[Host, tuple[Span, ...]]:
    found = re.search(pattern, link.text)
    host = read_host(found[1]) if found else None
    return {host: (found.span(1),)} if host and found else {}


def _share(hop: Hop, what: str, context: Context) -> Iterator[Hit]:
    link = hop.link
    for host, spans in ({link.host: tuple(hop.host_span)} if link.host else _host_in(link, _WINDOWS_FILE_URL)).items():
        if host.scope != "loopback":
            detail = (
                t"The system connects by itself, outside the browser, and may send the user's credentials to that host."
            )
            severity = NOTE if _is_inside(host, context) else WARNING
            yield Hit(severity, t"The link opens {what} on {host.ascii}.", detail, spans)


def _handed_over(hop: Hop, scheme: str, context: Context) -> Iterator[Hit]:
    link, program = hop.link, _PROGRAMS[scheme]
    hosts = {
        host: guess.spans
        for guess, target in hop.guesses
        if guess.origin is Origin.CONTENT and (host := target.link.host)
    }
    hosts = hosts or _host_in(link, _SERVER_NAME)
    if not hosts and link.host and link.host.tld_exists:
        hosts = {link.host: tuple(hop.host_span)}
    for host, spans in hosts.items():
        severity = NOTE if _is_inside(host, context) else DANGER if scheme in _RUNS_IT else WARNING
        detail = t"What it fetches does not pass the browser's checks on downloads."
        if tenancy := tenancy_at(host, ""):
            detail += t" Anyone can publish on {tenancy.service.name}."
        at = link.text.find(host.ascii, spans[0][0], spans[0][1]) if spans else -1
        lit = [(at, at + len(host.ascii))] if at >= 0 else spans
        yield Hit(severity, t"The link tells {program} to fetch from {host.ascii}.", detail, lit)
    if not hosts and scheme in _RUNS_IT:
        severity = DANGER if scheme in _RUNS_ARGUMENTS else NOTE
        detail = t"That program gets the rest of the link, outside the browser."
        yield Hit(severity, t"The link starts {program}.", detail, [link.reference.span("scheme")])


@rule("remote-open", "Opens a remote file", 80, OTHER_SCHEME, On.HOP | On.GUESS)
def remote_open(hop: Hop, context: Context) -> Iterator[Hit]:
    """A program other than the browser is told to fetch from a remote host, as by `file://host` or `ms-word:`."""
    scheme = hop.link.scheme or ""
    if scheme in _SHARES:
        yield from _share(hop, _SHARES[scheme], context)
    elif scheme in _PROGRAMS:
        yield from _handed_over(hop, scheme, context)
