"""`urlcrack check`, against servers that these tests start on loopback, and nothing else."""

import json
import ssl

import pytest
import trustme

from helpers.commands import urlcrack
from helpers.servers import running
from urlcrack import URL, URLError, crack, extract
from urlcrack.cli.commands import check as checking
from urlcrack.cli.network import connection, visits
from urlcrack.cli.network.visits import Visitor
from urlcrack.cli.scan_input import ScanInput
from urlcrack.readers.examples import is_placeholder
from urlcrack.scan.job import Job
from urlcrack.text import limits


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
        ("/429", "could not tell", "in a browser"),
        ("/302/999", "could not tell", ""),
        ("/503", "broken", ""),
        ("/401", "needs a login", ""),
        ("/private", "needs a login", ""),
        ("/301/302/200", "moved", ""),
        ("/301/500", "broken", ""),
        ("/loop", "broken", "loop"),
        ("/endless", "broken", "more than 10"),
        ("/drip", "broken", "no answer within"),
        ("/busy/3600", "could not tell", "3,600 s"),
        ("/busy/86400", "could not tell", "86,400 s"),
        pytest.param("/busy/" + "9" * 5000, "could not tell", "over a year", id="endless wait"),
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


@pytest.mark.parametrize(("seconds", "state"), [(1, "working"), (2, "could not tell")])
def test_the_cap_on_retry_after(server, monkeypatch, seconds, state):
    monkeypatch.setattr(limits, "RETRY_AFTER_SECONDS", 1)
    visitor = Visitor(2, allow_private=True, allow_danger=False, block=None)
    assert visitor.check(f"{server.address}/busy/{seconds}").outcome.state == state


def answer(status, *headers):
    return b"\r\n".join([b"HTTP/1.1 %d X" % status, *headers, b"", b""])


def visited(server, script, timeout=2):
    server.scripts["script"] = script
    return Visitor(timeout, allow_private=True, allow_danger=False, block=None).check(server.address + "/script")


@pytest.mark.parametrize(
    "to_head",
    [
        b"nonsense\r\n",
        answer(429),
        answer(403),
        answer(503, b"Retry-After: 0"),
        answer(302),
        answer(302, b"Location: /404"),
        answer(302, b"Location: /script"),
        answer(302, b"Location: /login"),
    ],
)
def test_only_get_proves_a_link_broken(server, to_head):
    checked = visited(server, lambda asked: to_head if asked.command == "HEAD" else answer(200))
    assert (checked.outcome.state, checked.notes, server.seen[-1][:2]) == ("working", (), ("GET", "/script"))


def test_a_server_that_never_answers_head(server):
    checked = visited(server, lambda asked: asked.rfile.read() if asked.command == "HEAD" else answer(200), 0.5)
    assert checked.outcome.state == "working"


def test_cookies_last_for_one_chain_and_go_to_their_own_host(server):
    def script(asked):
        if asked.headers["Cookie"] == "seen=\xe9":
            return answer(200)
        return answer(301, b"Set-Cookie: seen=\xe9; Path=/", b"Set-Cookie: s=1; Secure", b"Location: /script")

    for _ in range(2):
        state, hops, replacement = visited(server, script).outcome
        assert (state, [hop.status for hop in hops], replacement) == ("working", [301, 200], None)
    visited(server, lambda _: answer(302, b"Set-Cookie: a=1", b"Location: /away"))
    assert [seen[2]["Cookie"] for seen in server.seen[-3:]] == [None, "a=1", None]


@pytest.mark.parametrize(
    ("headers", "path"),
    [
        ([b"Location: /200/caf\xe9"], "/200/caf%E9"),
        (["Location: /200/voilà?Å".encode()], "/200/voil%C3%A0?%C3%85"),
        ([b"Location: /200/a", b"location:/200/a "], "/200/a"),
        ([b"Location:", b"Location: /200/a,b"], "/200/a,b"),
        ([b"no colon here", b"Bad Name: 1", b"Location:", b" /200/folded"], "/200/folded"),
        ([*[b"X-%d: 1" % each for each in range(500)], b"X: " + b"a" * 100_000, b"Location: /200"], "/200"),
    ],
)
def test_headers_are_read_as_in_a_browser(server, headers, path):
    checked = visited(server, lambda _: answer(302, *headers))
    assert (checked.outcome.state, server.seen[-1][1]) == ("moved", path)


