"""Reading host lists, and holding links against them."""

import io
import zipfile

import pytest

from helpers.commands import urlcrack
from helpers.samples import ROOT, TRICKY
from helpers.spreadsheets import book_of, saved
from helpers.wrapping import MAKERS, b64, pct
from urlcrack import URL, HostList, URLError, crack
from urlcrack.bridge.stored_lists import lists_to_store, merge_stored_lists, open_stored_lists
from urlcrack.readers.list_files import read_list_file
from urlcrack.text import limits


def found(text, **context):
    return " ".join(f"{finding.code}:{finding.severity}" for finding in crack(text, **context).findings)


def test_host_lists_match_on_labels_and_addresses():
    hosts = HostList(
        "# ours\n0.0.0.0 ads.example b.example # note\n127.0.0.1 localhost\n*.Evil.example.\nbücher[.]example\n10.0.0.0/8\n2001:db8::/32\n1.2.3.0/33\n"
    )
    matching = [
        "ads.example",
        "b.example",
        "x.evil.example.",
        "xn--bcher-kva.example",
        "0xA000001",
        "[::ffff:10.1.1.1]",
        "[2001:db8::9]",
    ]
    assert [name for name in matching if not hosts.match(name)] == []
    assert [
        name
        for name in ("notevil.example", "evil.example.com", "localhost", "127.0.0.1", "11.0.0.1", "1.2.3.0")
        if hosts.match(name)
    ] == []
    assert [problem.message for problem in hosts.problems] == [
        "Line 8: “1.2.3.0/33” is not a domain, address, range or URL."
    ]


def test_lists_apply_at_every_hop():
    block, allow = HostList("evil.example"), HostList("trusted.example bit.ly")
    assert found(MAKERS["Barracuda"]("https://evil.example/"), block=block) == "blocked:danger"
    assert found(f"https://a.example/?x={pct('https://evil.example/')}", block=block).startswith("blocked:warning")
    assert found("https://www.trusted.example/", allow=allow) == ""
    assert found("https://bit.ly/x", allow=allow).startswith("not-allowed:danger")
    assert found(MAKERS["Barracuda"]("https://trusted.example/"), allow=allow) == "not-allowed:warning"
    for lists in ({"block": block}, {"allow": allow}):
        assert "filter-bypass:danger" in found(TRICKY["backslash"], **lists)
    assert "reveals-recipient:warning" in found(f"https://a.example/r/{b64('pat@corp.example')}")


def test_stray_words_in_a_list_cover_no_top_level_domain():
    hosts = HostList(
        "Domain,Type\ncorp.example,app ; was old.example\n.zip\n10.0.0.1 - 10.0.0.9\n11.0.0.0 255.0.0.0\n::/64\n%ff %ff"
    )
    names = ["evil.app", "old.example", "10.0.0.10", "app", "a.zip", "10.0.0.5", "11.2.3.4", "::5"]
    assert [bool(hosts.match(name)) for name in names] == [False] * 4 + [True] * 4


