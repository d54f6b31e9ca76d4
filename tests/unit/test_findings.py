import pytest

from helpers.samples import TRICKY
from helpers.wrapping import MAKERS
from urlcrack import crack
from urlcrack.analysis.parsers.readings import readings_of

# For each tricky link: its destination's host, and all that is found, as code:severity.
DISGUISED = "ip-disguised:danger parser-disagreement:warning ip-internal:warning"
EXPECTED = {
    "decimal-behind-decoy": ("10.0.0.1", "userinfo-decoy:danger " + DISGUISED),
    "backslash": ("evil.example", "parser-disagreement:danger"),
    "hex": ("10.0.0.1", DISGUISED),
    "octal": ("10.0.0.1", DISGUISED),
    "short": ("127.0.0.1", DISGUISED),
    "mapped": ("[::ffff:a00:1]", "ip-disguised:warning ip-internal:warning"),
    "noslash": ("evil.example", "parser-disagreement:warning"),
    "fakeslash": ("evil.example", "userinfo-decoy:danger"),
    "pcthost": ("evil.example", "parser-disagreement:warning"),
    "ideodot": ("trusted.example.evil.example", "parser-disagreement:warning domain-decoy:warning"),
    "homograph": ("xn--pypal-4ve.com", "lookalike-host:danger"),
    "bracket": ("evil.example", "userinfo-decoy:danger"),
    "badport": (None, ""),
    "mimecast": ("evil.example", "unknown-destination:note"),
    "html-escaped": ("evil.example", "reveals-recipient:note"),
    "quoted-printable": ("evil.example", ""),
    "defang": ("evil.example", ""),
    "victim": ("evil.example", "reveals-recipient:warning"),
    "saml": ("idp.example", "sign-in-handoff:note redirect-parameter:note"),
    "oauth": (
        "idp.example",
        "sign-in-handoff:note redirect-parameter:note oauth-request:note duplicate-parameter:note",
    ),
    "implicit": ("app.example", "secret-in-url:warning expired:warning redirect-parameter:note"),
    "s3": ("b.s3.amazonaws.com", "expired:warning signature-fault:warning secret-in-url:note shared-host:note"),
    "latin": ("example.com", ""),
    "data": (None, "script-scheme:danger"),
    "js": (None, "script-scheme:danger hidden-characters:warning"),
    "psl": ("victim.pages.dev", "shared-host:note"),
    "decoy": ("evil.example", "redirect-parameter:note"),
    "spoof": ("www.google.com.evil.example", "brand-in-host:warning domain-decoy:warning redirect-parameter:note"),
}


def found(text, **context):
    return " ".join(f"{finding.code}:{finding.severity}" for finding in crack(text, **context).findings)


