"""A web server on loopback, for the tests that make requests."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    """/301/302/200 answers with each status in turn. Other paths misbehave as they are named."""

    def answer(self):
        server, (first, _, rest) = self.server, self.path[1:].partition("/")
        server.seen.append((self.command, self.path, self.headers, time.monotonic()))
        if first == "hangs-up-on-head" and self.command == "HEAD":
            return
        if first in server.scripts:
            self.wfile.write(server.scripts[first](self))
            return
        if first == "drip":
            with suppress(OSError):
                for _ in range(100):
                    self.wfile.write(b"H")
                    time.sleep(0.05)
            return
        status, headers = {
            "no-head": (405 if self.command == "HEAD" else 200, {"Content-Length": str(2**40)}),
            "busy": (429 if len(server.seen) == 1 else 200, {"Retry-After": rest}),
            "loop": (302, {"Location": "/loop"}),
            "endless": (302, {"Location": self.path + "/x"}),
            "away": (301, {"Location": f"http://localhost:{server.server_port}/200"}),
            "private": (302, {"Location": "/login"}),
            "login": (200, {}),
            "hangs-up-on-head": (200, {}),
            "hints": (404, {}),
        }.get(first) or (int(first), {"Location": "/" + rest})
        if first == "hints":
            self.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n")
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()

    do_HEAD = do_GET = answer  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def running(context=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.scripts = [], {}
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.address = f"http{'s' if context else ''}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
