"""`urlcrack check`, against servers that these tests start on loopback, and nothing else."""

import json
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme

from commands import urlcrack
from urlcrack import URL, URLError
from urlcrack.cli import connection
from urlcrack.cli.visits import Visitor
from urlcrack.text import limits


class Handler(BaseHTTPRequestHandler):
    """/301/302/200 answers with each status in turn. Other paths misbehave as they are named."""

    def answer(self):
        server, (first, _, rest) = self.server, self.path[1:].partition("/")
        server.seen.append((self.command, self.path, self.headers, time.monotonic()))
        if first == "hangs-up-on-head" and self.command == "HEAD":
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
        server.seen = []
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.address = f"http{'s' if context else ''}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def server():
    with running() as started:
        yield started


def check(*arguments, **environment):
    status, output, _ = urlcrack("check", "--json", "--allow-private", *arguments, **environment)
    return status, [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize(
    ("path", "state", "note"),
    [
        ("/200", "working", ""),
        ("/no-head", "working", ""),
        ("/hangs-up-on-head", "working", ""),
        ("/hints", "broken", ""),
        ("/404", "broken", ""),
        ("/401", "needs a login", ""),
        ("/private", "needs a login", ""),
        ("/301/302/200", "moved", ""),
        ("/301/500", "broken", ""),
        ("/loop", "broken", "loop"),
        ("/endless", "broken", "more than 10"),
        ("/drip", "broken", "no answer within"),
        ("/busy/3600", "broken", "3,600 s"),
    ],
)
def test_states(server, path, state, note):
    status, (result,) = check("--timeout", "2", server.address + path)
    assert (status, result["state"], result["use_instead"]) == (int(state == "broken"), state, None)
    assert note in " ".join(result["notes"])


def test_a_permanent_move_in_a_file(server, tmp_path):
    (tmp_path / "a.md").write_text(f"[a]({server.address}/301/308/200#part) and {server.address}/301/308/200#part")
    _, (result,) = check(tmp_path / "a.md")
    assert ([hop["status"] for hop in result["hops"]], result["use_instead"]) == (
        [301, 308, 200],
        server.address + "/200#part",
    )
    assert "use instead" in urlcrack("check", "--allow-private", server.address + "/301/200")[1]


def test_it_is_gentle_and_honours_retry_after(server):
    assert check(server.address + "/busy/1")[0] == 0
    check(*(f"{server.address}/200/{number}" for number in range(3)))
    times = [seen[3] for seen in server.seen]
    assert times[1] - times[0] >= 1
    assert min(times[3] - times[2], times[4] - times[3]) >= 0.1


def test_leaving_the_site_and_ending_on_a_block_list(server, tmp_path):
    (tmp_path / "block").write_text("localhost")
    status, (result,) = check("--block", tmp_path / "block", server.address + "/away")
    assert (status, len(server.seen)) == (1, 1)
    assert [words in " ".join(result["notes"]) for words in ("block list", "leaves the site")] == [True, True]


def test_credentials_stay_and_dangers_are_skipped(server):
    check(server.address.replace("//", "//u:hunter2@") + "/200")
    assert "hunter2" not in str(server.seen[0][2])
    assert "Authorization" not in server.seen[0][2]
    disguised = server.address.replace("127.0.0.1", "0x7f000001") + "/200"
    assert (check(disguised)[1][0]["state"], len(server.seen)) == ("skipped", 1)
    assert check("--allow-danger", disguised)[1][0]["hops"] == [{"url": server.address + "/200", "status": 200}]


def test_addresses_that_are_not_public_are_refused_by_default(server):
    for address in (server.address, server.address.replace("127.0.0.1", "localhost")):
        status, output, _ = urlcrack("check", address + "/200")
        assert (status, output.split()[0], server.seen) == (1, "refused", [])


def test_the_guard_is_asked_again_at_every_hop(server, monkeypatch):
    answers = iter([None, "refused at the second hop"])
    monkeypatch.setattr(connection, "refusal", lambda addresses: next(answers))
    checked = Visitor(2, allow_private=False, allow_danger=False, block=None).check(server.address + "/302/200")
    assert (checked.outcome.state, len(server.seen)) == ("refused", 1)


def test_the_guard_as_a_function():
    inward = [
        "10.0.0.1",
        "169.254.169.254",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fe80::1%eth0",
        "fd00::1",
        "::ffff:127.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ]
    assert [address for address in inward if connection.refusal(["8.8.8.8", address]) is None] == []
    assert connection.refusal(["8.8.8.8", "2606:4700::1"]) is None


def test_certificates_are_verified(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with running(context) as server:
        with pytest.raises(URLError, match="certificate is not trusted"):
            connection.request("HEAD", URL(server.address + "/200"), 5, allow_private=True)
        addresses = [server.address + "/200", server.address.replace("127.0.0.1", "localhost") + "/200"]
        assert [each["state"] for each in check(*addresses, SSL_CERT_FILE=str(tmp_path / "ca.pem"))[1]] == [
            "working",
            "broken",
        ]


@pytest.mark.parametrize(("beyond", "state"), [(0, "moved"), (1, "broken")])
def test_the_cap_on_redirects(server, beyond, state):
    assert check(server.address + "/302" * (limits.REDIRECTS + beyond) + "/200")[1][0]["state"] == state


@pytest.mark.parametrize(("seconds", "state"), [(1, "working"), (2, "broken")])
def test_the_cap_on_retry_after(server, monkeypatch, seconds, state):
    monkeypatch.setattr(limits, "RETRY_AFTER_SECONDS", 1)
    visitor = Visitor(2, allow_private=True, allow_danger=False, block=None)
    assert visitor.check(f"{server.address}/busy/{seconds}").outcome.state == state
