"""The guards. Links here are only parsed; the one connection goes to a server that the test starts on loopback."""

import re
import socket
import ssl
from ipaddress import ip_address

import pytest
import trustme
import urllib3

import urlcrack
from helpers.samples import ROOT
from helpers.servers import running
from urlcrack import URL, HostList, URLError, is_public_address, redirect_target, request_target

BASE = "https://app.example/account/login?next=x"

OPEN_REDIRECTS = {
    "not-allowed": """
        //evil.example https://evil.example/ HTTPS://EVIL.EXAMPLE //app.example.evil.example/ //evilapp.example
        https://sub.app.example/ http://app.example/ https://app.example:8443/ https://app.example./ //evil。example
        https://evil.example/app.example https://evil.example?app.example https://evil.example#@app.example
        https://app.example%2eevil.example //0x7f.1 //3627734734 //[::ffff:216.58.214.206] //%65vil.example
        https://аpp.example/
    """,
    "backslash": r"""
        /\evil.example \\evil.example \/evil.example /\/evil.example https:\\evil.example /./\evil.example \evil.example
        https://app.example\@evil.example https://evil.example\.app.example https://app.example\.evil.example
    """,
    "parser-disagreement": """
        ///evil.example ////evil.example https:evil.example https:/evil.example https:///evil.example http:evil.example
        https:///app.example // 0://evil.example ://evil.example java%0ascript:alert(1) https://ａpp.example/
        https://%61pp.example/ https://app。example/
    """,
    "credentials": """
        https://app.example@evil.example //app.example@evil.example https://evil.example@app.example/
        https://app.example:443@evil.example https://@app.example/ //app.example%2f@evil.example
    """,
    "scheme-not-allowed": """
        javascript:alert(1) JaVaScRiPt://app.example/%0aalert(1) data:text/html,x blob:https://app.example/1
        ftp://app.example/ hxxps://app.example/ evil.example:80 wss://app.example/ view-source:https://app.example/
    """,
    "path-like-host": """
        /.//evil.example /a/..//evil.example /%2e//evil.example https://app.example//evil.example ..//evil.example
        /%2fevil.example /%5Cevil.example /%09/evil.example /%252Fevil.example /%25255cevil.example /／evil.example
    """,
}
FORGED_REQUESTS = {
    "not-public": """
        http://127.0.0.1/ http://127.1 http://0 http://0.0.0.0:80 http://2130706433 http://0x7f000001 http://0177.0.0.1
        http://0x7f.0.1. http://%31%32%37.0.0.1 http://①②⑦.⓪.⓪.① http://127。0。0。1 http://10.1.2.3 http://172.31.0.1
        http://192.168.257 http://169.254.169.254/latest http://0251.0376.43518 http://100.100.100.200 http://192.0.0.192
        http://168.63.129.16 http://198.18.0.1 http://224.0.0.1 http://255.255.255.255 http://240.0.0.1
        http://[::] http://[::1] http://[0:0:0:0:0:0:0:1] http://[::ffff:127.0.0.1] http://[::ffff:a9fe:a9fe]
        http://[::127.0.0.1] http://[::ffff:0:10.0.0.1] http://[64:ff9b::10.0.0.1] http://[64:ff9b:1::808:808]
        http://[2002:7f00:1::] http://[2001:0:4136:e378:8000:63bf:80ff:fffe] http://[fd00:ec2::254] http://[fe80::1]
        http://localhost http://LOCALHOST.:8080 http://a.b.localhost http://ⓛocalhost http://local%68ost http://localhost..
        http://localhost.localdomain http://ip6-localhost http://metadata http://metadata. http://com http://ai./
        http://metadata.google.internal./ http://printer.local http://nas.home.arpa http://kubernetes.default.svc
        http://redis.default http://vault.service.consul http://shop.test http://a.onion http://fritz.box
        http://127.0.0.1.nip.io http://app-10-0-0-1.sslip.io http://7f000001.nip.io http://--1.sslip.io
        http://8.8.8.8.a9fea9fe.nip.io http://169.254.169.254.any.example.com http://1.192.168.0.1.example.com
        http://0177.0.0.1.nip.io http://7f000001.08080808.rbndr.us http://localtest.me http://a.lvh.me.
        http://localhost.example.com http://a..example.com https://www.google.com/url?q=http://169.254.169.254/
        https://www.google.com/url?q=https://example.com/&q=http://10.0.0.1/
    """,
    "scheme-not-allowed": """
        file:///etc/passwd gopher://example.com:6379/_x dict://example.com ftp://example.com jar:http://example.com/!/
        ws://example.com hxxps://example.com localhost:8080
    """,
    "scheme-missing": "example.com //example.com /x 127.0.0.1:80 example[.]com",
    "credentials": "http://example.com@127.0.0.1 https://u:p@example.com http://@example.com http://a@127.0.0.1:80@example.com",
    "backslash": r"http://example.com\@127.0.0.1 http://127.0.0.1\.example.com http:\\example.com",
    "parser-disagreement": """
        http:example.com http:/example.com http:///example.com http://010.8.8.8 http://134744072 http://%65xample.com
        http://localhost;.example.com http://localhost'.example.com http://a_b.example.com http://example.com:0
    """,
}


