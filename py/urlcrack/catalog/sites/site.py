"""What is known of one service.

In `hosts`, `.a.b` is that name or any below it, `*.a.b` only those below, and another `*` is any text within one
label. Spaces separate the names.
"""

from collections.abc import Callable
from typing import NamedTuple

from urlcrack.catalog.signing.requirements import Check
from urlcrack.catalog.signing.signatures import Signer
from urlcrack.catalog.sites.page_kinds import Id, Page
from urlcrack.catalog.unpacking import Finder, Unpacker, its_host, param, pct
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.vocabulary import Vocabulary

SAMPLES = "Public samples of its links"
DECODERS = "Other decoders' source"
TRACKING_LISTS = "Public lists of tracking parameters"
VENDOR = "Its own documentation"
ADGUARD = "AdGuard's URL tracking filter"
BRAVE = "Brave's query filter and clean-link lists"
CLEARURLS = "ClearURLs' rules"
FIREFOX = "Firefox's list for copying clean links"
DEBOUNCE = "Brave's debounce list"
URLPURIFY = "urlpurify's unwrappers"
UNFURL = "Unfurl's parsers"
SUBLIME = "Sublime Security's detection rules"
UNCONFIRMED = "General knowledge, not confirmed by a list"

# Paths that many wrappers have.
ROOT = r"/\Z"
ANY_PATH = "/."

Facts = tuple[tuple[str, str], ...]


class Purpose(Vocabulary):
    GATEWAY = "Email gateways"
    TRACKER = "Click trackers"
    AFFILIATE = "Ad and affiliate networks"
    REDIRECTOR = "Redirectors and proxies"


class Wrapper(NamedTuple):
    """One shape of link by which a service holds or hides another."""

    purpose: Purpose
    # A regex for the start of the path.
    path: str
    # Without a finder the wrapper is opaque.
    find: Finder | None = None
    unpack: tuple[Unpacker, ...] = (pct,)
    # Where they are empty, those of the site.
    name: str = ""
    hosts: str = ""
    # Undoes escapes that the service is thought to undo. Where that changes the host, both readings are rivals.
    unescape: Callable[[str], str] | None = None
    # The wrapper names only a host.
    hint: bool = False
    # It also runs on customers' own hosts, where its shape supports only a guess.
    anywhere: bool = False
    # A gateway's or tracker's host also serves ordinary pages, so another path there is not a wrapper.
    shares_host: bool = False
    # What it gives away besides its target.
    reveal: Callable[[Parsed], Facts] | None = None
    # Where it is empty, that of the site.
    source: str = ""

    def at(self, hosts: str = "", source: str = "", name: str = "") -> Wrapper:
        return self._replace(hosts=hosts, source=source, name=name)

    def among_pages(self) -> Wrapper:
        return self._replace(shares_host=True)

    def unproven(self) -> Wrapper:
        """The link spells a target out, but the service may go by a record of its own."""
        return self._replace(hint=True, unpack=(*self.unpack, its_host))


def _by_parameter(purpose: Purpose) -> Callable[..., Wrapper]:
    """Makes the usual wrapper from its path and the names that hold its target. Without names it is opaque."""

    def wrapper(path: str, *names: str) -> Wrapper:
        return Wrapper(purpose, path, param(*names) if names else None)

    return wrapper


gateway, tracker = _by_parameter(Purpose.GATEWAY), _by_parameter(Purpose.TRACKER)
affiliate, redirector = _by_parameter(Purpose.AFFILIATE), _by_parameter(Purpose.REDIRECTOR)


class Trackers(NamedTuple):
    """Parameters that never choose content. Spaces separate the names, and `*` is any text."""

    purpose: str
    names: str
    source: str
    # They tell who got an email, which a page to unsubscribe or to view that email must know.
    name_recipient: bool = False
    # For a site's own trackers: a regex for the start of the paths on which they only track.
    path: str = ""
    # For a site's own trackers, where they are not on all of its hosts.
    hosts: str = ""


class Need(NamedTuple):
    """Links that stop working without parameters that elsewhere only track."""

    # Ends the sentence "Kept utm_source: ...".
    reason: str
    source: str
    # A regex to search for in the path and query, in any letter case.
    where: str = ""
    names: str = "*"
    # It holds on every host, since customers bring their own.
    anywhere: bool = False
    # Where they are empty, those of the site.
    hosts: str = ""


class Site(NamedTuple):
    name: str
    hosts: str
    source: str
    wrappers: tuple[Wrapper, ...] = ()
    pages: tuple[Page, ...] = ()
    ids: tuple[Id, ...] = ()
    # Regexes for the start of a path; the group is a secret.
    secret_paths: tuple[str, ...] = ()
    # The parameters by which its own emails let their reader in, in lower case. They are secrets, but nobody's slip.
    mailed_keys: str = ""
    # The same on its customers' hosts: a regex to search a link for, whose group is the secret.
    mailed_shape: str = ""
    # What it adds to links on any site.
    trackers: tuple[Trackers, ...] = ()
    # What tracks on its own hosts, and may mean something else on others.
    own_trackers: tuple[Trackers, ...] = ()
    needs: tuple[Need, ...] = ()
    # They know its signed links on any host, since customers bring their own.
    signers: tuple[Signer, ...] = ()
    # They say why it would refuse one.
    checks: tuple[Check, ...] = ()


def each(pattern: str, fillers: str) -> str:
    """A list of hosts that differ in one place."""
    return " ".join(pattern.format(filler) for filler in fillers.split())
