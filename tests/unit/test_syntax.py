import pickle

import pytest

from urlcrack import URL, URLError, crack, is_valid, resolve, split, why_invalid
from urlcrack.syntax.validation_errors import CAUSES

CASES = {
    "domain-to-ASCII": "https://a%23b.example",
    "domain-percent-encoded": "https://%61.example",
    "host-invalid-code-point": "foo://a^b",
    "IPv4-empty-part": "http://10.0.0.1./",
    "IPv4-too-few-parts": "http://10.1/",
    "IPv4-too-many-parts": "http://1.1.1.1.1/",
    "IPv4-non-numeric-part": "http://a.1/",
    "IPv4-non-decimal-part": "http://0x1.0.0.1/",
    "IPv4-out-of-range-part": "http://1.300.1.1/",
    "IPv6-unclosed": "http://[::2",
    "IPv6-invalid-compression": "http://[:2]",
    "IPv6-too-many-pieces": "http://[1:1:1:1:1:1:1:1:1]",
    "IPv6-multiple-compression": "http://[::2::]",
    "IPv6-invalid-code-point": "http://[::g]",
    "IPv6-too-few-pieces": "http://[1:2]",
    "IPv6-piece-leading-zero": "http://[::02]",
    "IPv4-in-IPv6-too-many-pieces": "http://[2:2:2:2:2:2:2:1.1.1.1]",
    "IPv4-in-IPv6-invalid-code-point": "http://[::1.01.1.1]",
    "IPv4-in-IPv6-out-of-range-part": "http://[::1.1.1.256]",
    "IPv4-in-IPv6-too-few-parts": "http://[::1.1]",
    "invalid-URL-unit": "http://a.example/a b",
    "special-scheme-missing-following-solidus": "http:a.example",
    "missing-scheme-non-relative-URL": "/x",
    "invalid-reverse-solidus": "http://a.example\\x",
    "invalid-credentials": "http://u@a.example",
    "host-missing": "http://u@/",
    "port-out-of-range": "http://a:65536",
    "port-invalid": "http://a:b",
    "file-invalid-Windows-drive-letter": "c|/x",
    "file-invalid-Windows-drive-letter-host": "file://d:/x",
}


@pytest.mark.parametrize("code", CAUSES)
def test_each_validation_error_has_a_case(code):
    report = crack(CASES[code], "file:///d:/" if code.endswith("letter") else None).to_dict()
    assert code in [each["code"] for each in report["errors"] + report["violations"]]


def test_an_error_names_its_place_and_can_be_pickled():
    with pytest.raises(URLError) as caught:
        URL(" https://a.example:8x/")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.span) == ("port-invalid", (19, 21))


def test_results_are_immutable_and_keep_passwords_out_of_repr():
    text = "https://u:hunter2@a.example/"
    for result, name in ((URL(text), "host"), (split(text), "host"), (crack(text), "findings")):
        assert "hunter2" not in repr(result)
        assert pickle.loads(pickle.dumps(result)) == result
        with pytest.raises(AttributeError):
            setattr(result, name, "x")


def test_grammar_faults_say_where_and_why():
    assert why_invalid("http://a/b c") == ("invalid-character", "The path may not hold a space.", (10, 11))
    assert why_invalid("http://a/%4").span == (9, 10)
    assert is_valid("x://[v7.a:b]/")
    assert is_valid("http://é/", "iri")


def test_ignored_characters_cannot_hide_a_host_by_length():
    assert URL(f"https://e{chr(0xAD) * 5000}vil.example/").host == "evil.example"


# RFC 3986 §5.4, against the base ://a/b/c/d;p?q. A result that starts with / stands after ://a.
EXAMPLES = dict(
    pair.split(">")
    for pair in """g>/b/c/g ./g>/b/c/g g/>/b/c/g/ /g>/g ?y>/b/c/d;p?y g?y>/b/c/g?y #s>/b/c/d;p?q#s g#s>/b/c/g#s
    g?y#s>/b/c/g?y#s ;x>/b/c/;x g;x>/b/c/g;x g;x?y#s>/b/c/g;x?y#s >/b/c/d;p?q .>/b/c/ ./>/b/c/ ..>/b/ ../>/b/ ../g>/b/g
    ../..>/ ../../>/ ../../g>/g ../../../g>/g ../../../../g>/g /./g>/g /../g>/g g.>/b/c/g. .g>/b/c/.g g..>/b/c/g..
    ..g>/b/c/..g ./../g>/b/g ./g/.>/b/c/g/ g/./h>/b/c/g/h g/../h>/b/c/h g;x=1/./y>/b/c/g;x=1/y g;x=1/../y>/b/c/y
    g?y/./x>/b/c/g?y/./x g?y/../x>/b/c/g?y/../x g#s/./x>/b/c/g#s/./x g#s/../x>/b/c/g#s/../x""".split()  # noqa: SIM905
)


@pytest.mark.parametrize("scheme", ["http", "foo"])
def test_the_examples_of_rfc_3986(scheme):
    base = f"{scheme}://a/b/c/d;p?q"
    assert {reference: resolve(base, reference) for reference in EXAMPLES} == {
        key: f"{scheme}://a{path}" for key, path in EXAMPLES.items()
    }
    assert resolve(base, "g:h") == "g:h"
    differing = {"http": ["http://g/", "http://a/b/c/g"], "foo": ["foo://g", "foo:g"]}
    assert [resolve(base, "//g"), resolve(base, f"{scheme}:g")] == differing[scheme]


def test_resolving_never_makes_a_host_of_a_path():
    assert split(resolve("foo:/a", "..//evil.example")).host is None


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (
            "http://a.b.example.co.uk./",
            {"subdomain": "a.b", "registrable": "example.co.uk", "suffix": "co.uk", "tld_exists": True},
        ),
        (
            "http://пример.рф/",
            {"ascii": "xn--e1afmkfd.xn--p1ai", "registrable": "xn--e1afmkfd.xn--p1ai", "tld_exists": True},
        ),
        ("http://a..evil.com/", {"registrable": "evil.com"}),
        ("http://0300.0xA8.257/", {"kind": "ipv4", "address": "192.168.1.1", "scope": "private"}),
        ("http://[64:ff9b::a9fe:a9fe]/", {"embedded_ipv4": "169.254.169.254", "scope": "link-local"}),
        ("http://[fe80::1%eth0]/", {"zone": "eth0", "scope": "link-local"}),
        ("http://[2606:4700::1]/", {"kind": "ipv6", "scope": "public"}),
        ("redis://DB.Example.com", {"kind": "domain", "registrable": "example.com"}),
        ("x://[v1.a]/", {"kind": "ipvfuture"}),
    ],
)
def test_hosts(text, facts):
    host = crack(text).to_dict()["host"]
    assert {name: host[name] for name in facts} == facts