def cases(table):
    return [(text, code) for code, texts in table.items() for text in texts.split()]


def refusal(guard, *arguments, **keywords):
    try:
        guard(*arguments, **keywords)
    except URLError as error:
        return error.code
    return None


def test_known_open_redirects_are_refused():
    assert [(text, refusal(redirect_target, text, BASE)) for text, _ in cases(OPEN_REDIRECTS)] == cases(OPEN_REDIRECTS)


def test_known_forged_requests_are_refused():
    assert [(text, refusal(request_target, text)) for text, _ in cases(FORGED_REQUESTS)] == cases(FORGED_REQUESTS)


@pytest.mark.parametrize("character", "\t\n\r\0\x0b\x1f\x7f\x85\u2028\ud800", ids=ascii)
def test_control_characters_are_refused_anywhere(character):
    for text in (
        f"{character}https://app.example/",
        f"https://app{character}.example/",
        f"https://app.example/?{character}a",
    ):
        assert refusal(request_target, text) == refusal(redirect_target, text, BASE) == "control-character"


@pytest.mark.parametrize("text", [" //evil.example", "/a ", "\xa0/a", "\ufeff//evil.example"])
def test_outer_spaces_are_not_trimmed(text):
    assert refusal(redirect_target, text, BASE) == "control-character"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "/",
            "/search?q=https://github.com/",
            "/a//b",
            "settings",
            "../x",
            "?tab=2",
            "#top",
            "/@me",
            "/wiki/Help:Index",
        ),
        *(
            "/search?q=a b|c\\d",
            "/café",
            "/a%2Fb",
            "/100%",
            "/?to=a@b.example",
            "/login?next=//evil.example",
            "/?a[]=1",
        ),
        *(
            "https://app.example",
            "HTTPS://App.Example:443/x",
            "//app.example/x",
            "/#//x",
            "www.evil.example",
            "/?t=a%0Ab",
        ),
    ],
)
def test_honest_redirects_pass_unchanged(text):
    url = redirect_target(text, BASE)
    assert (type(url), url, url.origin) == (URL, URL(text, BASE), "https://app.example")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "https://hooks.slack.com/services/T0/B0/x",
            "HTTP://Example.COM:8080",
            "https://example.com./",
            "http://8.8.8.8",
        ),
        *(
            "https://[2606:4700::1111]/",
            "https://bücher.example/ä?q=a b",
            "https://пример.рф",
            "https://a.example/@me?a@b",
        ),
        *(
            "https://example.com/?u=http://localhost/",
            "https://ec2-3-10-0-1.compute-1.amazonaws.com",
            "https://localhost.run",
        ),
        *(
            "https://10.2.3.34.bc.googleusercontent.com",
            "https://8.8.8.8.nip.io",
            "https://internal.example.com",
            "https://bit.ly/a",
        ),
        "https://fonts.googleapis.com/css?family=A|B",
    ],
)
def test_honest_requests_pass_unchanged(text):
    url = request_target(text)
    assert (type(url), url) == (URL, URL(text))
    assert request_target(url) == url


def test_the_base_may_be_any_site_and_keeps_its_password():
    assert redirect_target("/x", "http://u:p@my_app:8000/").href == "http://my_app:8000/x"
    assert redirect_target("http://my_app:8000/x", URL("http://my_app:8000/")).href == "http://my_app:8000/x"


@pytest.mark.parametrize("allow", [HostList("pay.example\nhttps://docs.example/public\ngoogle.com"), "pay.example\nhttps://docs.example/public\ngoogle.com", ["pay.example", URL("https://docs.example/public"), "google.com"]])  # fmt: skip
def test_an_allow_list_adds_places_to_redirect_to(allow):
    passing = ["/x", "https://pay.example/x", "//eu.pay.example", "https://docs.example/public/a", "https://www.google.com/url?q=https://app.example/"]  # fmt: skip
    assert {refusal(redirect_target, text, BASE, allow) for text in passing} == {None}
    refused = """
        https://pay.example.evil.example https://evilpay.example https://docs.example/ https://docs.example/public/../a
        https://docs.example/public/..%2fa https://docs.example/publicity http://docs.example/public ftp://pay.example
        https://evil.example;.pay.example https://u@pay.example https://www.google.com/url?q=https://evil.example/
        https://www.google.com/url?q=https://pay.example/&q=https://evil.example/ https://www.google.com/url?sa=t
    """
    assert [text for text in refused.split() if not refusal(redirect_target, text, BASE, allow)] == []


