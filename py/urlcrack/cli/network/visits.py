"""Follow one link over the network, hop by hop.

A chain is followed with HEAD first. Servers answer HEAD with all sorts of faults, a redirect to an error page among
them, so only GET can prove a link broken: a chain that does not end well is followed again with GET, from its start.
"""

import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.request import Request

from urlcrack.analysis.cracking import report_for
from urlcrack.analysis.lists.host_list import HostList, Lists
from urlcrack.analysis.report import Report
from urlcrack.analysis.rules.finding import DANGER, Context
from urlcrack.cli.checked import Checked, Verdict, anchor_verdict
from urlcrack.cli.network.connection import request
from urlcrack.cli.network.pacing import Pacer
from urlcrack.cli.network.responses import Response
from urlcrack.editing.names import Names
from urlcrack.readers.decoding import as_shown
from urlcrack.readers.errors import cause_of
from urlcrack.readers.outcomes import (
    REDIRECTS,
    CheckState,
    Exchange,
    Outcome,
    exchange_of,
    is_sign_in_request,
    outcome_of,
)
from urlcrack.readers.web.outline import Outline, names_anchor
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import read
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.url import URL, try_url
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_STATE_AFTER_ERROR = {"refused": CheckState.REFUSED, "left-alone": CheckState.UNKNOWN}


class _Chain:
    """One walk along a link's redirects. Its cookies end with it."""

    def __init__(self, method: str, reads_page: bool) -> None:
        self.method, self.reads_page = method, reads_page
        self.page: bytes | None = None
        self.visits: list[Exchange] = []
        self.notes: list[str] = []
        # As the last redirect spelled it, since a disguise is in the spelling.
        self.location: str | None = None
        self.is_excluded = self.is_blocked = self.must_wait_long = False
        self.error: URLError | None = None
        self.cookies = CookieJar(DefaultCookiePolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))

    @property
    def outcome(self) -> Outcome:
        if self.error:
            return Outcome(_STATE_AFTER_ERROR.get(self.error.code, CheckState.BROKEN), (*self.visits,))
        outcome = outcome_of(self.visits)
        if self.is_blocked:
            return Outcome(CheckState.MOVED, outcome.visits)
        # What was not followed is not known to work.
        return outcome._replace(replacement=None) if self.visits[-1].status is None else outcome

    @property
    def may_go_better_with_get(self) -> bool:
        was_never_asked = (
            len(self.visits) == 1 and self.error is not None and self.error.code in ("no-connection", "left-alone")
        )
        has_failed = self.outcome.state in (CheckState.BROKEN, CheckState.NEEDS_LOGIN, CheckState.UNKNOWN)
        return has_failed and not was_never_asked and not self.must_wait_long


def _as_requested(url: URL, fragment: str | None = None) -> URL:
    """Without credentials. A fragment carries over a redirect that has none, as in a browser."""
    record = url.record._replace(user="", password="")
    return URL.of(record._replace(fragment=fragment) if record.fragment is None else record)


def _site(url: str) -> str | None:
    host = read_host(URL(url).hostname)
    return host.site if host else None


