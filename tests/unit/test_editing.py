import json
import shlex
import subprocess

import pytest

from helpers.faults import cases, check
from helpers.samples import TRICKY
from urlcrack import URL, URLError, build, compare, edit, normalize, query_from_json, query_to_json
from urlcrack.editing.snippets import curl, javascript, python
from urlcrack.syntax.parsed import read


@pytest.mark.parametrize(
    ("url", "changes", "expected"),
    [
        ("HTTP://A.example:80/%7e?b=%41#", {"port": None}, "HTTP://A.example/%7e?b=%41#"),
        ("https://u:p@a.example/", {"password": None}, "https://u@a.example/"),
        ("https://u:p@a.example/", {"user": None, "password": None}, "https://a.example/"),
        ("https://a.example", {"user": "a@b", "password": "#/"}, "https://a%40b:%23%2F@a.example"),
        ("https://a.example?q", {"path": "@evil.example\\"}, "https://a.example/@evil.example%5C?q"),
        ("https://a.example\\@b.example/", {"host": "c.example"}, "https://c.example\\@b.example/"),
        ("https://a.example/", {"host": "bücher.example"}, "https://xn--bcher-kva.example/"),
        ("foo:/a", {"path": "//evil.example"}, "foo:/%2Fevil.example"),
        ("a", {"path": "javascript:x"}, "javascript%3Ax"),
        ("example.com/x", {"port": 8080}, "example.com:8080/x"),
        ("example.com/x", {"scheme": "https"}, "https://example.com/x"),
        ("git@a.example:o/r.git", {"host": "b.example"}, "git@b.example:o/r.git"),
        ("mongodb://a:1,b:2/x", {"user": "u"}, "mongodb://u@a:1,b:2/x"),
        ("/?%61=1&b&a=2", {"set": [("a", "x y")]}, "/?%61=x%20y&b"),
        ("/?a=1&b", {"set": {"a": [2, 3]}}, "/?a=2&a=3&b"),
        ("http://a.example", {"path": ";"}, "http://a.example/;"),
        ("/?a=1&&b=%7e&a", {"remove": ["a"]}, "/?&b=%7e"),
        ("/?", {"append": {"a": 1}}, "/?a=1"),
        ("/?#x", {"set": {"a": 1}}, "/?a=1#x"),
        ("/?a=1&", {"append": {"b": 2}}, "/?a=1&b=2"),
        ("/?utm_a=1&id=2&utm%5Fb&UTM_c", {"remove": "utm_*"}, "/?id=2&UTM_c"),
        ("/?a[0]=1&a0=2&a[1]=3&a?=4", {"remove": ["a[*]", "*?"]}, "/?a0=2"),
        ("/?a*=1&ab=2", {"remove": ["a*"]}, "/?ab=2"),
        ("/?a*=1&ab=2&a*c=3", {"remove": ["a\\**"]}, "/?ab=2"),
        ("/?ab=2", {"remove": ["a\\*"]}, "/?ab=2"),
        ("/?a=1&b%0A=2", {"remove": ["*"]}, "/"),
        ("/?state=a%3D1%26b%3D2", {"inside": ["state"], "set": {"b": "&"}}, "/?state=a%3D1%26b%3D%2526"),
    ],
)
def test_edit(url, changes, expected):
    assert edit(url, **changes) == expected


@pytest.mark.parametrize(
    "changes",
    [
        {"host": "a/b"},
        {"host": "a@b"},
        {"host": "a:80"},
        {"host": "a／b"},
        {"host": None},
        {"host": ""},
        {"port": 65536},
        {"port": "8/"},
        {"port": -1},
        {"scheme": "a b"},
        {"inside": ["x"]},
    ],
)
def test_an_edit_that_would_mean_something_else_is_refused(changes):
    with pytest.raises(URLError):
        edit("https://a.example/x", **changes)


def test_build():
    assert build() == ""
    assert build(scheme="mailto", path="a@b.example", query={"subject": "a b"}) == "mailto:a@b.example?subject=a%20b"
    assert build(scheme="file", path="/a b") == "file:///a%20b"
    assert build(scheme="http", host="fe80::1%eth0", query="a=1&b=#") == "http://[fe80::1%25eth0]?a=1&b=%23"
    with pytest.raises(URLError, match="needs a host"):
        build(scheme="https", path="evil.example")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("HTTP://User@%41.Example:80", "http://User@a.example/"),
        ("https://a.example:/a/./%2e%2E/%7e%2f?b=%3d&a=+#%41", "https://a.example/~%2F?b=%3D&a=+#A"),
        ("https://a.example/%%34%31", "https://a.example/%%341"),
        ("postgres://%2Fvar%2FRun/x", "postgres://%2Fvar%2FRun/x"),
        ("postgres://Bob:Pa#Ss@db/x", "postgres://Bob:Pa#Ss@db/x"),
        ("S3://Bucket/a/./%7e%2f", "s3://Bucket/a/./%7e%2f"),
        ("gs://b/a/../c", "gs://b/a/../c"),
        ("foo://u:%da@", "foo://u:%da@"),
        ("foo:0", "foo:0"),
        ("foo:a@B.com", "foo:a@B.com"),
        ("file:%41|", "file:%41|"),
        ("file:%7B:%2e", "file:%7B:."),
        ("../a/./b", "../a/./b"),
        ("foo:/a/..//b", "foo:/.//b"),
    ],
)
def test_normalize(url, expected):
    assert normalize(url) == expected


