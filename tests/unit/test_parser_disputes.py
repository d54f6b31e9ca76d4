"""Where parsers disagree: the findings, the reason that is shown, and the answer for two of them."""

import json

import pytest

from helpers.showing import Page, drawing, given
from urlcrack import HostList, crack
from urlcrack.analysis.lists.host_list import Lists

BACKSLASH = "https://good.example\\@evil.example/"
SEMICOLON = "https://evil.example;.good.example/"
BLOCK, ALLOW = Lists(block=HostList("evil.example")), Lists(allow=HostList("good.example"))
GOOGLE = "https://www.google.com/url?q="


def messages(text, code, **lists):
    return [f"{each.severity}: {each.message}" for each in crack(text, **lists).findings if each.code == code]


def asked(text, browser=None, reveal=False):
    return {"given": given(text), "hop": 0, "reveal": reveal, "browser": browser}


def pasted(text):
    return {"given": given(text), "reveal": False, "browser": None}


def view(text, **options):
    return Page().call("readings", **asked(text, **options))


@pytest.mark.parametrize(
    "text",
    [
        "https://a.example/?q=a|b",
        "a.example/x",
        "HTTPS://WWW.A.Example/",
        "https://bob@a.example/",
        "https://bob:p%40ss@a.example/",
        "https://bücher.example/straße",
        "https://my_bucket.a.example/",
        "https://{tenant}.a.example/",
        "https://${tenant}.a.example/",
        "http://[::ffff:1.2.3.4]/",
        "mailto:bob@a.example",
        "myapp://12345/x",
        "file:///C:/x",
        "postgres://bob:pw@db.example:5432/shop",
        "mongodb://a.example:1,b.example:2/shop",
        "sqlserver://db.example;database=shop",
        "jdbc:mysql://db.example/shop",
        "git@a.example:me/x.git",
        "https://a.example:99999/",
    ],
)
def test_a_refusal_or_a_spelling_is_no_disagreement(text):
    assert messages(text, "parser-disagreement") == []
    assert [guess.via for guess in crack(text).guesses if guess.origin == "reading"] == []
    shown = view(text)
    assert (shown["consequence"], shown["spans"]) == (None, [])
    assert [row for row in shown["rows"] if row["difference"] or row["why"]] == []


def test_agreement_folds_into_one_line():
    assert view("https://a.example/")["summary"] == ["All agree", "12 parsers, 8 of them modelled, read this host."]
    assert view("https://a.example/?a|b")["summary"][1] == "11 of 12 parsers read this host. Refused by Java URI."
    assert view(BACKSLASH)["summary"] is None


def test_a_host_that_only_a_model_reads_is_a_finding_and_a_lead():
    assert messages(SEMICOLON, "parser-disagreement") == [
        "danger: Parsers disagree on the host because of “;”. A filter built on Node url.parse sees “evil.example”, "
        "while a browser goes to evil.example;.good.example."
    ]
    assert crack(SEMICOLON, block=BLOCK.block).listing == "blocked"
    assert crack(SEMICOLON, allow=ALLOW.allow).listing == "not allowed"


def test_two_hosts_are_reported_where_a_browser_refuses():
    text = "http://good.example;.evil.example:65536/"
    assert not crack(text).valid
    assert messages(text, "parser-disagreement") == [
        "warning: Parsers disagree on the host because of “;”. A browser refuses the link, but RFC 3986 reads "
        "“good.example;.evil.example” and Node url.parse reads “good.example”."
    ]
    assert view(text)["rows"][0]["why"] == "A browser refuses the link, while others read it and diverge at “;”."
    assert messages("ftp://localhost:80x\\@10.0.0.1/", "parser-disagreement")


def test_the_stump_of_an_escaped_international_name_is_no_lead():
    assert crack("https://b%C3%BCcher.example/").guesses == ()
    assert [guess.host for guess in crack("https://localhost%C3%BC.example/").guesses] == ["localhost"]
    assert messages("https://büro;.good.example/", "parser-disagreement")


