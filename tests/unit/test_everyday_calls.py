"""`URL` as a value, the types that functions take, and the calls that give one answer."""

import copy
import datetime
import enum
import json
import pickle
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

import urlcrack
from helpers.commands import ENVIRONMENT
from helpers.commands import urlcrack as command
from helpers.samples import ROOT, TARGET, TRICKY, WRAPPED
from urlcrack import URL, URLError, build, edit

LINK = "https://www.example.co.uk/a%2Fb/caf%C3%A9/?x=1&utm_id=2&x=a+b&flag#top"
TAKERS = {
    **{
        name: getattr(urlcrack, name)
        for name in (
            "URL",
            "clean",
            "crack",
            "decode",
            "dedup_key",
            "defang",
            "edit",
            "encode",
            "is_valid",
            "normalize",
            "refang",
            "registrable",
            "split",
            "unwrap",
            "why_invalid",
        )
    },
    "compare": lambda url: urlcrack.compare(url, url),
    "resolve": lambda url: urlcrack.resolve(url, url),
    "resolve on another scheme": lambda url: urlcrack.resolve("app://h/", url),
    "base of URL": lambda url: URL("x", url),
    "base of crack": lambda url: urlcrack.crack("x", url),
    "link_text": lambda url: urlcrack.crack(TARGET, link_text=url),
    "join": URL(TARGET).join,
}


class Colour(enum.Enum):
    RED = "red"


@pytest.mark.parametrize("name", TAKERS)
def test_a_url_does_for_its_text(name):
    assert TAKERS[name](URL(LINK)) == TAKERS[name](LINK)


@pytest.mark.parametrize("name", TAKERS)
@pytest.mark.parametrize("wrong", [LINK.encode(), [LINK], 7, Path("a")], ids=lambda each: type(each).__name__)
def test_another_type_is_named_in_the_error(name, wrong):
    with pytest.raises(TypeError, match=type(wrong).__name__):
        TAKERS[name](wrong)


def test_the_query_of_a_url_is_parsed():
    assert urlcrack.parse_query(URL(LINK))[-2:] == [("x", "a b"), ("flag", None)]
    assert urlcrack.query_to_json(URL(LINK)) == urlcrack.query_to_json(URL(LINK).search)


def test_extract_takes_a_url_and_no_path():
    assert [link.url for link in urlcrack.extract(URL(LINK))] == [LINK]
    with pytest.raises(TypeError, match="read_bytes"):
        list(urlcrack.extract(Path("a.eml")))


@pytest.mark.parametrize("wrong", [{"a": 1}, {1}, b"a", object(), float("nan"), [["a"]], len])
@pytest.mark.parametrize("part", ["user", "host", "path", "fragment", "query"])
def test_no_repr_gets_into_a_link(part, wrong):
    with pytest.raises(TypeError):
        build(**{"scheme": "https", "host": "a.example", part: {"q": wrong} if part == "query" else wrong})
    with pytest.raises(TypeError):
        edit(LINK, **{"set": {"q": wrong}} if part == "query" else {part: wrong})


def test_values_with_a_text_of_their_own():
    values = [7, 1.5, True, Colour.RED, datetime.date(2027, 1, 2), uuid.UUID(int=1), URL("https://a.example/?b")]
    texts = ("7", "1.5", "true", "red", "2027-01-02", str(uuid.UUID(int=1)), "https://a.example/?b")
    url = URL(build(scheme="https", host="a.example", path=values, query={"v": values}))
    assert url.segments == tuple(url.search_params.get_all("v")) == texts


def test_a_list_is_the_segments_of_a_path():
    assert build(path=["users", "a/b"]) == "/users/a%2Fb"
    assert edit("https://a.example/x?q", path=("a?b", "")) == "https://a.example/a%3Fb/?q"
    assert URL(build(path=["", "evil.example"]), "https://a.example").host == "a.example"


def test_the_decoded_parts():
    url = URL(LINK)
    assert url.segments == ("a/b", "café", "")
    assert list(url.search_params) == [("x", "1"), ("utm_id", "2"), ("x", "a b"), ("flag", "")]
    params = url.search_params
    assert (params.get("x"), params.get("y"), params.get("y", 0)) == ("1", None, 0)
    assert (params.get_all("x"), "flag" in params, "1" in params) == (["1", "a b"], True, False)
    assert (params["x"], params["flag"], params[0]) == ("1", "", ("x", "1"))
    with pytest.raises(KeyError):
        params["y"]
    assert url.registrable == "example.co.uk"
    assert URL("mailto:a@b.example?subject=a+b").search_params.get("subject") == "a+b"