@pytest.mark.parametrize(
    ("other", "verdict", "code"),
    [
        ("https://a.example:443/cb?x=a%20b&y=1", "equivalent", "default-port"),
        ("https://a.example/%63b?x=a%20b&y=1", "equivalent", "escaping"),
        ("https://a.example/cb/?x=a%20b&y=1", "same origin", "trailing-slash"),
        ("https://a.example/CB?x=a%20b&y=1", "same origin", "letter-case"),
        ("https://a.example/cb?x=a+b&y=1", "same origin", "plus-or-space"),
        ("https://a.example/cb?y=1&x=a%20b", "same origin", "order"),
        ("https://a.example/cb\u200b?x=a%20b&y=1", "same origin", "invisible-character"),
        ("https://a.example/cb?x=a%20b", "same origin", "only-in-first"),
        ("https://www.a.example/cb?x=a%20b&y=1", "same site", "changed"),
        ("https://а.example/cb?x=a%20b&y=1", "different", "look-alike"),
        ("http://a.example/cb?x=a%20b&y=1", "different", "changed"),
    ],
)
def test_compare(other, verdict, code):
    comparison = compare("https://a.example/cb?x=a%20b&y=1", other)
    assert (comparison.verdict, [each.code for each in comparison.differences]) == (verdict, [code])


def test_a_name_and_port_that_is_also_a_url_equals_its_own_escapes():
    assert compare("foo:%34#é", "foo:4#é").verdict == "equivalent"


def test_compare_goes_into_nested_values():
    (difference,) = compare(TRICKY["oauth"], TRICKY["oauth"].replace("%253D2", "%253D3")).differences
    assert difference[:3] == (("query", "redirect_uri", "query", "next", "query", "y"), "2", "3")


@pytest.mark.parametrize("case", cases("editing.jsonl"), ids=lambda case: case["kind"])
def test_cases(case, tmp_path):
    check(case, tmp_path)


def test_queries_as_json():
    assert json.loads(query_to_json("?a=1&b&a=")) == [["a", "1"], ["b", None], ["a", ""]]
    assert (
        query_from_json(query_to_json("a=caf%E9&b=%25E9&%FF=%C3%A9").encode().decode()) == "a=caf%E9&b=%25E9&%FF=%C3%A9"
    )
    assert json.loads(query_to_json(URL("https://a.example/?x=1#y"))) == [["x", "1"]]
    assert query_from_json('{"a": [1.10, true], "b": null, "a": "&"}') == "a=1.10&a=true&b&a=%26"
    for bad in ("{", '{"a": {"b": 1}}', "[1]", "3"):
        with pytest.raises(URLError):
            query_from_json(bad)


@pytest.mark.parametrize(
    "url",
    [
        'https://a.example/it\'s "$(x)" `y` !z\\{1,2}[a-b]\u2028?q=a%20%27b%22%0A&f=a+b&r=%7e#</script>😀',
        "https://a.example/?q=%C3%A9",
    ],
)
def test_snippets_say_exactly_the_link(url):
    link, names = read(url), {}
    exec(python(link), names)
    assert names["url"] == url
    node = subprocess.run(
        ["node", "-"],
        input=javascript(link) + "process.stdout.write(url)",
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert node.stdout == url
    # A shell function stands in for curl, so nothing is requested.
    shell = subprocess.run(
        ["sh", "-c", 'curl() { printf "%s\\n" "$@"; }; ' + curl(link)], capture_output=True, text=True, check=True
    )
    assert shell.stdout.splitlines() == shlex.split(curl(link))[1:] == ["--globoff", "--url", URL(url).href]


@pytest.mark.parametrize(
    ("url", "changes"),
    [
        ("mongodb://a:1,b:2/x", {"port": 3}),
        ("jdbc:sqlserver://db;password=x", {"set": [("password", "y")]}),
        ("postgres://u:p#x@db/x", {"password": "new"}),
        ("/?r=https%253A%252F%252Fb.example", {"inside": 0, "set": [("n", "2")]}),
        ("/?a=1", {"set": ("ab", "cd")}),
    ],
)
def test_an_edit_that_would_corrupt_the_link_is_refused(url, changes):
    with pytest.raises(URLError):
        edit(url, **changes)