@pytest.mark.parametrize("name", TRICKY)
def test_tricky_links(name):
    assert (crack(TRICKY[name]).destination.host, found(TRICKY[name])) == EXPECTED[name]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://u:p@a.example/", "credentials:warning"),
        ("https://a.example/?api_key=abc", "secret-in-url:warning"),
        ("http://a.example/?api_key=abc", "secret-in-url:danger"),
        ("https://аррӏе.com/", "lookalike-host:danger"),
        ("https://сосо.com/", "lookalike-host:danger"),
        ("https://rnicrosoft.com/", "lookalike-host:warning"),
        ("https://accounts.bank.com.evil.example/", "domain-decoy:warning"),
        ("https://paypal.de.evil.example/", "brand-in-host:warning domain-decoy:warning"),
        ("https://bank.com-login.example/", "domain-decoy:warning"),
        ("http://mywebserver/tech-review.org/", "domain-decoy:warning"),
        ("http://tech-review.org6w3c/", "unknown-tld:warning"),
        (" VBscript:x", "script-scheme:danger"),
        ("data: IMAGE/svg+xml ,<svg/>", "script-scheme:danger"),
        ("https://a.example/a%F0%9D%85%B3b", "hidden-characters:warning"),
        ("https://a.example/%E2%80%AEfdp.exe", "hidden-characters:danger risky-download:warning"),
        ("https://a.example/?q=a%2520b", "double-encoding:note"),
        ("https://a.example/a/../b", "dot-segments:note"),
        ("https://a.example/a/%2E%2e/b", "dot-segments:warning"),
        ("https://a.example/a/..%2fb", "dot-segments:warning"),
        ("https://a.example/?next=http:evil.example", "redirect-parameter:warning"),
        ("https://a.example/?next=%09//evil.example", "redirect-parameter:warning"),
        ("https://a.example/?next=%20java%09script:alert(1)", "redirect-parameter:warning"),
        ("https://a.example/share?url=https://b.example/", "redirect-parameter:note"),
        ("https://pat@dev.azure.com/org/x", "credentials:note"),
        (MAKERS["Barracuda"]("https://b.example/") + "#pat@corp.example", "reveals-recipient:warning"),
        (MAKERS["Barracuda"]("https://b .example/"), "invalid-target:warning"),
        ("https://a.example/?next=//evil.example", "redirect-parameter:warning"),
        (MAKERS["Barracuda"]("javascript:alert(1)"), "script-scheme:danger"),
    ],
)
def test_each_kind(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *(
            "http://a.example/?show_password=true&token=ETH&state=CA&code=90210",
            "https://a.doubleclick.net/tag/a.js",
            "s3://2024/x",
            "sip:pat@example.com",
            "android-app://com.example.gm0/",
        ),
        *(
            "https://münchen.de/",
            "https://пример.рф/",
            "https://сосо.ru/",
            "https://日本語ドメインabc.jp/",
            "https://kadıköy.com/",
            "https://ελλάδα.gr/",
        ),
        *(
            "HTTPS://EXAMPLE.COM:443/A",
            "https://shop.example.com.au/",
            "ssh://git@github.com/a",
            "data:image/png;base64,AAAA",
            "https://a.example/a|b?c={d}",
        ),
        *(
            "https://fa.example/%D9%85%DB%8C%E2%80%8C%D8%B1%D9%88%D9%85?text=a%0Ab",
            "mailto:a@b.example?cc=c@d.example",
            "https://a.example/?pageToken=abc&key=blue",
        ),
    ],
)
def test_honest_links_stay_quiet(text):
    assert found(text) == ""


def test_a_look_alike_names_the_character_and_its_model():
    (finding,) = crack(TRICKY["homograph"]).findings
    assert "U+0430 CYRILLIC SMALL LETTER A" in finding.message
    assert "paypal.com" in finding.message


def test_readings_come_from_the_real_parsers_and_mark_the_cause():
    report = crack(TRICKY["backslash"])
    readings = [reading for reading in report.to_dict()["readings"] if not reading["modelled"]]
    hosts = {reading["parser"]: reading["host"] for reading in readings}
    assert hosts == {
        "URL Standard": "evil.example",
        "RFC 3986": "trusted.example",
        "urllib.parse": "trusted.example",
        "urllib3": "evil.example",
    }
    assert [report.text[start:end] for start, end in report.findings[0].spans] == ["\\"]
    other_browser = {"hostname": "other.example", "port": "", "username": "", "pathname": "/"}
    assert readings_of(crack("https://a.example/").link, other_browser)[1].differs == ("host",)


@pytest.mark.parametrize(
    ("text", "url", "expected"),
    [
        ("https://bank.example/login", "https://evil.example/", "text-mismatch:danger"),
        ("www.bank.example", MAKERS["Google redirect"]("https://evil.example/"), "text-mismatch:danger"),
        ("bank\u200b.example", "https://evil.example/", "text-mismatch:danger"),
        ("bank.example", "https://bit.ly/x", "text-mismatch:warning unknown-destination:note"),
        ("bank.example", MAKERS["Barracuda"]("https://login.bank.example/"), ""),
        (MAKERS["Barracuda"]("https://a.example/"), MAKERS["Barracuda"]("https://a.example/"), ""),
        ("evil.example https://bank.example", "https://evil.example/", "text-mismatch:danger"),
        ("bank。example", "https://evil.example/", "text-mismatch:danger"),
        ("setup.pl", "https://a.example/code/setup.pl", ""),
        ("notes.md", "https://a.example/", ""),
        ("Write to pat@corp.example", "https://a.example/", ""),
    ],
)
def test_text_mismatch(text, url, expected):
    assert found(url, link_text=text) == expected
