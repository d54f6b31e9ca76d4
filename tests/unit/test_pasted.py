"""What people really paste."""

import pytest

from helpers.samples import TRICKY
from urlcrack import crack, defang, refang


@pytest.mark.parametrize(
    ("text", "host", "repairs"),
    [
        (' <"https://a.example/">\n', "a.example", ["trimmed", "unquoted"]),
        ("example.com/x", "example.com", ["assumed-scheme"]),
        ("192.168.0.1:8080", "192.168.0.1", ["assumed-scheme"]),
        ("//a.example/x", "a.example", ["assumed-scheme"]),
        ("git@github.com:owner/repo.git", "github.com", ["assumed-scheme"]),
        ("jdbc:postgresql://db.example:5432/x?user=a", "db.example", []),
        ("jdbc:sqlserver://db.example:1433;user=a@b;password=c", "db.example", []),
        ("jdbc:oracle:thin:scott/tiger@db.example:1521:orcl", "db.example", []),
        ("https://a.exam\r\n>  ple/x", "a.example", ["joined-lines"]),
        ("hxxp://a(.)b[dot]example", "a.b.example", ["refanged"]),
        ("https://a(.)example/", "a.example", ["refanged"]),
        ("https://good.example(.)x@evil.example/", "evil.example", []),
        ("\\\\nas.example@SSL\\x", "nas.example", ["windows-path"]),
        ("hxxps[:]//evil[.]com\\.good[.]com/", "evil.com", ["refanged"]),
        ("http://a\\.example/", "a", []),
        ("hxxp://a\\.example/", "a.example", ["refanged"]),
        ("Link: <https://a.example/x>.", "a.example", ["unlabelled", "unquoted"]),
        ("Click here<https://a.example/x>", "a.example", ["unlabelled", "unquoted"]),
        ("javascript: https://a.example/x", None, []),
        ("https://a.example/x\r\nhttps://b.example/y", "a.example", ["first-link"]),
        ("https://www.google.com/url?q=\nhttps://b.example/y", "b.example", ["joined-lines"]),
        ("https://evil.com(at)good.com/", "evil.com(at)good.com", []),
        ("images/a.png", None, []),
        ("index.html", None, []),
        ("xmpp:pat@example.com", None, []),
        ('"https://a.example/x', "a.example", ["unquoted"]),
        ("%2e:80", None, []),
        ("tel:12345", None, []),
    ],
)
def test_forms(text, host, repairs):
    report = crack(text)
    assert (report.destination.host, [repair.code for repair in report.repairs]) == (host, repairs)


@pytest.mark.parametrize(
    ("text", "read", "offered"),
    [
        ("https://a.example/?a=3D1&b=3Dc=\nd", "https://a.example/?a=1&b=cd", []),
        ("https://a.example/?a=3D1", "https://a.example/?a=3D1", ["https://a.example/?a=1"]),
        ("https://a.example/?key=\nvalue", "https://a.example/?key=value", ["https://a.example/?keyvalue"]),
        ("https://a.example/#b%2Fc=\nd", "https://a.example/#b%2Fcd", ["https://a.example/#b%2Fc=d"]),
        ("https://a.exa=\nmple/", "https://a.example/", ["https://a.exa=mple/"]),
        ("https://a.example/a[.]b", "https://a.example/a[.]b", ["https://a.example/a.b"]),
        ("https://a.example/?a&amp;region=1", "https://a.example/?a&amp;region=1", ["https://a.example/?a&region=1"]),
        ("postgres://u:12/3@db.example/x", "postgres://u:12/3@db.example/x", ["postgres://u:12%2F3@db.example/x"]),
        ("hxxp://a[.]example/Foo_(dot)?f[at]=1", "http://a.example/Foo_(dot)?f[at]=1", []),
        ("hxxp://a[dot]example/x[dot]php", "http://a.example/x.php", []),
        ("http://dev:3000/@vite/client", "http://dev:3000/@vite/client", []),
        ("a=1&b=2", "a=1&b=2", ["?a=1&b=2"]),
        ("redis://cache:6379/0?name=a@b", "redis://cache:6379/0?name=a@b", []),
    ],
)
def test_what_could_alter_a_valid_url_is_only_offered(text, read, offered):
    report = crack(text)
    assert (report.text, [offer.text for offer in report.offers]) == (read, offered)


@pytest.mark.parametrize(
    ("text", "details"),
    [
        (
            "mailto:a@b.example?cc=c@d.example&to=e@f.example&subject=Hi",
            {"to": ["a@b.example", "e@f.example"], "cc": ["c@d.example"], "subject": "Hi"},
        ),
        ("urn:ISBN:0-1%20a", {"namespace": "isbn", "name": "0-1 a"}),
        ("tel:+1-555-0100;ext=7", {"digits": "+15550100", "extension": "7", "international": True}),
        (
            "magnet:?xt=urn:btih:ab&dn=a+b&tr=udp%3A%2F%2Ft.example",
            {"topics": ["urn:btih:ab"], "name": "a b", "trackers": ["udp://t.example"]},
        ),
        ("blob:https://a.example/1-2", {"origin": "https://a.example", "id": "1-2"}),
        ("file:///C:/a%20b", {"local_path": "C:\\a b"}),
        ("data:;base64,@", {"problem": "The content is marked as base64 but is not."}),
        (TRICKY["data"], {"text": '<script>location="https://evil.example/"</script>'}),
    ],
)
def test_schemes_show_their_own_fields(text, details):
    found = crack(text).to_dict()["details"]
    assert {name: found[name] for name in details} == details


def test_paths_and_what_is_sent():
    report = crack("https://a.example/x/%2e%2e/r%C3%A9.tar.GZ?q#f").to_dict()
    assert report["path"] == {
        "segments": ["x", "..", "ré.tar.GZ"],
        "dot_segments": [1],
        "resolved": "/r%C3%A9.tar.GZ",
        "file_name": "ré.tar.GZ",
        "extension": "gz",
    }
    assert (report["sent"], report["scheme"]["default_port"]) == (["host", "path", "query"], 443)


@pytest.mark.parametrize(
    ("live", "dead"),
    [
        ("http://mywebserver/a", "hxxp[:]//mywebserver/a"),
        ("https://a.example/?u=https://b.example", "hxxps[:]//a[.]example/?u=hxxps[:]//b[.]example"),
        ("a.。b", "a[.][。]b"),
        ("javascript:alert(1)", "javascript[:]alert(1)"),
        ("//intranet/x", "[/]/intranet/x"),
        ("www.a。example", "www[.]a[。]example"),
    ],
)
def test_defanging(live, dead):
    assert (defang(live), refang(dead)) == (dead, live)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("evil[.]com\nbad[.]com", "evil.com"),
        ("192.0.2.1\n192.0.2.2", "192.0.2.1"),
        ("https://a.example/docs/\nindex.html", "https://a.example/docs/index.html"),
        ("https://www.exa\nmple.com/x", "https://www.example.com/x"),
        ("https://a.example/?u=https://www.goo\ngle.com/x", "https://a.example/?u=https://www.google.com/x"),
    ],
)
def test_names_on_lines_of_their_own_are_not_fused(text, read):
    assert crack(text).text == read
