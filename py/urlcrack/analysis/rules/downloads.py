"""The rule on links to files that run when they are opened."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import is_bare_address, is_established, tenancy_of
from urlcrack.analysis.message import quoted
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context, Severity
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.traits import ESCAPED_PATH, IRREGULAR, trait
from urlcrack.catalog.file_kinds import FILE_KINDS, TRAILING, FileKind, extensions_of, is_decoy
from urlcrack.catalog.hosting import PlaceKind
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span

_FILE_KEYS = frozenset(
    {"file", "filename", "file_name", "download", "attachment", "response-content-disposition", "rscd"}
)
# There the server runs the program and sends a page.
_SERVER_FOLDER = r"(?i)/(?:cgi[\w-]{0,10}|scripts|isapi)/"
# Well-known sites whose files come from their users.
_CODE_HOSTS = frozenset({"github.com", "gitlab.com", "bitbucket.org", "gitee.com", "sourceforge.net", "archive.org"})
# There a code host shows a file in a page.
_SHOWN_FILE = r"/[^/]+/[^/]+/(?:-/)?(?:blob|blame|commits|tree|src)/"
# Where sites keep the scripts that their pages load.
_SCRIPT_FOLDER = r"(?i)/(?:js|javascripts?|scripts|libs?|dist|assets|static|npm|vendor|node_modules)/"
# A script with such a name is meant to be opened by its reader.
_DOCUMENT_NAME = r"(?:invoice|receipt|statement|remittance|purchase[-_ ]?order|rechnung|factura|facture|fattura)"
FILE = trait(
    path=lambda path: path.rstrip(TRAILING).rpartition(".")[2] in FILE_KINDS or ";" in path,
    key=lambda key: key.lower() in _FILE_KEYS,
)


def _is_no_download(link: Parsed, name: str) -> bool:
    path = link.reference.path
    if name.endswith((".exe", ".dll")) and re.search(_SERVER_FOLDER, path):
        return True
    is_plain_view = link.host and link.host.name in _CODE_HOSTS and "raw" not in (link.reference.query or "")
    return bool(is_plain_view and re.match(_SHOWN_FILE, path))


def _file_names(link: Parsed) -> Iterator[tuple[str, Span]]:
    path, end = link.reference.path, link.reference.span("path")[1]
    name = path[max(path.rfind("/"), path.rfind("\\")) + 1 :]
    if not _is_no_download(link, name.lower()):
        yield unescape(name.partition(";")[0]), (end - len(name), end)
    for param in link.params:
        if param.value and param.key.lower() in _FILE_KEYS and "://" not in param.value:
            yield param.value, param.value_span


def _severity_at(link: Parsed, host: Host, kind: FileKind, context: Context) -> tuple[Severity | None, str]:
    """With the words for where the file comes from, where that matters."""
    if is_bare_address(host):
        return WARNING if kind is FileKind.SOURCE else DANGER, " It comes from an IP address, not from a named site."
    tenancy = tenancy_of(link)
    shared = tenancy.service.name if tenancy else host.site if host.site in _CODE_HOSTS else None
    where = f" It comes from {shared}, where anyone can publish." if shared else ""
    if kind is FileKind.SOURCE:
        is_handed_out = tenancy and tenancy.service.kind is PlaceKind.FILE_SHARE
        return NOTE if is_handed_out or link.reference.path.endswith(".sh") else None, where
    is_known = not shared and (is_established(host) or host.scope is not None)
    return NOTE if is_known or context.protects(host) else WARNING, where


@rule("risky-download", "Risky download", 83, FILE | ESCAPED_PATH | IRREGULAR, On.HOP | On.GUESS)
def risky_download(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link downloads a file that can run code. It is worse with a double extension or at an IP address."""
    link, host = hop.link, hop.link.host
    if host is None or not hop.is_last or link.scheme not in ("http", "https", "ftp", "ftps", "file", "smb"):
        return
    for name, span in _file_names(link):
        shown, extension = extensions_of(name)
        if (kind := FILE_KINDS.get(extension)) is None:
            continue
        is_loaded = extension == "js" and re.search(_SCRIPT_FOLDER, link.reference.path) is not None
        level, where = _severity_at(link, host, kind, context)
        if not is_loaded and is_decoy(shown, extension):
            detail = (
                t"Its name ends in {quoted('.' + extension)}; the {quoted('.' + shown)} before that is a decoy.{where}"
            )
            severity = WARNING if kind is FileKind.ARCHIVE else DANGER
            yield Hit(severity, t"The file is {kind} that poses as something else.", detail, [span])
        elif extension == "js" and not is_loaded and re.match(_DOCUMENT_NAME, name.lower()):
            detail = t"Windows runs a “.js” file when it is opened.{where}"
            yield Hit(WARNING, t"The link downloads a script that is named like a document.", detail, [span])
        elif level and kind is not FileKind.ARCHIVE and extension != "com":
            detail = t"A file that ends in {quoted('.' + extension)} can run code when it is opened.{where}"
            yield Hit(level, t"The link downloads {kind}.", detail, [span])
