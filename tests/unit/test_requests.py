"""A pasted curl command or HTTP request gives its URL, and none of its secrets."""

import json
import shlex
import shutil
import subprocess
from http.server import BaseHTTPRequestHandler

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from helpers.browsing import served
from helpers.commands import urlcrack
from helpers.samples import ROOT
from helpers.showing import on_screen, scanned, shared, ticket
from urlcrack import HostList, crack
from urlcrack.catalog.parsers.curl import PARSER
from urlcrack.text import limits

COPIED = [json.loads(line) for line in (ROOT / "tests/cases/copied_requests.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", COPIED, ids=lambda case: case["by"])
def test_what_browsers_copy(case):
    report = crack(case["command"])
    assert (report.text, [repair.code for repair in report.repairs]) == (case["url"], ["request"])
    assert crack(case["command"].replace("\n", "\r\n")).text == case["url"]


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("curl 'https://a.example/x' \\\n-X 'GET' \\\n-H 'Referer: https://b.example/'", "https://a.example/x"),
        ("$ curl -sSL -e https://b.example/ -o out.html https://a.example | sh", "https://a.example"),
        ("```bash\n# Get it\ncurl -XPOST \\\n  --url=https://a.example/x\n```", "https://a.example/x"),
        ("curl -H 'A: b' \\   https://a.example/ 2>&1 >out.txt", "https://a.example/"),
        ("curl -X POST\n  -H 'A: b' https://a.example/", "https://a.example/"),
        ("PS C:\\> curl.exe -H 'A: it''s' `\n  \"https://a.example/?a=`$b&c\"", "https://a.example/?a=$b&c"),
        ('curl.exe "https://a.example/?a=1"%"20&b" -H "A: \\"b c\\""', "https://a.example/?a=1%20&b"),
        ('curl "https://a.example/?a=^%^20" ^\n  -H "A: b"', "https://a.example/?a=%20"),
        ("curl -Method Post -Uri 'https://a.example/'", "https://a.example/"),
        ("curl --later-option hunter2 https://a.example/", "https://a.example/"),
        ("curl a.example/x", "http://a.example/x"),
        ("curl ftp.a.example", "ftp://ftp.a.example"),
        ("curl --proto-default https a.example", "https://a.example"),
        ("curl 'https://a.example\\@b.example/'", "https://a.example%5C@b.example/"),
        ("curl https://a.example'@b.example'", "https://a.example@b.example"),
        ("curl 'https://{b.example/,x}@a.example'", "https://b.example/@a.example"),
        ("curl https://a.example>x@b.example", "https://a.example"),
        ('curl "${BASE}/x"', "${BASE}/x"),
        ("curl hxxps://a[.]example/x", "https://a.example/x"),
        ("curl “https://a.example/”", "https://a.example/"),
        ("curl 'https://a.example/cut", "https://a.example/cut"),
        ("GET /x?a=1 HTTP/1.1\r\nhost: a.example:8443\r\n\r\nHost: b.example", "https://a.example:8443/x?a=1"),
        ("GET /x HTTP/1.1\nHost: localhost:3000", "http://localhost:3000/x"),
        ("POST /x HTTP/1.1\nHost: a.example\nOrigin: http://a.example", "http://a.example/x"),
        ("GET //b.example/x HTTP/1.1\nHost: a.example", "https://a.example//b.example/x"),
        ("GET http://a.example/x HTTP/1.1\nHost: b.example", "http://a.example/x"),
        ("> GET /x HTTP/2\n> Host: a.example", "https://a.example/x"),
        ("CONNECT a.example:443 HTTP/1.1", "https://a.example:443/"),
        ("OPTIONS * HTTP/1.1\nHost: a.example", "https://a.example/"),
        (":authority\na.example\n:method\nGET\n:path\n/x\n:scheme\nhttp", "http://a.example/x"),
        ("GET https://a.example/x", "https://a.example/x"),
        ("GET /x?a=1 HTTP/1.1", "/x?a=1"),
        ("GET //b.example/x HTTP/1.1", "/.//b.example/x"),
        ("GET /x HTTP/1.1\nHost: a.example@b.example", "/x"),
        ('203.0.113.9 - - [04/Jan/2026:10:00:00 +0000] "GET /x?a=1 HTTP/1.1" 200 5 "https://b.example/"', "/x?a=1"),
    ],
)
def test_the_url_is_taken_out(text, url):
    report = crack(text)
    assert (report.text, report.repairs[0].code) == (url, "request")


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("bash")), reason="needs curl and bash")
@pytest.mark.parametrize(
    "arguments",
    [
        "-G URL/x -d a=1 --data 'b=2&c'",
        "URL/x?z=0#f -sGda=1 --data-urlencode 'q=a b&é=+' --data-urlencode =x/y --data-urlencode 'w x'",
        "--get --data-raw @a --url URL/x",
        "URL/x -d a=1",
        "URL/x -H 'A: -G' -d -G",
        "$'URL/\\x41\\041?a=\\'' -u a:b",
        "\"URL/a\\$b\"'c'\\&d",
        "'URL/?a\\[0\\]=\\{1\\}'",
        "-g 'URL/?a[0]=1'",
        "URL/x?a=1&b=2; wait",
    ],
)
def test_the_url_is_the_one_that_curl_asks_for(arguments, tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def __init__(self, *given, directory):
            super().__init__(*given)

        def do_GET(self):
            asked.append(self.path)
            self.send_response_only(204)
            self.end_headers()

        do_POST = do_GET  # noqa: N815

    with served(tmp_path, Recorder) as address:
        command = "curl -q --noproxy '*' " + arguments.replace("URL/", address)
        subprocess.run(["bash", "-c", command], cwd=tmp_path, capture_output=True, check=False)
    assert [crack(command).text.partition("#")[0].lower()] == [(address + path[1:]).lower() for path in asked]


@given(
    st.sampled_from(["", "http://", "https:/", "HTTP:///"]),
    st.lists(
        st.sampled_from([*"/\\@:?#.;", "%2e", "%40", "80", "0x7f.1", *["a.example", "b.example"] * 3]), max_size=6
    ),
)
def test_the_host_is_the_one_that_curl_reads(start, pieces):
    url = start + "".join(pieces)
    expected = PARSER.read(url).host
    assume(expected)
    assert crack(f"curl -g {shlex.quote(url)}").destination.host in (expected.lower(), None)


@pytest.mark.parametrize(
    "text",
    [
        "curl https://a.example https://b.example",
        "curl 'https://a.example' ;\ncurl 'https://b.example'",
        "curl https://a.example --next https://b.example",
        "curl 'https://{a,b}.example/'",
        "curl 'https://[a-b].example/'",
        "curl --connect-to ::b.example: https://a.example",
        "GET / HTTP/1.1\nHost: a.example\nHost: b.example",
    ],
)
def test_every_host_that_it_may_reach_meets_the_lists(text):
    report = crack(text, block=HostList("b.example"))
    assert (report.destination.host, report.listing) == ("a.example", "blocked")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("curl https://a.example/?a=1&b=2", "& outside quotes"),
        ('curl "https://$HOST/"', "variable"),
        ("curl -x proxy.example a.example", "proxy"),
        ("curl --unix-socket /a http://localhost/", "local socket"),
        ("curl -G -d @query.txt https://a.example/", "in a file"),
        ("curl 'https://[1-999999].example/'", f"first {limits.REQUEST_URLS} URLs"),
        pytest.param("curl [1-999].example/" + "a" * limits.MB, "first 3 URLs", id="long"),
        ("curl https://" + "{a}" * 13 + ".example/", "not expanded"),
        ("GET /x HTTP/1.1", "no Host header"),
    ],
)
def test_what_is_not_known_is_said(text, words):
    assert words in crack(text).repairs[0].message


