"""A small site for a real browser to visit, so that it writes a history."""

from contextlib import contextmanager
from datetime import UTC, datetime
from typing import override

from helpers.browsing import DIST, served
from sitebuild.server import QuietHandler

_REDIRECTS = {"/go": "/hop", "/hop": "/landing", "/get": "/files/1"}
_PAGES = {
    "/start": '<title>Start</title><a href="/go">Go on</a>',
    "/landing": '<meta charset="utf-8"><title>Sign in – Café</title><a href="/get">Invoice</a>',
}
# Each visit as its path and the path that led to it.
VISITS = [("/start", None), ("/go", "/start"), ("/hop", "/go"), ("/landing", "/hop")]


class _Site(QuietHandler):
    @override
    def do_GET(self):
        body = _PAGES.get(self.path, "x").encode()
        self.send_response(302 if self.path in _REDIRECTS else 200)
        if self.path in _REDIRECTS:
            self.send_header("Location", _REDIRECTS[self.path])
        if self.path == "/files/1":
            self.send_header("Content-Disposition", 'attachment; filename="invoice 1.bin"')
        self.send_header("Content-Type", "text/html" if self.path in _PAGES else "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def site():
    with served(DIST.parent, _Site) as address:
        yield address.rstrip("/")


def recorded(links, address, kind, since):
    """The visits of that kind to the site, each as its path, the path that led to it, and its title."""
    own = [link for link in links if link.url.startswith(address) and link.visit and link.visit.kind == kind]
    assert all(since.replace(microsecond=0) <= link.visit.time <= datetime.now(UTC) for link in own)
    return [
        (link.url.removeprefix(address), (link.visit.referrer or "").removeprefix(address) or None, link.visit.title)
        for link in own
    ]
