"""What a chain of HTTP responses says of a link, whether recorded in a HAR file or seen live."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from urlcrack.syntax.parsed import read
from urlcrack.text.vocabulary import Vocabulary

REDIRECTS = frozenset({301, 302, 303, 307, 308})
_PERMANENT = frozenset({301, 308})
_LOGIN_PAGE = re.compile(r"[/.](?:log-?[io]n|sign[-_]?in|sso|authorize|servicelogin)(?:[/.?#]|\Z)", re.IGNORECASE)
_CAPTCHA_PAGE = re.compile(r"[^?#]*/(?:show|sg|validate)?captcha(?:[/.?#]|\Z)", re.IGNORECASE)
# These are about the client, and say nothing of the link. Sites send 418, 430 and 999 to what they take for a bot.
_ABOUT_THE_CLIENT = frozenset({408, 418, 429, 430, 999})
# Cloudflare, AWS WAF, Vercel and SiteGround mark their challenge pages, whatever the status.
_CHALLENGE_HEADERS = ("cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated", "sg-captcha")
_BOT_FILTERS = ("cloudflare", "akamaighost", "datadome", "ddos-guard", "sucuri")
# The parameters that make a request of OAuth or OpenID Connect, SAML, WS-Federation and OpenID 2.
_SIGN_IN_PARAMETERS = (
    {"client_id", "response_type"},
    {"client_id", "redirect_uri"},
    {"client_id", "request_uri"},
    {"client_id", "request"},
    {"samlrequest"},
    {"wa", "wtrealm"},
    {"openid.mode", "openid.return_to"},
)


class CheckState(Vocabulary):
    WORKING = "working"
    MOVED = "moved"
    NEEDS_LOGIN = "needs a login"
    UNKNOWN = "could not tell"
    BROKEN = "broken"
    # Only a live check has these two: it did not ask.
    SKIPPED = "skipped"
    REFUSED = "refused"


class Exchange(NamedTuple):
    url: str
    # None where the URL was not requested, and 0 where no response came.
    status: int | None
    # The server turned the client away, and said nothing of the link.
    is_turned_away: bool = False


class Outcome(NamedTuple):
    state: CheckState
    visits: tuple[Exchange, ...]
    # The URL to use instead, where every redirect is permanent.
    replacement: str | None = None

    def __str__(self) -> str:
        statuses = " → ".join(str(visit.status or "no response") for visit in self.visits if visit.status is not None)
        if self.replacement:
            return f"moved permanently to {self.replacement} ({statuses})"
        where = f" for now to {self.visits[-1].url}" if self.state == CheckState.MOVED else ""
        return f"{self.state}{where} ({statuses})" if statuses else self.state


def exchange_of(url: str, status: int | None, headers: Mapping[str, str]) -> Exchange:
    """`headers` are the response's, by their names in lower case."""
    has_bot_filter = headers.get("server", "").lower().startswith(_BOT_FILTERS) or "x-datadome" in headers
    is_turned_away = (
        status in _ABOUT_THE_CLIENT
        or any(name in headers for name in _CHALLENGE_HEADERS)
        or (status in (403, 503) and has_bot_filter)
        or (status == 503 and "retry-after" in headers)
    )
    return Exchange(url, status, is_turned_away)


def is_sign_in_request(url: str) -> bool:
    """A public page may ask silently whether the visitor is signed in, with prompt=none. That needs no login."""
    given = {param.key.lower(): param.value for param in read(url).params}
    return given.get("prompt") != "none" and any(names <= given.keys() for names in _SIGN_IN_PARAMETERS)


def _state(visits: Sequence[Exchange]) -> CheckState:
    first, last = visits[0], visits[-1]
    # A site may send a visitor round to get a cookie, and back.
    has_moved = last.url != first.url
    if has_moved and any(is_sign_in_request(each.url) for each in visits[1:]) and not is_sign_in_request(first.url):
        return CheckState.NEEDS_LOGIN
    if last.is_turned_away or (_CAPTCHA_PAGE.match(last.url) and not _CAPTCHA_PAGE.match(first.url)):
        return CheckState.UNKNOWN
    if last.status in (401, 403, 407):
        return CheckState.NEEDS_LOGIN
    if last.status is not None and (last.status in REDIRECTS or not 100 <= last.status < 400):
        return CheckState.BROKEN
    if _LOGIN_PAGE.search(last.url) and not _LOGIN_PAGE.search(first.url):
        return CheckState.NEEDS_LOGIN
    return CheckState.MOVED if has_moved else CheckState.WORKING


def outcome_of(visits: Sequence[Exchange]) -> Outcome:
    state = _state(visits)
    is_permanent = state == CheckState.MOVED and all(visit.status in _PERMANENT for visit in visits[:-1])
    return Outcome(state, tuple(visits), visits[-1].url if is_permanent else None)