@pytest.mark.parametrize(
    ("text", "blocked", "passed", "problems"),
    [
        ("203.0.113.5 – 203.0.113.9 scanners", ["203.0.113.9"], ["203.0.113.10", "scanners"], 0),
        ("203.0.113.*", ["203.0.113.200"], ["203.0.114.1"], 0),
        ("203.0.113.0 0.0.0.255", ["203.0.113.200"], ["0.0.0.255"], 0),
        ("2001:db8::1-2001:db8::9", ["[2001:db8::5]"], ["[2001:db8::a]"], 0),
        ("203.0.113.010/32", ["203.0.113.10"], ["203.0.113.8"], 0),
        ("203.0.113.9-3\n203.0.113\n17\n203.0.113.256\nz.example", [], ["203.0.113.5", "203.0.0.113", "0.0.0.17"], 4),
        ("hxxp://203.0.113.9:8080", ["203.0.113.9:8080", "203.0.113.9"], [], 0),
        ("evil.example seen by feed.example", ["evil.example"], ["feed.example", "seen"], 1),
        (
            "a.example, b.example; c.example\nd.example e..example",
            ["a.example", "b.example", "c.example", "d.example"],
            [],
            1,
        ),
        (
            "id;source;domain\n1;feed.example;a.example\n2;other.example;b.example",
            ["a.example", "b.example"],
            ["feed.example"],
            0,
        ),
        (
            '"2025-01-02","https://a.example/x,y","a, b"\n"2025-01-03","b.example",""',
            ["a.example/x,y", "b.example"],
            ["a.example"],
            0,
        ),
        ("a.example\tfeed.example\nb.example\tfeed.example", ["b.example"], ["feed.example"], 0),
        ("https://a.example/x,y", ["a.example/x,y"], ["a.example/"], 0),
        (
            "127.0.0.1\ta.example b.example\n::1 localhost ip6-loopback",
            ["a.example", "b.example"],
            ["127.0.0.1", "localhost"],
            0,
        ),
        (
            "a.example/Ours/",
            ["a.example/ours", "a.example//%6Furs/x", "a.example/x/../ours"],
            ["a.example/", "b.a.example/ours"],
            0,
        ),
        ("https://a.example/get?id=5", ["a.example/get?x=1&id=5"], ["a.example/get?id=6"], 0),
        (
            "ev*l.example\n*evil.example\n@@||a.example^\n@mail.example\nsee the notes\nz.example",
            [],
            ["evil.example", "a.example", "mail.example", "see"],
            4,
        ),
    ],
)
def test_lines(text, blocked, passed, problems):
    hosts = HostList(text)
    assert [each for each in blocked + passed if crack(f"http://{each}", block=hosts).listing] == blocked
    assert len(hosts.problems) == problems


@pytest.mark.parametrize(
    ("tail", "listing"),
    [
        ("/ours/x", "allowed"),
        ("/OURS/x", "not allowed"),
        ("/ours/../theirs", "not allowed"),
        ("/ours/..%2Ftheirs", "not allowed"),
        ("/ours/..;/theirs", "not allowed"),
        (":8443/x", "allowed"),
        (":9/x", "not allowed"),
    ],
)
def test_an_allow_list_is_no_wider_than_its_entries(tail, listing):
    assert (
        crack(f"https://a.example{tail}", allow=HostList("https://a.example/ours\na.example:8443")).listing == listing
    )


@pytest.mark.parametrize(
    ("text", "link", "is_allowed"),
    [
        ("https://good.example/?list=a,evil.example", "https://evil.example/", False),
        ("https://good.example/?list=a,evil.example", "https://good.example/?list=a", False),
        ("https://good.example/?list=a,evil.example", "https://good.example/?list=a,evil.example", True),
        ("good.example/?l=a;evil.example\ngood.example/?l=b;bad.example", "https://evil.example/", False),
        ("# domains, urls\nhttps://good.example/?list=a,evil.example", "https://evil.example/", False),
        ("good.example", "javascript://good.example/%0Aalert(1)", False),
        ("https://good.example/x?q=a evil.example", "https://evil.example/", False),
        ("https://good.example/@1,2\nhttps://good.example/@3,4", "https://good.example/@1", False),
        ("url,note\nhttps://good.example/a,b,ours", "https://good.example/a", False),
        ("https://good.example/", "https://good.example/x", True),
        ("https://good.example/", "https://a.good.example/", False),
        ("https://good.example/", "http://good.example/", False),
        ("https://good.example/", "https://good.example:8443/", False),
        ("http://good.example/", "https://good.example/", True),
        ("https://good.example/?id=5", "https://good.example/?id=5&id=6", False),
        ("https://good.example/#/ours", "https://good.example/#/theirs", False),
        ("host,port\ngood.example,8443", "https://good.example/", False),
        ("@@||good.example^", "https://a.good.example/", True),
        ("@@||cdn-*.good.example^", "https://cdn-1.good.example/", True),
        ("@@||cdn-*.good.example^", "https://cdn-x.evil.example/.good.example/", False),
        ("@@|https://good.example", "https://good.example.evil.example/", False),
        ("@@||good.example/ours/", "https://good.example/ours/..%2Ftheirs", False),
        ("||good.example^\n@@||good.example/open/", "https://good.example//OPEN/x", False),
        ("bad.example CNAME .\ngood.example CNAME rpz-passthru.", "https://bad.example/", False),
        ("bad.example CNAME .\ngood.example CNAME rpz-passthru.", "https://good.example/", True),
        ("Domain,Action\nbad.example,Block\ngood.example,Allow", "https://bad.example/", False),
        ('{"blacklist": ["bad.example"], "whitelist": ["good.example"]}', "https://good.example/", True),
        ('{"blacklist": ["bad.example"], "whitelist": ["good.example"]}', "https://bad.example/", False),
    ],
)
def test_an_allow_list_allows_only_what_it_says(text, link, is_allowed):
    allow = HostList(text, allow=True)
    assert (crack(link, allow=allow).listing == "allowed", bool(allow.match(link))) == (is_allowed, is_allowed)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no entries"),
        ("# only a comment", "no entries"),
        ("id,domain,date\n", "no entries"),
        ("Domain\n", "no entries"),
        ("[]", "no entries"),
        ("127.0.0.1 localhost", "no entries"),
        ("404: Not Found", "Line 1"),
        ("msFilterList\n-d a.example", "Line 2"),
        ("a.example\n" + "-d b.example\n" * 200, "Line 2"),
        ("news.example##.ad", "changes a request or a page"),
        ("@@||a.example^", "only exceptions"),
        ('["a.example", "b.exa', "not valid JSON"),
        ("<!DOCTYPE html>\n<p>\na.example\n", "HTML"),
    ],
)
def test_a_list_without_an_entry_is_an_error(text, cause, tmp_path):
    with pytest.raises(URLError, match=cause):
        HostList("good.example", text)
    (tmp_path / "feed").write_text(text)
    status, output, errors = urlcrack("crack", "--block", tmp_path / "feed", "a.example")
    assert (status, output, "feed: " in errors, cause in errors) == (1, "", True, True)


