"""One request, to an address that has been judged first. No other module opens a connection."""

import socket
import threading
from collections.abc import Iterable
from contextlib import suppress
from http.client import HTTPException
from ipaddress import ip_address

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import ConnectTimeoutError, HTTPError, NewConnectionError

from urlcrack import __version__
from urlcrack.cli.network.responses import Response, read_head, with_page
from urlcrack.syntax.schemes import default_port
from urlcrack.syntax.scopes import is_public_address, scope_of
from urlcrack.syntax.url import URL
from urlcrack.text import limits
from urlcrack.text.errors import URLError


def refusal(addresses: Iterable[str]) -> str | None:
    """Why a name with these addresses may not be contacted; None if all are public."""
    for address in addresses:
        if not is_public_address(address):
            return f"{address} is not a public address ({scope_of(ip_address(address))}); --allow-private permits it"
    return None


def _addresses(host: str, port: int) -> list[str]:
    try:
        found = socket.getaddrinfo(host.encode(), port, type=socket.SOCK_STREAM)
    except OSError as error:
        raise URLError("no-connection", f"the name does not resolve ({error.strerror})") from error
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def _hang_up(connection: HTTPConnection, timed_out: threading.Event) -> None:
    timed_out.set()
    # The request may have ended at this very moment.
    with suppress(OSError, AttributeError):
        connection.sock.shutdown(socket.SHUT_RDWR)


def _exchange(
    connection: HTTPConnection, method: str, url: URL, timeout: float, cookie: str | None, reads_page: bool
) -> Response:
    # A socket's own time-out starts anew with every byte, so a server that drips could hold us for ever.
    timed_out = threading.Event()
    deadline = threading.Timer(timeout, _hang_up, (connection, timed_out))
    deadline.daemon = True
    deadline.start()
    headers = {
        "Host": url.host,
        "User-Agent": f"urlcrack/{__version__}",
        "Accept": "*/*",
        "Connection": "close",
    } | ({"Cookie": cookie} if cookie else {})
    target = url.pathname + ("" if url.record.query is None else "?" + url.record.query)
    try:
        connection.request(method, target, headers=headers, preload_content=False)
        with connection.sock.makefile("rb") as stream:
            response = read_head(stream)
            return with_page(response, stream) if reads_page else response
    finally:
        deadline.cancel()
        connection.close()
        if timed_out.is_set():
            raise TimeoutError


def request(
    method: str, url: URL, timeout: float, allow_private: bool, cookie: str | None = None, reads_page: bool = False
) -> Response:
    """Sends no credentials. Raises URLError `refused`, `no-connection`, `bad-answer` or `unread-page`."""
    host, scheme = url.hostname.strip("[]"), url.protocol[:-1]
    port = int(url.port or default_port(scheme) or 0)
    addresses = _addresses(host, port)
    if not allow_private and (reason := refusal(addresses)):
        raise URLError("refused", reason)
    cause = ""
    for address in addresses[: limits.ADDRESSES_TRIED]:
        # Connecting to the address, not the name, leaves DNS no second chance to answer otherwise.
        connection = (
            HTTPSConnection(address, port, timeout=timeout, cert_reqs="CERT_REQUIRED", server_hostname=host)
            if scheme == "https"
            else HTTPConnection(address, port, timeout=timeout)
        )
        try:
            return _exchange(connection, method, url, timeout, cookie, reads_page)
        except URLError:
            raise
        except NewConnectionError as error:
            cause = f"no connection ({getattr(error.__cause__, 'strerror', None) or 'failed'})"
        except ConnectTimeoutError:
            cause = f"no connection within {timeout:g} s"
        except TimeoutError as error:
            raise URLError("bad-answer", f"no answer within {timeout:g} s") from error
        except ConnectionResetError as error:
            raise URLError("bad-answer", "the server closed the connection without an answer") from error
        except (OSError, HTTPException, HTTPError, ValueError) as error:
            if detail := getattr(error, "verify_message", None):
                raise URLError("no-connection", f"its certificate is not trusted: {detail}") from error
            raise URLError("bad-answer", f"{type(error).__name__}: {str(error)[:200]}") from error
    raise URLError("no-connection", cause)
