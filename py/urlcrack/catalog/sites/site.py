"""What is known of one service.

In `hosts`, `.a.b` is that name or any below it, `*.a.b` only those below, and another `*` is any text within one
label. Spaces separate the names.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from urlcrack.catalog.signing.requirements import Check
from urlcrack.catalog.signing.signatures import Signer
from urlcrack.catalog.sites.page_kinds import Id, Page
from urlcrack.catalog.unpacking import Finder, Unpacker, its_host, pct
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

    def unproven(self) -> Wrapper:
        """The link spells a target out, but the service may go by a record of its own."""
        return self._replace(hint=True, unpack=(*self.unpack, its_host))


gateway = partial(Wrapper, Purpose.GATEWAY)
tracker = partial(Wrapper, Purpose.TRACKER)
affiliate = partial(Wrapper, Purpose.AFFILIATE)
redirector = partial(Wrapper, Purpose.REDIRECTOR)


class Trackers(NamedTuple):
    """Parameters that a service adds to links on any site, and that never choose content."""

    purpose: str
    # Spaces separate the names, and `*` is any text.
    names: str
    # Where it is empty, that of the site.
    source: str = ""
    # They tell who got an email, which a page to unsubscribe or to view that email must know.
    name_recipient: bool = False
    # For a site's own trackers: a regex for the start of the paths on which they only track.
    path: str = ""
    # For a site's own trackers, where they are not on all of its hosts.
    hosts: str = ""


class OwnTrackers(Trackers):
    """Those that track on the site's own hosts, and may mean something else on others."""


affiliate_click = partial(Trackers, "Affiliate click id")
campaign_tags = partial(Trackers, "Campaign tag for web analytics")
found_at = partial(OwnTrackers, "Where the link was found")
found_by_search = partial(OwnTrackers, "The search that led here")
shared_by = partial(OwnTrackers, "Who shared the link, and how")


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


class Site:
    """A service and what is known of it, in any order. `source` is that of each fact that names no other."""

    def __init__(
        self,
        name: str,
        hosts: str,
        source: str,
        *facts: Wrapper | Page | Id | Trackers | Need | Check,
        secret_paths: tuple[str, ...] = (),
        public_ids: str = "",
        mailed_keys: str = "",
        mailed_shape: str = "",
        tracker_shape: str = "",
        signers: tuple[Signer, ...] = (),
    ) -> None:
        self.name, self.hosts = name, hosts
        self.wrappers = [
            fact._replace(name=fact.name or name, hosts=fact.hosts or hosts, source=fact.source or source)
            for fact in _of_kind(Wrapper, facts)
        ]
        self.pages = _of_kind(Page, facts)
        self.ids = _of_kind(Id, facts)
        self.trackers = [fact._replace(source=fact.source or source) for fact in _of_kind(Trackers, facts)]
        self.own_trackers = [fact._replace(source=fact.source or source) for fact in _of_kind(OwnTrackers, facts)]
        self.needs = _of_kind(Need, facts)
        # Regexes for the start of a path; the group is a secret.
        self.secret_paths = secret_paths
        # The parameters and the segments of its pages, in lower case, that look random but are never masked for that.
        # `/` stands for the whole of every path.
        self.public_ids = public_ids
        # The parameters by which its own emails let their reader in, in lower case. They are secrets, but no leak.
        self.mailed_keys = mailed_keys
        # The same on its customers' hosts: a regex to search a link for, whose group is the secret.
        self.mailed_shape = mailed_shape
        # On its customers' hosts, its click-tracking links that hold no target: a regex for the path and query.
        self.tracker_shape = tracker_shape
        # They know its signed links on any host, since customers bring their own.
        self.signers = signers
        # They say why it would refuse one.
        self.checks = _of_kind(Check, facts)


def _of_kind[Fact](kind: type[Fact], facts: tuple[object, ...]) -> list[Fact]:
    return [fact for fact in facts if type(fact) is kind]


def each(pattern: str, fillers: str) -> str:
    """A list of hosts that differ in one place."""
    return " ".join(pattern.format(filler) for filler in fillers.split())
