"""Quick facts about a link, by which the work that cannot find anything is skipped.

Theory of operation. Most links are ordinary, and asking every rule about them would be most of the cost of a report.
So each hop gets a few traits that are quick to tell, and each rule names the traits of which a hop needs at least one
for the rule to find anything. `https://a.example.com/?id=1&id=2` has only REPEATS. The rule on disguised addresses
needs SCOPED, so it is not asked.

Traits only skip work: property tests hold that the report is the same when every rule is asked.
"""

import re
from functools import lru_cache

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.unwrapping import shape_of
from urlcrack.analysis.link.values import Node
from urlcrack.analysis.names.paths import may_show_a_sign
from urlcrack.analysis.names.study import study_of
from urlcrack.analysis.rules import downloads, names, oauth, recipient, saml, sign_in, signed, spelling
from urlcrack.analysis.secrets.loose import may_hold_a_sure_secret
from urlcrack.analysis.secrets.names import names_a_secret
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.hosting import may_be_shared
from urlcrack.catalog.sites import site_at
from urlcrack.catalog.sites.shorteners import SHORTENERS
from urlcrack.catalog.tlds import CHEAP
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.schemes import WEB

# Plain numbers, since the operators of enum.Flag are slow.
# There is a link text or a host list.
CONTEXT = 1 << 0
# Not spelled as a browser would write it.
IRREGULAR = 1 << 1
OTHER_SCHEME = 1 << 2
# The host is an address, or localhost.
SCOPED = 1 << 3
# Its top-level domain does not exist.
ODD_ENDING = 1 << 4
# The name has another domain in front, or has no dot at all.
DECOY = 1 << 5
# The name is international, has a cheap ending, or shows something when it is studied.
ODD_NAME = 1 << 6
# It may be a place where anyone can publish.
SHARED = 1 << 7
# The path may name a CMS's folder, or a brand and a sign-in page.
ODD_PATH = 1 << 9
ESCAPED_PATH = 1 << 10
# The path or a parameter may name a file that runs, or an archive.
FILE = 1 << 11
# An escape may stand for a hidden character, or for a percent sign.
ODD_ESCAPE = 1 << 12
# A name, a shape or a value in it may be that of a secret, or its site has secrets in paths.
SECRETS = 1 << 13
# It may hold an e-mail address.
MARKS = 1 << 14
# A name, a value or the path is from OAuth, SAML or a signed link.
PROTOCOL = 1 << 15
# A value holds a time.
TIMES = 1 << 16
# A parameter comes more than once.
REPEATS = 1 << 17
# It is a wrapper, or is shaped like one, and gives no valid target.
NO_TARGET = 1 << 18
GUESSES = 1 << 19
# A limit stopped its decoding.
CUT_SHORT = 1 << 20

_PROTOCOL_KEYS = oauth.KEYS | saml.KEYS | signed.KEYS
_find_mark = re.compile(recipient.MARK).search
# Of decoded values. Any kind that is not here may hold a secret.
_TRAITS_OF_KINDS = {
    NodeKind.TIME: 0,
    NodeKind.ID: 0,
    NodeKind.EMAIL: SECRETS | MARKS,
    NodeKind.TOKEN: SECRETS | PROTOCOL,
    NodeKind.DOCUMENT: SECRETS | PROTOCOL,
    NodeKind.LIMIT: SECRETS | CUT_SHORT,
}


@lru_cache(maxsize=20_000)
def traits_of_host(host: Host) -> int:
    site, traits = site_at(host), SCOPED if host.scope else 0
    traits |= SECRETS if site and site.secret_paths else 0
    traits |= SHARED if site is SHORTENERS or may_be_shared(host) else 0
    traits |= ODD_ENDING if not host.tld_exists else 0
    traits |= DECOY if names.may_have_a_decoy(host) else 0
    return traits | (ODD_NAME if "xn--" in host.ascii or host.suffix in CHEAP or study_of(host) else 0)


def _traits_of_path(path: str) -> int:
    path = path.lower()
    traits = ODD_PATH if may_show_a_sign(path) else 0
    traits |= PROTOCOL if "device" in path else 0
    traits |= FILE if downloads.may_be_risky(path) else 0
    # Anyone can run a gateway to IPFS.
    traits |= SHARED if path.startswith("/ip") else 0
    return traits | (ESCAPED_PATH if "%" in path else 0)


@lru_cache(maxsize=4096)
def _traits_of_key(key: str) -> int:
    traits = SECRETS if names_a_secret(key) else 0
    traits |= PROTOCOL if signed.plain_key(key) in _PROTOCOL_KEYS or key in sign_in.KEYS else 0
    return traits | (FILE if key.lower() in downloads.FILE_KEYS else 0)


def _traits_of_params(link: Parsed) -> int:
    traits, keys = 0, set()
    params = link.params + link.fragment_params
    for key, value, _, raw_value, _, _ in params:
        keys.add(key)
        traits |= _traits_of_key(key)
        if value and raw_value and "%" in raw_value and may_hold_a_sure_secret(value):
            traits |= SECRETS
    return traits | (REPEATS if len(keys) < len(params) else 0)


def _traits_of_node(node: Node) -> int:
    traits = _TRAITS_OF_KINDS.get(node.kind, SECRETS)
    for child in node.children:
        traits |= _traits_of_node(child)
    return traits if node.moment is None else traits | TIMES


def _traits_of_text(text: str, is_wrapper: bool) -> int:
    """A wrapper escapes the escapes of its target, whose secrets are looked for at its own hop."""
    traits = MARKS if _find_mark(text) else 0
    traits |= SECRETS if not is_wrapper and may_hold_a_sure_secret(text) else 0
    if "%" in text and (spelling.ESCAPED_HIDDEN.search(text) or (not is_wrapper and "%25" in text)):
        traits |= ODD_ESCAPE
    return traits


def traits_of(hop: Hop) -> int:
    link, wrapping = hop.link, hop.wrapping
    text, path = link.text, link.reference.path
    traits = _traits_of_text(text, not hop.is_last) | (traits_of_host(link.host) if link.host else 0)
    traits |= _traits_of_path(path) if len(path) > 1 else 0
    traits |= _traits_of_params(link) if link.params or link.fragment_params else 0
    for value in hop.values:
        traits |= _traits_of_node(value.node)
    if not link.is_canonical:
        traits |= IRREGULAR | (SHARED if link.url and link.url.pathname.startswith("/ip") else 0)
    if wrapping:
        traits |= NO_TARGET if hop.is_last or wrapping.targets[0].error else 0
        traits |= MARKS if wrapping.reveals else 0
    elif shape_of(link):
        traits |= NO_TARGET
    return traits | (OTHER_SCHEME if link.scheme not in WEB else 0) | (GUESSES if hop.guesses else 0)