@pytest.mark.parametrize("segment", ["a/b", "//evil.example", "a?b#c", "%2e%2e", "\\", "é ", "../x", "a\nb"])
def test_a_segment_stays_one_segment(segment):
    url = URL("https://a.example/v1/?q#f") / segment
    assert (url.origin, url.segments, url.search, url.hash) == ("https://a.example", ("v1", segment), "?q", "#f")


@pytest.mark.parametrize(("text", "segment"), [(LINK, ".."), (LINK, "."), ("mailto:a@b.example", "x")])
def test_segments_that_cannot_be_added(text, segment):
    with pytest.raises(URLError):
        URL(text) / segment


def test_a_url_is_a_value():
    url = URL("HTTPS://a.example:443")
    assert {url, URL("https://a.example/"), pickle.loads(pickle.dumps(url)), copy.deepcopy(url)} == {url}
    for made in (url / "a", url.join("a"), url.edit(path="a"), copy.replace(url, path="a")):
        assert (type(made), made.href) == (URL, "https://a.example/a")
    assert type(pickle.loads(pickle.dumps(url))) is URL
    for name in ("host", "other"):
        with pytest.raises(AttributeError):
            setattr(url, name, "b.example")


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("www.bbc.co.uk", "bbc.co.uk"),
        ("a.b.example.com:8080/x", "example.com"),
        ("HTTPS://WWW.Bücher.de./", "xn--bcher-kva.de"),
        ("https://a.example\\@b.example/", "a.example"),
        ("https://a.example@b.example/", "b.example"),
        ("docs.pat.github.io", "pat.github.io"),
        ("postgres://u:p@db.example.com/x", "example.com"),
        *((text, None) for text in ("co.uk", "localhost", "192.0.2.1", "http://0x7f.1", "::1", "/a.b", "")),
    ],
)
def test_registrable(text, domain):
    assert urlcrack.registrable(text) == domain


def test_the_quick_answers_are_those_of_the_report():
    for text in (*WRAPPED.values(), *TRICKY.values()):
        report = urlcrack.crack(text)
        if report.chain[-1].written.url:
            assert urlcrack.unwrap(text) == report.chain[-1].written.absolute
        if report.valid and not report.repairs and not report.link.is_broken_by_password:
            assert urlcrack.registrable(text) == (report.link.host and report.link.host.registrable)
    with pytest.raises(URLError):
        urlcrack.unwrap("https://a.example:99999/")


def test_the_severity_is_that_of_the_worst_finding():
    assert urlcrack.crack("https://example.com/").severity is None
    assert urlcrack.crack("http://bank.example@0x7f.1/").severity == "danger"


def test_scan_gives_the_lines_of_the_command(monkeypatch):
    monkeypatch.chdir(ROOT / "docs/examples")
    names = ["inbox/lunch.eml", "inbox/invoice.eml", "links.csv", "proxy.log"]
    lists = {name: urlcrack.HostList(Path(f"{name}.txt").read_text()) for name in ("block", "allow")}
    result = urlcrack.scan({name: Path(name).read_bytes() for name in names}, **lists)
    for records, by in ((result.rows, "link"), (result.sources, "source")):
        output = command("scan", "--json", "--by", by, "--block", "block.txt", "--allow", "allow.txt", *names)[1]
        assert [each.to_dict() for each in records] == list(map(json.loads, output.splitlines())) != []
    assert pickle.loads(pickle.dumps(result)) == result


def test_scan_reports_a_file_that_it_cannot_read():
    (row,) = urlcrack.scan({"a.pdf": b"%PDF-1.7\n"}).rows
    assert "unread" in row.findings


@pytest.mark.parametrize(("files", "options"), [([b""], {}), ({"a": Path("a")}, {}), ({}, {"block": ["a.example"]})])
def test_scan_refuses_other_types(files, options):
    with pytest.raises(TypeError):
        urlcrack.scan(files, **options)


def test_scan_is_the_function_after_its_subpackage_has_loaded():
    script = "import urlcrack.scan.job; from urlcrack import scan; print(urlcrack.scan is scan, scan({}).rows)"
    assert subprocess.check_output([sys.executable, "-c", script], env=ENVIRONMENT, text=True) == "True ()\n"


def test_urls_sort_by_their_text():
    first, second = URL("https://a.example/"), URL("HTTPS://B.example")
    assert sorted([second, first]) == [first, second]