def test_a_list_that_only_blocks_is_no_allow_list():
    with pytest.raises(URLError, match="only block"):
        HostList("address=/a.example/", allow=True)


@pytest.mark.parametrize(
    "link",
    [
        *("https://a.com/x", "a.com/x", "A.com:8080", "hxxps://w.a[.]com/", "https://b.com@a.com", URL("http://a.com")),
        *("view-source:https://a.com", "blob:https://a.com/1", "https://a.com:99999/", "a.com/?u=http://b.com"),
    ],
)
def test_match_takes_a_link(link):
    assert (HostList("a.com").match(link), HostList("b.com").match(link)) == ("a.com", None)


@pytest.mark.parametrize("text", ["", "<https://a.com/x>", "https://a.com /x", "see a.com"])
def test_match_lets_no_text_pass_that_it_cannot_read(text):
    with pytest.raises(URLError, match="not a host or a URL"):
        HostList("a.com").match(text)
    assert HostList("a.com", allow=True).match(text) is None


def test_match_refuses_other_types_and_finds_no_host_in_a_script():
    with pytest.raises(TypeError, match="not bytes"):
        HostList("a.com").match(b"https://a.com/")
    assert HostList("a.com").match("javascript:x@a.com") is None


def test_an_own_domain_that_is_given_as_a_url_has_its_other_hosts():
    assert found("https://login.northwind.com/northwind/signin", protect=HostList("https://northwind.com/")) == ""


def test_an_exception_applies_only_to_its_own_text():
    assert HostList("a.example", "||b.example^\n@@||a.example^").match("a.example")


def test_the_command_says_what_it_skipped(tmp_path):
    (tmp_path / "list").write_text("||a.example^\n||b.example^$script\n/ad[0-9]/\n")
    errors = urlcrack("crack", "--block", tmp_path / "list", "a.example")[2]
    assert "Line 3: “/ad[0-9]/” is a regular expression" in errors
    assert "Read as Adblock rules. Skipped: a rule for the parts of a page (1)." in errors


def test_lists_stored_in_version_1_open_in_every_release():
    lists = open_stored_lists((ROOT / "tests/golden/stored-lists-v1.json").read_text())
    assert lists == {
        "block": ["evil.example\n203.0.113.0/24", "0.0.0.0 ads.example"],
        "allow": ["bücher.example"],
        "protect": ["corp.example"],
    }
    assert open_stored_lists(lists_to_store(lists, "")) == lists


def test_lists_stored_in_version_2_open_in_every_release():
    lists = open_stored_lists((ROOT / "tests/golden/stored-lists-v2.json").read_text())
    assert lists["block"] == ["evil.example", {"name": "feed.json", "text": '["bad.example"]'}]