@pytest.mark.parametrize(
    ("text", "host", "fault", "why"),
    [
        (BACKSLASH, "evil.example", "\\", "A browser takes \\ for /, while these take it as part of a user name."),
        ("https://u:pw@good.example\\@evil.example/", "evil.example", "\\", "as part of a user name."),
        (SEMICOLON, "evil.example", ";", "takes “;” as part of the host, while this one takes it as the host's end."),
        ("https://a.example;b\\@evil.example/", "a.example", ";", "as the host's end."),
        ("https://%65vil.example/", "%65vil.example", "%", "decodes an escape"),
        ("https://bücher。example/", "bücher。example", "。", "replaces or drops “。”"),
        ("https:/evil.example/", None, ":/", "any number of slashes"),
        ("https://a.example%2eb.example/", "a.example", "%", "as the host's end."),
        ("gopher://a.example\\@b.example/", "a.example", "\\", "take it for /."),
        ("http://0x7f.1/", "0x7f.1", "0x7f.1", "as a name."),
    ],
)
def test_a_group_marks_its_own_cause_and_says_why(text, host, fault, why):
    (row,) = [row for row in view(text)["rows"] if row["host"] == host and row["outcome"] == "read"]
    assert [piece for piece, is_marked in row["fault"] if is_marked] == [fault]
    assert why in row["why"]


def test_the_terminal_says_why():
    assert "as part of a user name." in " ".join(drawing(BACKSLASH).split())
    assert "\n  refused\n    Go net/url" in drawing(BACKSLASH)


def test_a_port_that_may_be_a_password_does_not_hide_the_host():
    assert [row["host"] for row in view("http://localhost:80\\@evil.example/")["rows"]] == [
        *("localhost", "evil.example", None)
    ]


def test_the_headline_is_told_where_the_browser_differs():
    same = {"hostname": "a.example", "port": "", "username": "", "pathname": "/"}
    notes = [
        view(text, browser=browser)["browser_note"]
        for text, browser in (
            ("https://a.example/", same),
            ("https://a b/", False),
            ("https://a.example/", False),
            ("https://b.example/", same),
            ("https://a b/", same),
        )
    ]
    assert [note and note.partition(": ")[2] for note in notes] == [
        *(None, None, "it refuses this link.", "it reads a.example.", "it accepts this link and reads a.example.")
    ]


@pytest.mark.parametrize(
    ("text", "checked_by", "fetched_by", "lists", "outcome"),
    [
        (BACKSLASH, "urllib3", "curl", Lists(), "other-host"),
        (BACKSLASH, "PHP parse_url", "curl", Lists(), "same-host"),
        (BACKSLASH, "urllib3", "curl", ALLOW, "slips-past"),
        (BACKSLASH, "urllib3", "curl", BLOCK, "slips-past"),
        (BACKSLASH, "curl", "urllib3", BLOCK, "stopped"),
        (BACKSLASH, "urllib3", "URL Standard", ALLOW, "passed"),
        (BACKSLASH, "Go net/url", "curl", ALLOW, "refused"),
        (BACKSLASH, "urllib3", "Go net/url", ALLOW, "not-fetched"),
        (SEMICOLON, "Go net/url", "Node url.parse", ALLOW, "slips-past"),
        ("http://0x7f.1/", "Go net/url", "curl", Lists(block=HostList("127.0.0.0/8")), "slips-past"),
        ("http://0x7f.1/", "curl", "curl", Lists(block=HostList("127.0.0.0/8")), "stopped"),
        ("http://[::1]/", "Go net/url", "curl", Lists(block=HostList("[::1]")), "stopped"),
        ("https://a.example/bad", "curl", "curl", Lists(block=HostList("https://a.example/bad")), "stopped"),
        ("jar:https://a.example/x!/y", "Java URL", "curl", BLOCK, "unknown"),
        # The parsers get the text as it was pasted.
        ("evil.example/x", "urllib.parse", "curl", BLOCK, "slips-past"),
        ("evil.example:8080/x", "URL Standard", "curl", BLOCK, "slips-past"),
        ("evil.example/x", "urllib.parse", "curl", ALLOW, "stopped"),
        ("evil.example/x", "urllib.parse", "URL Standard", BLOCK, "not-fetched"),
        ("/\\evil.example/x", "urllib.parse", "URL Standard", BLOCK, "slips-past"),
        ("hxxps://evil[.]example/", "RFC 3986", "curl", BLOCK, "not-fetched"),
        (GOOGLE + "https://evil.example/", "urllib.parse", "curl", BLOCK, "slips-past"),
        (GOOGLE + "https://evil.example/", "curl", "curl", Lists(allow=HostList("google.com")), "slips-past"),
        (GOOGLE + "https://good.example/", "curl", "curl", ALLOW, "stopped"),
        (GOOGLE + "https://good.example/", "curl", "curl", BLOCK, "passed"),
        (GOOGLE + "https://good.example/", "curl", "curl", Lists(), "redirected"),
        (GOOGLE + "https://bit.ly/a", "curl", "curl", BLOCK, "unknown"),
    ],
)
def test_one_parser_checks_and_another_fetches(text, checked_by, fetched_by, lists, outcome):
    page = Page()
    page.session.lists = lists
    answer = page.call("try_filter", **pasted(text), checked_by=checked_by, fetched_by=fetched_by)
    assert answer["outcome"] == outcome
    assert checked_by in answer["detail"]


