"""Which parameters of a link track, and which of those it needs all the same."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

from urlcrack.catalog.sites import SITES, needs_at, own_trackers_at
from urlcrack.catalog.sites.site import BRAVE, Need, Trackers
from urlcrack.editing.names import Names
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.query import Param

_MAIL_PAGES = Need(
    "a page to unsubscribe, to set preferences or to view an email must know the recipient",
    BRAVE,
    r"unsub|opt[-_]?out|preference|subscription|web[-_]?(?:view|version)|view[-_]?(?:in[-_]?browser|online|e?mail)"
    r"|manage[-_]?e?mail|e?mail[-_]?settings|abmeld|d(?:e|%C3%A9)s(?:abonn|inscri)|afmeld",
    " ".join(group.names for site in SITES for group in site.trackers + site.own_trackers if group.name_recipient),
    anywhere=True,
)
_NEEDS_ANYWHERE = [_MAIL_PAGES, *(need for site in SITES for need in site.needs if need.anywhere)]
# Parameters whose link a sign-in service compares with a registered or an earlier one, letter for letter: those of
# OAuth 1 and 2, OpenID Connect, OpenID 2, WS-Federation, SAML and CAS.
COMPARED_WHOLE = frozenset(
    {"redirect_uri", "post_logout_redirect_uri", "request_uri", "oauth_callback", "state", "openid.return_to"}
    | {"wreply", "wctx", "relaystate", "service"}
)


def plain_name(key: str) -> str:
    """As the catalog writes it. A link that was copied out of HTML has &amp; between its parameters."""
    return key.lower().removeprefix("amp;")


@cache
def _by_name(groups: tuple[Trackers, ...]) -> Names:
    return Names({name: group.purpose for group in groups for name in group.names.split()})


@cache
def _names_in(names: str) -> Names:
    return Names.of(names.split())


_ON_ANY_SITE = _by_name(tuple(group for site in SITES for group in site.trackers))
_ON_SOME_SITE = _by_name(tuple(group for site in SITES for group in site.own_trackers))


@lru_cache(maxsize=4096)
def purpose_anywhere(key: str) -> str | None:
    """What the parameter is for, if it tracks on every site."""
    return _ON_ANY_SITE.get(plain_name(key))


@lru_cache(maxsize=4096)
def tracks_somewhere(key: str) -> bool:
    """Most keys do not, which spares looking the host up."""
    return plain_name(key) in _ON_ANY_SITE or plain_name(key) in _ON_SOME_SITE


def _own_trackers(link: Parsed) -> Names:
    groups = own_trackers_at(link.host) if link.host else []
    path = link.url.pathname if link.url else link.reference.path
    return _by_name(tuple(group for group in groups if not group.path or re.match(group.path, path)))


def trackers_in(link: Parsed, in_fragment: Iterable[Param]) -> dict[Param, str]:
    """Each with its purpose. A site's own names count only in the query: `#t=90` is a time."""
    own, found = None, {}
    for param in link.params:
        if tracks_somewhere(param.key):
            purpose = purpose_anywhere(param.key)
            if purpose is None:
                own = own or _own_trackers(link)
                purpose = own.get(plain_name(param.key))
            if purpose:
                found[param] = purpose
    for param in in_fragment:
        if param.value is not None and (purpose := purpose_anywhere(param.key)):
            found[param] = purpose
    return found


def _concerning(key: str, needs: Iterable[Need]) -> list[Need]:
    return [need for need in needs if plain_name(key) in _names_in(need.names)]


@lru_cache(maxsize=4096)
def _needs_anywhere(key: str) -> list[Need]:
    return _concerning(key, _NEEDS_ANYWHERE)


@cache
def _shape(where: str) -> re.Pattern[str]:
    return re.compile(where, re.IGNORECASE)


def needed_by(link: Parsed, keys: Collection[str]) -> dict[str, str]:
    """Of these trackers, those without which the link may stop working, each with the reason."""
    own = needs_at(link.host) if link.host else None
    applies: dict[str, bool] = {}
    needed = {}
    for key in keys:
        for need in _needs_anywhere(key) + _concerning(key, own) if own else _needs_anywhere(key):
            if need.where not in applies:
                request = f"{link.reference.path or '/'}?{link.reference.query or ''}"
                # An email's page may be known only by its host, or by its route in the fragment.
                applies[need.where] = bool(_shape(need.where).search(link.text if need is _MAIL_PAGES else request))
            if applies[need.where]:
                needed[key] = need.reason
    return needed