class Visitor:
    def __init__(
        self,
        timeout: float,
        allow_private: bool,
        allow_danger: bool,
        block: HostList | None,
        exclude: Sequence[str] = (),
        checks_anchors: bool = False,
    ) -> None:
        self._timeout, self._allow_private = timeout, allow_private
        self._allow_danger, self._block = allow_danger, block
        self._excluded = Names({f"*{text.lower()}*": text for text in exclude if text})
        self._checks_anchors, self._pacer = checks_anchors, Pacer()
        # A page is read once, however many of its anchors are linked.
        self._outlines: dict[str, Outline | None] = {}
        self._guard = threading.Lock()
        self._page_locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def _request(self, url: URL, chain: _Chain) -> Response:
        asked = Request(url.href)
        chain.cookies.add_cookie_header(asked)
        settings = self._timeout, self._allow_private, asked.get_header("Cookie"), chain.reads_page
        response = self._pacer.in_turn(url, partial(request, chain.method, url, *settings))
        if response.seconds_to_wait and (reason := self._pacer.reason_to_leave_alone(url)):
            chain.notes.append(reason)
            chain.must_wait_long = True
        chain.cookies.extract_cookies(response, asked)  # type: ignore[arg-type]
        return response

    def _visit(self, url: URL, chain: _Chain) -> Response:
        response = self._request(url, chain)
        # After HEAD, the walk with GET is the second try.
        asks_to_wait = response.seconds_to_wait is not None and not chain.must_wait_long
        return self._request(url, chain) if asks_to_wait and chain.method == "GET" else response

    def _reason_to_stay_away(self, report: Report) -> str | None:
        if report.link.url is None or report.link.scheme not in WEB:
            return report.errors[0].message if report.errors else "only http and https links are requested"
        # Credentials are never sent, so they are no danger to this visit.
        dangers = [each for each in report.findings if each.severity is DANGER and each.code != "credentials"]
        return f"{dangers[0].message} --allow-danger permits it" if dangers and not self._allow_danger else None

    def _exclusion(self, *spellings: str) -> str | None:
        return next(filter(None, (self._excluded.get(each.lower()) for each in spellings)), None)

    def excluded(self, text: str, href: str | None = None) -> Checked | None:
        if entry := self._exclusion(text, href or ""):
            return Checked(text, Outcome(CheckState.SKIPPED, ()), (f"excluded ({entry})",), is_excluded=True)
        return None

    def _reason_not_to_follow(self, url: URL, chain: _Chain) -> str | None:
        if self._block and (entry := self._block.match_link(read(url.href), widely=True)):
            chain.is_blocked = True
            return f"the redirect ends on the block list ({entry}), and was not followed"
        if url.protocol[:-1] not in WEB:
            return f"the redirect leads to a {url.protocol} link, which was not followed"
        if text := self._exclusion(url.href):
            chain.is_excluded = True
            return f"the redirect leads to a link that is excluded ({text}), and was not followed"
        if is_sign_in_request(url.href) and not is_sign_in_request(chain.visits[0].url):
            return "the redirect is a request to sign in, and was not followed"
        return None

    def _follow(self, url: URL, chain: _Chain) -> None:
        # With other cookies, the same URL may well give another answer.
        seen = set()
        while (state := (url.href, *((each.name, each.value) for each in chain.cookies))) not in seen:
            seen.add(state)
            if len(chain.visits) > limits.REDIRECTS:
                raise URLError("bad-redirect", f"there are more than {limits.REDIRECTS} redirects")
            chain.visits.append(Exchange(url.href, None))
            if len(chain.visits) > 1 and (reason := self._reason_not_to_follow(url, chain)):
                chain.notes.append(reason)
                return
            response = self._visit(url, chain)
            chain.visits[-1] = exchange_of(url.href, response.status, dict(response.headers))
            if response.status not in REDIRECTS:
                chain.page = response.page
                return
            location = response.location
            if not location or (target := try_url(location, url)) is None:
                raise URLError("bad-redirect", "the redirect names no valid URL")
            url = _as_requested(target, url.record.fragment)
            chain.location = location if try_url(location) == target else url.href
        raise URLError("bad-redirect", "the redirects go round in a loop")

    def _walk(self, method: str, url: URL, reads_page: bool = False) -> _Chain:
        chain = _Chain(method, reads_page)
        try:
            self._follow(_as_requested(url), chain)
        except URLError as error:
            chain.error = error
            chain.notes.append(error.message)
        return chain

    def _anchor_verdict(self, start: URL, end: URL) -> Verdict:
        page = end.href.partition("#")[0]
        with self._guard:
            lock = self._page_locks[page]
        with lock:
            if page not in self._outlines:
                chain = self._walk("GET", start, reads_page=True)
                if chain.outcome.state not in (CheckState.WORKING, CheckState.MOVED):
                    return CheckState.UNKNOWN, f"its anchors are not known: {[*chain.notes, chain.outcome][0]}"
                self._outlines[page] = None if chain.page is None else Outline(as_shown(chain.page), is_markdown=False)
        return anchor_verdict(self._outlines[page], end.record.fragment or "")

    def _with_anchor(self, url: URL, chain: _Chain) -> Outcome:
        outcome, last = chain.outcome, chain.visits[-1]
        is_there = outcome.state in (CheckState.WORKING, CheckState.MOVED) and last.status is not None
        if is_there and names_anchor((end := URL(last.url)).record.fragment):
            state, reason = self._anchor_verdict(url, end)
            if reason:
                chain.notes.append(reason)
                return Outcome(state, outcome.visits)
        return outcome

    def _check(self, text: str) -> Checked:
        report = self._report_of(text)
        url = report.link.url
        if excluded := self.excluded(text, report.href):
            return excluded
        if (reason := self._reason_to_stay_away(report)) or url is None:
            return Checked(text, Outcome(CheckState.SKIPPED if url else CheckState.BROKEN, ()), (reason or "",))
        chain = self._walk("HEAD", url)
        if chain.may_go_better_with_get:
            chain = self._walk("GET", url)
        outcome = self._with_anchor(url, chain) if self._checks_anchors else chain.outcome
        if chain.outcome.state is CheckState.UNKNOWN and not chain.notes:
            chain.notes.append("the server is busy or turns programs away; try the link in a browser")
        sites = [_site(visit.url) for visit in chain.visits]
        if others := [site for site in dict.fromkeys(sites) if site and site != sites[0]]:
            chain.notes.append(f"a redirect leaves the site, for {', '.join(others)}")
        end = self._report_of(chain.location) if chain.location else None
        return Checked(text, outcome, tuple(chain.notes), end, chain.is_excluded)

    def _report_of(self, text: str) -> Report:
        """A link that reads as a curl command is still that link, and the command's URL is not to be visited."""
        return report_for(text, None, Context(lists=Lists(block=self._block)), is_pasted=False)

    def check(self, text: str) -> Checked:
        try:
            return self._check(text)
        except Exception as error:  # noqa: BLE001
            # What one server sends must not cost the results of the others.
            note = f"urlcrack failed on this link ({cause_of(error)}). The fault is urlcrack's; please report it."
            return Checked(text, Outcome(CheckState.SKIPPED, ()), (note,))
