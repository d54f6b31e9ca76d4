"""A static server on loopback."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class QuietHandler(SimpleHTTPRequestHandler):
    # Some systems' own tables call these plain text, which a browser refuses to run.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth a line each."""


class StaticServer(ThreadingHTTPServer):
    # The offline copy asks for all its files at once, and the default queue of five drops some for a second.
    request_queue_size = 128


def static_server(folder: Path, port: int = 0, handler: type[QuietHandler] = QuietHandler) -> StaticServer:
    return StaticServer(("127.0.0.1", port), partial(handler, directory=str(folder)))