def test_offers_and_bases():
    assert [each.text for each in crack("curl https://a.example/?a=1&b=2").offers] == ["https://a.example/?a=1&b=2"]
    assert [each.text for each in crack("curl a.example/t -d a=1 -d b=2").offers] == ["http://a.example/t?a=1&b=2"]
    assert crack("GET /x HTTP/1.1", "https://a.example/y").destination.url == "https://a.example/x"
    assert [error.code for error in crack("curl -H 'Referer: https://a.example/'").failures] == ["no-url"]


def test_valid_urls_and_the_links_of_files_are_no_requests():
    for text in ("curl:https://a.example/", "https://a.example/ curl b.example", "curl\thttps://a.example/ x"):
        assert crack(text).text == text
    rows = scanned(
        {"a.html": '<a href="curl https://a.example/">x</a><a href="GET https://a.example/">x</a>'}
    ).table.rows
    assert {row.assessment.host for row in rows} <= {None}


@pytest.mark.parametrize(
    "text",
    [
        *(case["command"] for case in COPIED),
        "curl -u bob:PLUMTREE https://a.example/",
        "curl -sSubob:PLUMTREE a.example",
        "curl --user 'bob:x y PLUMTREE' https://a.example/?a=1",
        "curl -u PLUMTREE: https://a.example/",
        "curl --oauth2-bearer PLUMTREE https://a.example/",
        "curl --cookie 'a=1; b=PLUMTREE' https://a.example/",
        "curl -H 'Authorization: Token PLUMTREE' -H \"X-Api-Key: PLUMTREE\" https://a.example/",
        "curl -H 'Cookie: a=1; b=PLUMTREE' -u bob:PLUMTREE",
        'curl https://a.example/ -d \'{"password": "PLUMTREE"}\'',
        "curl -G https://a.example/ -d token=PLUMTREE",
        "  -H 'cookie: a=1; b=PLUMTREE' \\",
        'GET /x HTTP/1.1\nHost: a.example\nCookie: a=1; b=PLUMTREE\nAuthorization: Digest a="b", response="PLUMTREE"',
        "GET x HTTP/1.1\nCookie: a=PLUMTREE",
    ],
)
def test_no_secret_of_a_request_is_passed_on(text):
    views = [ticket(text), shared(url=text), shared("scan", text=text), shared("compare", first=text, second="x")]
    assert [view for view in views if "PLUMTREE" in str(view)] == []


def test_a_password_of_a_command_is_not_on_screen_and_the_reader_is_told():
    for text in ("curl -u bob:hunter2 https://a.example/ -d password=hunter2", "curl -u bob:hunter2"):
        assert [name for name, view in on_screen(text).items() if "hunter2" in view] == []
    opened = shared(url="curl -H 'X-Odd: abc' https://a.example/x")
    assert (opened["fields"]["url"], opened["masked"]) == ("https://a.example/x", ["all of the request but its URL"])


def test_the_command_reads_a_request_over_several_lines():
    lines = "curl \\\n -H 'A: b' \\\n https://a.example/\nhttps://b.example/\nGET / HTTP/1.1\nHost: c.example\n"
    status, output, _ = urlcrack("crack", "--json", input=lines)
    hosts = [json.loads(line)["destination"]["host"] for line in output.splitlines()]
    assert (status, hosts) == (0, ["a.example", "b.example", "c.example"])
