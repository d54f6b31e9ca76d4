"""Follow one link over the network, hop by hop."""

import threading
import time
from collections import defaultdict
from typing import Any, NamedTuple

from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from urlcrack.analysis.findings.record import DANGER
from urlcrack.analysis.hostlists import HostList
from urlcrack.analysis.report import Report, crack
from urlcrack.cli.connection import Response, request
from urlcrack.readers.outcomes import REDIRECTS, CheckState, Outcome, Visit, outcome_of
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import read
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.url import URL, try_url
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_PAUSE_SECONDS = 0.1


class Checked(NamedTuple):
    url: str
    outcome: Outcome
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        state, visits, replacement = self.outcome
        hops = [visit._asdict() for visit in visits]
        return {
            "url": self.url,
            "state": state,
            "use_instead": replacement,
            "hops": hops,
            "notes": list(self.notes),
        }


def _as_requested(url: URL, fragment: str | None = None) -> URL:
    """Without credentials. A fragment carries over a redirect that has none, as in a browser."""
    record = url.record._replace(user="", password="")
    return URL.of(record._replace(fragment=fragment) if record.fragment is None else record)


def _seconds_to_wait(response: Response) -> float | None:
    if response.status not in (429, 503) or response.retry_after is None:
        return None
    try:
        return Retry().parse_retry_after(response.retry_after)
    except InvalidHeader:
        return None


def _site(url: str) -> str | None:
    host = read_host(URL(url).hostname)
    return host.site if host else None


class Visitor:
    def __init__(self, timeout: float, allow_private: bool, allow_danger: bool, block: HostList | None) -> None:
        self._timeout, self._allow_private = timeout, allow_private
        self._allow_danger, self._block = allow_danger, block
        self._guard = threading.Lock()
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._free_at: dict[str, float] = {}

    def _request(self, method: str, url: URL, notes: list[str]) -> Response:
        """One request at a time for each host, with a pause between them."""
        host = url.hostname
        with self._guard:
            turn = self._turns[host]
        with turn:
            time.sleep(max(0, self._free_at.get(host, 0) - time.monotonic()))
            response = request(method, url, self._timeout, self._allow_private)
            if (wait := _seconds_to_wait(response)) is not None and wait <= limits.RETRY_AFTER_SECONDS:
                time.sleep(wait)
                response = request(method, url, self._timeout, self._allow_private)
            elif wait is not None:
                notes.append(
                    f"the server asks for a wait of {wait:,.0f} s, which is more than {limits.RETRY_AFTER_SECONDS} s"
                )
            self._free_at[host] = time.monotonic() + _PAUSE_SECONDS
        return response

    def _visit(self, url: URL, notes: list[str]) -> Response:
        try:
            response = self._request("HEAD", url, notes)
            # Servers refuse HEAD with all sorts of status, so only GET can prove a link broken.
            if response.status < 400 or _seconds_to_wait(response) is not None or response.status == 429:
                return response
        except URLError as error:
            # Some hang up on it instead.
            if error.code != "hung-up":
                raise
        return self._request("GET", url, notes)

    def _reason_to_stay_away(self, report: Report) -> str | None:
        if report.link.url is None or report.link.scheme not in WEB:
            return report.errors[0].message if report.errors else "only http and https links are requested"
        # Credentials are never sent, so they are no danger to this visit.
        dangers = [each for each in report.findings if each.severity is DANGER and each.code != "credentials"]
        return f"{dangers[0].message} --allow-danger permits it" if dangers and not self._allow_danger else None

    def _follow(self, url: URL, visits: list[Visit], notes: list[str]) -> None:
        while True:
            visits.append(Visit(url.href, None))
            if len(visits) > 1 and self._block and (entry := self._block.match_link(read(url.href), widely=True)):
                notes.append(f"the redirect ends on the block list ({entry}), and was not followed")
                return
            if len(visits) > 1 and url.protocol[:-1] not in WEB:
                notes.append(f"the redirect leads to a {url.protocol} link, which was not followed")
                return
            response = self._visit(url, notes)
            visits[-1] = Visit(url.href, response.status)
            if response.status not in REDIRECTS:
                return
            target = try_url(response.location, url) if response.location else None
            if target is None:
                raise URLError("bad-redirect", "the redirect names no valid URL")
            url = _as_requested(target, url.record.fragment)
            if any(visit.url == url.href for visit in visits):
                raise URLError("bad-redirect", "the redirects go round in a loop")
            if len(visits) > limits.REDIRECTS:
                raise URLError("bad-redirect", f"there are more than {limits.REDIRECTS} redirects")

    def check(self, text: str) -> Checked:
        report = crack(text, block=self._block)
        url = report.link.url
        if (reason := self._reason_to_stay_away(report)) or url is None:
            return Checked(text, Outcome(CheckState.SKIPPED if url else CheckState.BROKEN, ()), (reason or "",))
        visits: list[Visit] = []
        notes: list[str] = []
        try:
            self._follow(_as_requested(url), visits, notes)
            outcome = outcome_of(visits)
            # What was not followed is not known to work.
            outcome = outcome._replace(replacement=None) if visits[-1].status is None else outcome
        except URLError as error:
            outcome = Outcome(CheckState.REFUSED if error.code == "refused" else CheckState.BROKEN, tuple(visits))
            notes.append(error.message)
        sites = [_site(visit.url) for visit in visits]
        if others := [site for site in dict.fromkeys(sites) if site and site != sites[0]]:
            notes.append(f"a redirect leaves the site, for {', '.join(others)}")
        return Checked(text, outcome, tuple(notes))
