"""Asking each server no faster than it allows."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable

from urlcrack.cli.network.responses import Response
from urlcrack.syntax.url import URL
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_PAUSE_SECONDS = 0.1
_YEAR = 366 * 24 * 3600


class Pacer:
    """One request at a time for each host, with a pause between them, and none after it has asked for a long wait."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._free_at: dict[str, float] = {}
        # The seconds that each server has asked for since its last answer without such a wish.
        self._waits: defaultdict[str, float] = defaultdict(float)

    def reason_to_leave_alone(self, url: URL) -> str | None:
        if (seconds := self._waits[url.host]) <= limits.RETRY_AFTER_SECONDS:
            return None
        wait = "over a year" if seconds > _YEAR else f"{seconds:,.0f} s"
        return f"the server asked for a wait of {wait}, so it gets no more requests"

    def in_turn(self, url: URL, send: Callable[[], Response]) -> Response:
        """Raises URLError `left-alone`."""
        host = url.hostname
        with self._guard:
            turn = self._turns[host]
        with turn:
            if reason := self.reason_to_leave_alone(url):
                raise URLError("left-alone", reason)
            time.sleep(max(0, self._free_at.get(host, 0) - time.monotonic()))
            try:
                response = send()
            finally:
                self._free_at[host] = time.monotonic() + _PAUSE_SECONDS
            wait = response.seconds_to_wait or 0
            self._waits[url.host] = wait and self._waits[url.host] + wait
            if not self.reason_to_leave_alone(url):
                self._free_at[host] += wait
        return response