@pytest.mark.parametrize(
    ("headers", "note"),
    [([b"Location: /200/a", b"Location: /200/b"], "several URLs"), ([b"X: " + b"a" * 1000] * 270, "256 kB")],
)
def test_headers_that_a_browser_refuses(server, headers, note):
    checked = visited(server, lambda _: answer(302, *headers))
    assert (checked.outcome.state, note in checked.notes[0]) == ("broken", True)


def test_a_fault_costs_only_its_own_link(server, monkeypatch):
    monkeypatch.setattr(visits, "request", lambda *_: 1 / 0)
    checked = visited(server, None)
    assert (checked.has_failed, "ZeroDivisionError" in checked.notes[0]) == (True, True)


def test_what_is_excluded_is_never_requested_and_is_no_failure(server):
    links = [server.address + path for path in ("/404/Private/a", "/302/200/x.zip", "/200")]
    status, results = check("--exclude", "/private/", "--exclude", f"{server.server_port}/200/*.zip", *links)
    assert (status, [each["state"] for each in results]) == (0, ["skipped", "moved", "working"])
    assert sorted(seen[1] for seen in server.seen) == ["/200", "/302/200/x.zip"]


def test_markdown_is_checked_without_its_code_and_placeholders(server, tmp_path):
    text = """Run `curl @/404/inline` or [`this`](@/200/label), at @/404/<id>/a, @/404/{id}, @/404/{{ id }} or @/404/...

```sh
curl @/404/fenced @/200/both
```

    @/404/indented

[a](@/404/$TOKEN) [b](@/404?key=YOUR_KEY) @/404?key=<your_key> and @/200/both, @/200/end/<br>
"""
    (tmp_path / "a.md").write_text(text.replace("@", server.address))
    status, _, errors = urlcrack("check", "--allow-private", tmp_path)
    assert (status, sorted(seen[1] for seen in server.seen)) == (0, ["/200/both", "/200/end/", "/200/label"])
    assert "of its links skipped" in errors


def test_placeholders():
    blanks = [
        "example.com/a",
        "api.example.org",
        "a.test:1/",
        "your-domain.com",
        "a.org:PORT/",
        "a.org/u/:id",
        "a.org/%s",
    ]
    real = [
        "myexample.com",
        "example.com.au",
        "test.org",
        "a.org/w/Help:Contents",
        "a.org/?$top=1&a[b]=2",
        "a.org/v1...v2",
    ]
    assert [each for each in blanks + real if is_placeholder("https://" + each)] == blanks


def test_a_hint_to_connect_early_is_no_link_to_check(tmp_path):
    hints = (
        '<link rel="preconnect dns-prefetch" href="https://a.example"><link rel=DNS-Prefetch href=https://c.example>'
    )
    (tmp_path / "a.html").write_text(hints + '<link rel="stylesheet" href="https://b.example">')
    assert [link.url for link in checking._links_in(str(tmp_path / "a.html"), ScanInput(Job()))] == [
        "https://b.example"
    ]


def test_the_findings_of_the_address_where_redirects_end(server):
    end = f"http://bank.example:hunter2@0x7f000001:{server.server_port}/200"
    server.scripts["short"] = lambda _: answer(301, b"Location: " + end.encode())
    _, (result,) = check(server.address + "/short")
    assert result["findings"] == crack(end).to_dict()["findings"] != []
    drawn = urlcrack("check", "--allow-private", server.address + "/short")[1]
    assert ("danger where it ends" in drawn, "hunter2" in drawn) == (True, False)


SIGN_IN = "/realms/a/auth?client_id=a&response_type=code"