def test_with_an_allow_list_only_its_hosts_may_be_requested():
    allow = ["partner.example", "10.1.0.0/16", "ci.internal:8080"]
    for text in ("https://a.partner.example/", "http://10.1.2.3/", "http://ci.internal:8080/"):
        assert request_target(text, allow) == URL(text)
    texts = ("https://example.com/", "http://10.2.0.1/", "http://ci.internal/", "http://0xa.1.2.3/")
    codes = ["not-allowed", "not-public", "not-public", "parser-disagreement"]
    assert [refusal(request_target, text, allow) for text in texts] == codes
    for empty in ([], ""):
        assert refusal(request_target, "https://example.com/", empty) == "not-allowed"


def test_only_a_private_entry_opens_a_private_host():
    wide = ["example.com", "*.org", "0.0.0.0/0", "::/0"]
    hosts = ["localhost.example.com", "10-0-0-1.example.org", "169.254.169.254", "127.0.0.1", "[::1]", "[fd00::1]"]
    assert {refusal(request_target, f"http://{host}/", wide) for host in hosts} == {"not-public"}
    named = [*wide, *hosts[:2], "169.254.0.0/16", "127.0.0.1", "::1", "fc00::/7", "*.internal", "localhost:8000"]
    passing = [*hosts, "8.8.8.8", "a.example.com", "db.internal", "localhost:8000"]
    assert [host for host in passing if refusal(request_target, f"http://{host}/", named)] == []


def test_a_missing_value_is_refused_and_a_fault_of_the_program_is_not_taken_for_one():
    assert {
        refusal(redirect_target, None, BASE),
        refusal(redirect_target, "", BASE),
        refusal(request_target, None),
    } == {"empty"}
    for call in (
        lambda: redirect_target("/x", "app.example"),
        lambda: request_target("https://a.example", ["a.example", "b!c"]),
    ):
        with pytest.raises(ValueError, match=r"base must be|allow list cannot") as raised:
            call()
        assert not isinstance(raised.value, URLError)
    with pytest.raises(TypeError, match="bytes"):
        request_target(b"https://example.com/")


def test_the_reason_names_the_host_and_never_the_password():
    with pytest.raises(URLError, match=r"127\.0\.0\.1, which is not a public address \(loopback\)") as raised:
        request_target("http://0x7f.1/x")
    assert raised.value.span == (7, 13)
    with pytest.raises(URLError) as raised:
        request_target("https://me:hunter2@example.com/")
    assert "hunter2" not in raised.value.message


def test_the_address_test():
    assert [is_public_address(each) for each in ("8.8.8.8", ip_address("2606:4700::1"), "64:ff9b::8.8.8.8")] == [
        True
    ] * 3
    assert not any(
        map(is_public_address, ("127.0.0.1", "fe80::1%eth0", "::ffff:10.0.0.1", "2002:a00:1::", "100.64.0.1"))
    )
    assert {refusal(is_public_address, text) for text in ("example.com", "010.0.0.1", "")} == {"invalid-address"}
    with pytest.raises(TypeError):
        is_public_address(134744072)


def test_the_guide_connects_to_the_address_that_it_judged(monkeypatch, tmp_path):
    guide = (ROOT / "docs/guide/guards.md").read_text(encoding="utf-8")
    recipe = {}
    exec(next(code for code in re.findall("```python\n(.*?)```", guide, re.DOTALL) if "def fetch" in code), recipe)
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("hooks.example").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    asked = []

    def resolver(host, port, *_, **__):
        """Every name leads to the test's own server."""
        asked.append(host)
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", server.server_port))]

    with running(context) as server:
        monkeypatch.setattr(socket, "getaddrinfo", resolver)
        with pytest.raises(URLError, match="not public"):
            recipe["fetch"]("https://hooks.example/200")
        assert server.seen == []
        asked.clear()
        monkeypatch.setattr(urlcrack, "is_public_address", lambda address: address == "127.0.0.1")
        assert recipe["fetch"]("https://hooks.example/302/200?a=1").status == 302
        assert asked == ["hooks.example", "127.0.0.1"]
        assert [(path, headers["Host"]) for _, path, headers, _ in server.seen] == [("/302/200?a=1", "hooks.example")]
        with pytest.raises(urllib3.exceptions.SSLError):
            recipe["fetch"]("https://other.example/200")
