"""The report decides, so no shortcut and no view can come to another answer."""

import json

import ada_url
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from helpers.every_rule import findings_of_every_rule
from helpers.samples import TRICKY, WRAPPED
from helpers.showing import scanned
from helpers.strategies import any_text, soup, web_urls
from helpers.wrapping import MAKERS
from urlcrack import HostList, crack
from urlcrack.syntax.hosts import could_resolve, read_host
from urlcrack.views.exports.table import record

hosts = st.sampled_from(
    ["a.example", "a.pages.dev", "rnicrosoft.com", "a.b0", "localhost", "10.0.0.1", "x.com.a.de", "a.lan"]
)
tails = st.sampled_from(
    ["", "/a;/..;/b", "/a/..", "/%2e/", "?a&a", "?token=abcdefgh", "#a@b.com", "?exp=1000000000", "?url=b.com"]
)
canonical = st.builds("{}://{}/{}{}".format, st.sampled_from(["http", "https", "ftp"]), hosts, soup, tails)
links = any_text | web_urls | canonical | st.sampled_from([*TRICKY.values(), *WRAPPED.values()])
texts = st.none() | st.sampled_from(["Sign in", "bank.example", "https://bank。example", "http://intranet"])
lists = st.fixed_dictionaries(
    {}, optional={"block": st.just(HostList("a.example")), "allow": st.just(HostList("example.com"))}
)


@given(links, texts, lists)
def test_findings_are_the_same_without_the_traits(link, text, lists):
    every_rule = findings_of_every_rule(link, link_text=text, **lists)
    assert crack(link, link_text=text, **lists).findings == every_rule


@given(links, texts)
def test_a_link_is_the_same_in_scan_as_in_crack(link, text):
    link = link.strip()
    assume(link)
    har = json.dumps({"log": {"entries": [{"request": {"url": link}}]}})
    quoted = link.replace("&", "&amp;").replace('"', "&quot;")
    for row in scanned({"a.har": har, "b.html": f'<a href="{quoted}">{text or ""}</a>'}).table.rows:
        report, found = crack(row.link.url, link_text=row.link.text), record(row)
        assert found["host"] == report.destination.host
        assert set(found["findings"]) - {"invalid"} == {finding.code for finding in report.findings}


DISGUISES = [
    *"/\\@:?#.\t\n =。",
    "\\.",
    "[.]",
    "(.)",
    "=\n",
    "=3D",
    "=2F",
    "%2E",
    "%2F",
    "%40",
    "\n> ",
    "[at]",
    "\nhttps://",
]
two_hosts = st.builds(
    str.__add__,
    st.sampled_from(["https://", "https:", "HTTP:\\\\", " https://", "ftp://"]),
    st.lists(st.sampled_from([*DISGUISES, *["good.example", "evil.example", "good", "example"] * 4]), max_size=6).map(
        "".join
    ),
)


@settings(max_examples=settings().max_examples * 10)
@given(two_hosts, st.lists(st.sampled_from(["Google redirect", "Proofpoint v2"]), max_size=1))
@example("https://good:\\.good.example", [])
def test_a_link_is_never_allowed_when_ada_reads_a_host_off_the_list(text, wrappers):
    assume(ada_url.URL.can_parse(text))
    host, link = ada_url.URL(text).hostname, MAKERS[wrappers[0]](text) if wrappers else text
    report = crack(link, allow=HostList("good.example google.com urldefense.com"))
    # The lines of a list run together as a host at which nobody can answer.
    is_list = "\nhttps://" in text and not could_resolve(read_host(host))
    assert report.listing != "allowed" or is_list or f".{host}".removesuffix(".").endswith(".good.example")
    if host in ("evil.example", "good.example", "good") and report.destination.url:
        assert report.destination.host == host
