"""The rule on sign-in requests that hand the user or a grant to an unrelated site.

Every "Sign in with…" button does that, so it is a note. It is a warning where the receiver shows a sign of its own,
where the grant opens the user's email or files, or where the request is made to bounce the user on unasked. A receiver
on a shared host is no such sign, since that is where developers try their apps.
"""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import is_bare_address, is_established, publisher_of, tenancy_of
from urlcrack.analysis.message import Words, joined, quoted
from urlcrack.analysis.names.model import Resemblance
from urlcrack.analysis.names.signs import signs_of
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import trait
from urlcrack.catalog.brands import owner_of
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import WEB
from urlcrack.text.spans import Span

# The parameter that names the receiver, and one that must stand beside it: OAuth, OIDC, WS-Federation and OpenID 2.
_RECEIVERS = {
    "redirect_uri": "client_id",
    "post_logout_redirect_uri": "post_logout_redirect_uri",
    "wreply": "wa",
    "openid.return_to": "openid.mode",
}
_KEYS = frozenset({*_RECEIVERS, "SAMLRequest"})
_SAML_RECEIVER = "AssertionConsumerServiceURL"
_WIDE_SCOPE = (
    r"(?i)\b(?:(?:mail|mailboxsettings|files|contacts|notes|sites|directory|chat)\.(?:read|send)[a-z.]{0,20}"
    r"|(?:imap|pop|ews|eas|directory)\.accessasuser\.all|smtp\.send|full_access_as_user|sites\.(?:manage|fullcontrol)\.all"
    r"|mail\.google\.com|auth/(?:gmail\.[a-z]{1,10}|drive(?:\.readonly)?(?![.\w])|contacts))"
)
_DEVICE_PAGES = ("/devicelogin", "/login/device", "/oauth2/deviceauth")
# Elsewhere, /device may be a product's page.
_DEVICE_SITES = ("microsoft.com", "microsoftonline.com", "google.com")
SIGN_IN = trait(key=_KEYS.__contains__, path=lambda path: "device" in path)


def _receivers(hop: Hop, given: dict[str, str]) -> Iterator[tuple[str, Span]]:
    for param in hop.link.params:
        if param.value and _RECEIVERS.get(param.key) in given:
            yield param.value, param.value_span
    for value in hop.values:
        for node in value.node.walk() if value.key == "SAMLRequest" else ():
            if node.kind is NodeKind.FIELD and (node.name or "").endswith(_SAML_RECEIVER):
                yield node.text, value.span


def _are_related(link: Parsed, receiver: Parsed) -> bool:
    if publisher_of(link) == publisher_of(receiver):
        return True
    owner = owner_of(link.host) if link.host else None
    return bool(owner and receiver.host and owner == owner_of(receiver.host) and not tenancy_of(receiver))


def _concerns(receiver: Parsed, host: Host, requested: list[Words]) -> Iterator[Words]:
    tenancy, signs = tenancy_of(receiver), signs_of(host)
    if not tenancy and is_established(host):
        return
    if is_bare_address(host):
        yield t"That is an IP address, not a named site."
    if signs and signs.misused_brand:
        yield t"Its name uses the brand {signs.misused_brand.mention.word.brand.name}."
    elif signs and signs.resemblance is Resemblance.STRONG:
        yield t"Its name resembles those of reported phishing sites."
    yield from requested


def _concerns_in_request(given: dict[str, str]) -> Iterator[Words]:
    if scope := re.search(_WIDE_SCOPE, given.get("scope", "")):
        yield t"It asks for {quoted(scope[0])}, which gives access to the user's own data."
    # Apps renew a session in this way too, but they ask for an identity; a request that must fail only redirects.
    if given.get("prompt") == "none" and "openid" not in given.get("scope", ""):
        yield t"With “prompt=none”, the user is sent on without being asked."


@rule("sign-in-handoff", "Sign-in hands over to another site", 53, SIGN_IN)
def sign_in_handoff(hop: Hop, context: Context) -> Iterator[Hit]:
    """A sign-in request sends the user, and the access that they grant, to an unrelated site."""
    link = hop.link
    if link.host is None or link.scheme not in WEB or not hop.is_last:
        return
    path = link.reference.path.lower().removesuffix("/")
    if path.endswith(_DEVICE_PAGES) or (path == "/device" and link.host.site in _DEVICE_SITES):
        detail = t"Whoever supplied the code that is typed in there gets into the account."
        is_from_a_stranger = context.sender and context.sender.is_checked and not context.sender.is_established
        severity = WARNING if is_from_a_stranger else NOTE
        yield Hit(severity, t"The page signs in another device.", detail, [link.reference.span("path")])
    given = {param.key: param.value or "" for param in link.params}
    if _KEYS.isdisjoint(given):
        return
    requested = list(_concerns_in_request(given))
    for text, span in _receivers(hop, given):
        receiver = read(text)
        host = receiver.reached_host
        if not host or receiver.scheme not in WEB or host.scope == "loopback" or _are_related(link, receiver):
            continue
        concerns = [] if context.protects(host) else list(_concerns(receiver, host, requested))
        tenancy = tenancy_of(receiver)
        where = [t"Anyone can publish on {tenancy.service.name}."] if tenancy else []
        details = joined(" ", [t"That is not the site of the sign-in, {link.host.ascii}.", *where, *concerns])
        title = t"The sign-in hands the user, and what they grant, to {host.ascii}."
        yield Hit(WARNING if concerns else NOTE, title, details, [span])