@pytest.mark.parametrize(
    ("status", "headers", "state"),
    [
        (403, {"CF-Mitigated": "challenge"}, "could not tell"),
        (202, {"x-amzn-waf-action": "challenge"}, "could not tell"),
        (403, {"Server": "AkamaiGHost"}, "could not tell"),
        (503, {"Retry-After": "0"}, "could not tell"),
        (404, {"Server": "cloudflare"}, "broken"),
        (403, {"Server": "nginx"}, "needs a login"),
        (302, {"Location": "/200/showcaptcha?back=a"}, "could not tell"),
        (302, {"Location": "/200" + SIGN_IN}, "needs a login"),
        (302, {"Location": "/200/idp?SAMLRequest=fZA"}, "needs a login"),
        (302, {"Location": "/200/adfs/ls/?wa=wsignin1.0&wtrealm=a"}, "needs a login"),
        (302, {"Location": "/200" + SIGN_IN + "&prompt=none"}, "moved"),
        (302, {"Location": "/200/orders?client_id=7"}, "moved"),
    ],
)
def test_a_live_check_and_a_har_file_agree(server, status, headers, state):
    checked = visited(server, lambda _: answer(status, *(": ".join(each).encode() for each in headers.items())))
    assert (checked.outcome.state, checked.has_failed) == (state, state == "broken")
    listed = [{"name": name, "value": value} for name, value in headers.items()]
    entries = [{"request": {"url": "https://a.example/"}, "response": {"status": status, "headers": listed}}]
    assert next(extract(json.dumps({"log": {"entries": entries}}), "har")).outcome.state == state


def test_a_host_that_asks_for_a_long_wait_is_left_alone(server):
    with running() as other:
        links = [server.address + path for path in ("/busy/3600", "/200/a", "/200/b")]
        status, results = check("--jobs", "1", *links, other.address + "/200")
    assert (status, len(server.seen)) == (0, 1)
    assert [each["state"] for each in results] == ["could not tell"] * 3 + ["working"]


PAGE = '<h1 id="a">A</h1><a name=é></a><p id=user-content-b><!-- <p id=c> -->'.encode()
HTML = b"Content-Type: text/html"


@pytest.mark.parametrize(
    "response",
    [
        answer(200, HTML) + PAGE,
        answer(200, HTML, b"Content-Length: %d" % len(PAGE)) + PAGE,
        answer(200, HTML, b"Transfer-Encoding: chunked")
        + b"6;x\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (PAGE[:6], len(PAGE) - 6, PAGE[6:]),
    ],
)
def test_anchors_on_the_web_are_checked_on_request(server, response):
    server.scripts["page"] = lambda _: response
    links = [f"{server.address}/page#{name}" for name in ("c", "a", "é", "b", "/route")]
    assert (check(links[0])[0], len(server.seen)) == (0, 1)
    status, results = check("--anchors", *links)
    assert (status, [each["state"] for each in results]) == (1, ["broken"] + ["working"] * 4)
    assert [seen[0] for seen in server.seen].count("GET") == 1


@pytest.mark.parametrize(
    ("response", "state"),
    [
        (answer(200, b"Content-Type: application/pdf") + b"%PDF", "working"),
        (answer(200, HTML) + b"<div id=app></div><script src=a.js></script>", "could not tell"),
        (answer(200, HTML, b"Content-Length: 99") + b"<p>", "could not tell"),
        (answer(200, HTML, b"Transfer-Encoding: chunked") + b"3\r\n<p>\r\n", "could not tell"),
        (answer(200, HTML) + b"<p>" * 100, "could not tell"),
    ],
)
def test_an_anchor_is_not_called_missing_unless_the_page_was_read(server, monkeypatch, response, state):
    monkeypatch.setattr(limits, "CHECKED_PAGE_SIZE", 200)
    server.scripts["page"] = lambda _: response
    assert check("--anchors", server.address + "/page#a")[1][0]["state"] == state


def test_a_link_in_many_files_is_requested_once_and_offline_never(server, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.md").write_text(f"\n[a]({server.address}/200)")
    assert (check("--offline", tmp_path), server.seen) == ((0, []), [])
    assert [each["where"][-13:] for each in check(tmp_path)[1]] == ["a.md › line 2", "b.md › line 2"]
    assert len(server.seen) == 1