@pytest.mark.parametrize(
    ("text", "checked_by", "outcome"),
    [
        (BACKSLASH, "urllib.parse", "other-host"),
        (SEMICOLON, "Node url.parse", "other-host"),
        ("https://a.example/", "urllib.parse", "same-host"),
    ],
)
def test_until_the_user_chooses_the_filter_is_a_pair_that_disagrees(text, checked_by, outcome):
    answer = Page().call("try_filter", **pasted(text))
    assert (answer["checked_by"], answer["fetched_by"], answer["outcome"]) == (checked_by, "URL Standard", outcome)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("evil.example/x", "The check (urllib.parse, Python) reads no host"),
        (GOOGLE + "https://evil.example/", "reads www.google.com and is redirected to evil.example, which your lists"),
    ],
)
def test_with_a_list_the_first_pair_is_one_that_lets_the_link_past(text, words):
    page = Page()
    page.session.lists = BLOCK
    answer = page.call("try_filter", **pasted(text))
    assert (answer["outcome"], words in answer["detail"]) == ("slips-past", True), answer["detail"]


def test_an_unknown_parser_is_an_error():
    assert "error" in Page().ask("try_filter", **pasted(BACKSLASH), checked_by="wget", fetched_by="curl")


@pytest.mark.parametrize(
    ("text", "lists", "words"),
    [
        ("https://evil.example\\@good.example/", ALLOW, "urllib.parse, curl or PHP parse_url sees “good.example”"),
        (BACKSLASH, BLOCK, "a client built on RFC 3986 goes to “evil.example”"),
        (SEMICOLON, ALLOW, "a client built on Node url.parse goes to “evil.example”"),
        ("https://evil.example\\.good.example/", ALLOW, "sees “evil.example\\.good.example”"),
        ("https://a_b.evil.example/", BLOCK, "Java URI sees no host"),
        ("https://a_b.evil.example/", ALLOW, None),
        ("https://bücher.evil.example/", BLOCK, None),
        ("https://bob@EVIL.example/", BLOCK, None),
        ("https://%61.evil.example/x", Lists(block=HostList("other.example")), None),
    ],
)
def test_filter_bypass_uses_all_the_readings(text, lists, words):
    found = messages(text, "filter-bypass", **lists._asdict())
    assert [words in message for message in found] == ([True] if words else [])


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("postgres://bob:x@3232235777\\y@db.example/", ["3232235777", "192.168", "“\\\\”"]),
        ("redis://bob:x@hünter\\2@db.example/", ["hünter", "hnter"]),
        ("https://bob:hunter2@hunter3;x@a.example\\@b.example/", ["hunter"]),
        ("https://bob:4711/hunter@a.example/", ["4711", "hunter"]),
        ("ftp://a.example/x?password=hunter2", ["hunter"]),
        ("bob:hunter2@a.example/x", ["hunter"]),
        ("hxxps://bob:x@hunter2\\y@a[.]example/", ["hunter"]),
        ("curl -u bob:hunter2 https://a.example/", ["hunter"]),
        (GOOGLE + "https://bob:hunter2@a.example/", ["hunter"]),
    ],
)
def test_no_reading_shows_a_piece_of_a_password(text, pieces):
    shown = view(text)
    answers = [
        Page().call("try_filter", **pasted(text), checked_by=name, fetched_by=name)
        for name, _ in Page().call("try_filter", **pasted(text))["choices"]
    ]
    everything = json.dumps([shown, answers, drawing(text)], ensure_ascii=False)
    assert [piece for piece in pieces if piece in everything] == []


def test_a_repeated_parameter_says_who_takes_which():
    assert messages("https://a.example/?a=1&a=2", "duplicate-parameter") == [
        "note: “a” appears 2 times. Go and Java servlets take the first value; PHP and Django the last; "
        "Express all, as a list; ASP.NET all, joined by commas."
    ]