def test_a_later_version_is_neither_read_nor_replaced():
    for use in (open_stored_lists, lambda stored: lists_to_store({}, stored)):
        with pytest.raises(URLError, match=r"later release .*format 3"):
            use('{"version": 3, "lists": {"block": ["a.example"]}}')


@pytest.mark.parametrize("lists", ["", "[]", '{"block": "a"}', '{"block": [1]}', '{"other": []}'])
def test_damaged_stored_lists_are_named(lists):
    with pytest.raises(URLError, match="damaged"):
        open_stored_lists('{"version": 1, "lists": ' + lists + "}")


@pytest.mark.parametrize(
    ("rows", "names", "problems"),
    [
        ([["a.example"], [None], ["10.0.0.0/8"], ["intranet"]], "a.example intranet 10.0.0.0/8", 0),
        ([["Domain"], ["a[.]example"], ["b.example\nc.example"]], "a.example b.example c.example", 0),
        (
            [["a.example", "b.example"], ["c.example"], ["d.example", "e.example"]],
            "a.example b.example c.example d.example e.example",
            0,
        ),
        (
            [
                ["Our block list"],
                [],
                ["Seen at", "Why", None, "Domain"],
                ["x.example", "a, b; #1", None, "a.example"],
                ["y.example"],
                [None, None, None, "b.example"],
            ],
            "a.example b.example",
            1,
        ),
        ([["IP", "Domain"], ["10.0.0.1", "a.example"]], "10.0.0.1 a.example", 0),
    ],
)
def test_the_entries_of_a_sheet(rows, names, problems):
    hosts = HostList(read_list_file(saved(book_of(*rows))).text)
    assert ({entry.text for entry in hosts.entries}, len(hosts.problems)) == (set(names.split()), problems)


def test_the_command_takes_a_workbook_for_each_list(tmp_path):
    book = book_of(["Domain", "Added"], ["corporation.example", 2026])
    book.create_sheet("More").append(["b.example"])
    book.save(path := tmp_path / "list.xlsx")
    for option, host, code in (
        ("block", "b", "blocked"),
        ("allow", "c", "not-allowed"),
        ("protect", "corporatlon", "lookalike-host"),
    ):
        _, output, errors = urlcrack("crack", f"--{option}", path, "--get", "{findings}", f"https://{host}.example/")
        assert (code in output, "sheets: Sheet, More" in errors) == (True, True)


def test_list_files_that_are_refused(monkeypatch):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("list.txt", "a.example")
    with pytest.raises(URLError, match="this file is zip"):
        read_list_file(packed.getvalue())
    monkeypatch.setattr(limits, "LIST_SHEET_CELLS", 3)
    with pytest.raises(URLError, match="3 cells"):
        read_list_file(saved(book_of(["a", "b"], ["c"])))


def test_a_plain_list_is_refused_with_its_cure():
    with pytest.raises(TypeError, match="HostList"):
        crack("https://a.example/", protect=["a.example"])


def test_a_row_of_very_many_cells_is_read():
    assert HostList("a.example" + ";x" * 100_000).match("a.example")


@pytest.mark.parametrize(
    ("own", "stored", "merged"),
    [
        ("a b", "a b c", "a b c"),
        ("a b", "", ""),
        ("a b c", "a b d", "a b d c"),
        ("a", "a b d", "a d"),
        ("a b c", "b c", "b c"),
    ],
)
def test_two_tabs_keep_each_others_changes(own, stored, merged):
    def lists(names):
        return {"block": ["\n".join(names.split())], "allow": [], "protect": []}

    result = merge_stored_lists(lists(own), lists_to_store(lists("a b"), ""), lists_to_store(lists(stored), ""))
    assert (" ".join(result["texts"]["block"]).split(), result["is_stored"]) == (merged.split(), merged == stored)


def test_two_tabs_keep_each_others_files():
    first, second, own, theirs = ({"name": name, "text": f"{name}.example"} for name in "abcd")
    known, stored = (lists_to_store({"block": files}, "") for files in ([first, second], [first, second, theirs]))
    result = merge_stored_lists({"block": ["", second, own], "allow": [], "protect": []}, known, stored)
    assert (result["texts"]["block"], result["is_stored"]) == ([second, theirs, own], False)
