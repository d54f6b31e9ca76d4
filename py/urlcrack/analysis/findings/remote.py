"""The finding on links that have a program other than the browser fetch something."""

from collections.abc import Iterator

from urlcrack.analysis.findings.names import is_protected
from urlcrack.analysis.findings.record import DANGER, NOTE, WARNING, Context, Hit
from urlcrack.analysis.hops import Hop, Origin
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.scopes import INTERNAL_SCOPES
from urlcrack.syntax.suffixes import LOCAL_TLDS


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
        "Windows Help": "ms-its its mk hcp mhtml",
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


def _is_inside(host: Host, context: Context) -> bool:
    is_local_name = not host.address and ("." not in host.name or host.tld in LOCAL_TLDS)
    return is_local_name or host.scope in INTERNAL_SCOPES or is_protected(host, context)


def remote_open(hop: Hop, context: Context) -> Iterator[Hit]:
    link, scheme = hop.link, hop.link.scheme or ""
    if scheme in _SHARES and link.host and link.host.scope != "loopback":
        detail = "The system connects by itself, outside the browser, and may send the user's sign-in to that host."
        severity = NOTE if _is_inside(link.host, context) else WARNING
        yield Hit(severity, f"The link opens {_SHARES[scheme]} on {link.host.ascii}.", detail, hop.host_span)
    elif program := _PROGRAMS.get(scheme):
        leads = {lead.host: lead for lead in hop.leads if lead.host and lead.origin is Origin.CONTENT}
        detail = "What it fetches does not pass the browser's checks on downloads."
        for host, lead in leads.items():
            severity = NOTE if _is_inside(host, context) else DANGER if scheme in _RUNS_IT else WARNING
            yield Hit(severity, f"The link has {program} fetch from {host.ascii}.", detail, lead.spans)
        if not leads and (link.host or scheme in _RUNS_IT):
            severity = DANGER if scheme in _RUNS_ARGUMENTS else WARNING
            detail = "It is handed the rest of the link, outside the browser."
            yield Hit(severity, f"The link starts {program}.", detail, [link.reference.span("scheme")])
