"""Who opened a link and when: a row's times and clients, the timeline, and the page's chart."""

import csv
import io
import json
import random
from base64 import b64decode
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from helpers.commands import urlcrack
from helpers.showing import ALL_ROWS, Page, scanned
from urlcrack import scan as scan_in_library
from urlcrack.cli import sorted_runs
from urlcrack.readers.events import Link, Role
from urlcrack.readers.extract import Extraction
from urlcrack.readers.visits import Visit, VisitKind
from urlcrack.scan.job import Job
from urlcrack.scan.timeline.buckets import bucket_edges
from urlcrack.text import limits

PHISH, SHOP = "https://paypal.com@evil.example/login", "https://shop.example/hats"
SEARCH = "https://www.google.com/search?q=is+this+a+scam"
EMAIL = f"""From: Billing <it@bank.example>
To: ann@corp.example
Subject: Your account
Date: Mon, 12 Jan 2026 10:00:00 +0100

See https://help.example/ and {PHISH}
"""


def history(*visits):
    """Each is a time, a client and a link, and then any other fields."""
    return "".join(json.dumps(visit) + "\n" for visit in visits)


LOG = history(
    ("2026-01-12T11:30:00+02:00", "bob", PHISH, {"status": 200, "referrer": "https://mail.example/"}),
    ("2026-01-12T09:20:11.25Z", "ann", PHISH),
    ("2026-01-12T09:21:00Z", "ann", SEARCH, {"title": "Results"}),
    ("2026-01-13T08:00:00Z", "ann", PHISH),
    ("2026-01-12T09:22:00Z", "anne", SHOP),
)


@pytest.fixture(autouse=True)
def reader_of_histories(monkeypatch):
    """No one format has every field of a visit, so these tests have their own."""
    others = Extraction.events

    def events(extraction, file):
        if not file.name.endswith(".visits"):
            yield from others(extraction, file)
            return
        for number, (time, client, url, *more) in enumerate(map(json.loads, file.content.splitlines()), 1):
            fields = more[0] if more else {}
            role = Role(fields.pop("role", "click"))
            visit = Visit(VisitKind.PAGE, time and datetime.fromisoformat(time), client, **fields)
            yield Link(url, f"line {number}", role=role, visit=visit)

    monkeypatch.setattr(Extraction, "events", events)


@pytest.fixture
def scan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*options, log=LOG, email=None):
        files = {name: text for name, text in (("a.visits", log), ("a.eml", email)) if text}
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return urlcrack("scan", *options, *files)

    return run


def lines(result, *keys):
    return [tuple(record[key] for key in keys) for record in map(json.loads, result[1].splitlines())]


def test_a_row_has_its_times_and_clients(scan):
    rows = lines(scan("--json", email=EMAIL), "link", "count", "first_seen", "last_seen", "clients", "about")
    assert rows == [
        (PHISH, 4, "2026-01-12T09:00:00+00:00", "2026-01-13T08:00:00+00:00", ["ann", "bob"], None),
        (SEARCH, 1, *["2026-01-12T09:21:00+00:00"] * 2, ["ann"], "A Google search for “is this a scam”."),
        (SHOP, 1, *["2026-01-12T09:22:00+00:00"] * 2, ["anne"], None),
        ("https://help.example/", 1, *["2026-01-12T09:00:00+00:00"] * 2, [], None),
    ]
    shown = scan("--filter", "domain:evil.example")[1]
    assert "Seen 2026-01-12 09:20:11 to 2026-01-13 08:00:00 UTC by ann, bob" in shown
    assert "shop.example" not in shown
    assert "1 match among 5 links, 3 distinct" in shown


def test_a_repeated_link_takes_no_room():
    log = history(*[("2026-01-12T09:00:00Z", f"c{number % 3}", SHOP) for number in range(500)])
    job = scanned({"a.visits": log, "b.txt": f"{SHOP}\n" * 500}, Job(keeps_places=False))
    [row] = job.table.distinct
    assert (len(job.table.rows), row.times, job.table.link_count, row.clients) == (2, 1000, 1000, ["c0", "c1", "c2"])


def test_the_timeline_is_in_order_of_time(scan):
    result = scan("--timeline", "--json", email=EMAIL)
    assert lines(result, "datetime", "timestamp_desc", "link", "source", "severity", "client", "where") == [
        ("2026-01-12T09:00:00+00:00", "Email sent", PHISH, "a.eml", "danger", None, "a.eml"),
        ("2026-01-12T09:20:11.250000+00:00", "Visited", PHISH, "a.visits", "danger", "ann", "a.visits › line 2"),
        ("2026-01-12T09:21:00+00:00", "Visited", SEARCH, "a.visits", None, "ann", "a.visits › line 3"),
        ("2026-01-12T09:22:00+00:00", "Visited", SHOP, "a.visits", None, "anne", "a.visits › line 5"),
        ("2026-01-12T09:30:00+00:00", "Visited", PHISH, "a.visits", "danger", "bob", "a.visits › line 1"),
        ("2026-01-13T08:00:00+00:00", "Visited", PHISH, "a.visits", "danger", "ann", "a.visits › line 4"),
    ]
    messages = [message for (message,) in lines(result, "message")]
    assert messages[0].startswith("Email sent: “Your account” from Billing <it@bank.example> to ann@corp.example")
    assert messages[2] == f"Visited by ann: {SEARCH} · A Google search for “is this a scam”. · “Results”"
    assert lines(result, "status", "referrer")[4] == (200, "https://mail.example/")
    events = scan_in_library({"a.visits": LOG, "a.eml": EMAIL}, timeline=True).timeline
    assert [event.to_dict() for event in events] == list(map(json.loads, result[1].splitlines()))


def test_an_attached_email_has_its_own_date_and_findings(scan):
    head = "From: ann@corp.example\nDate: 13 Jan 2026 09:00 +0000\nContent-Type: multipart/mixed; boundary=b\n\n"
    harmless = f"From: a@shop.example\nDate: 11 Jan 2026 09:00 +0000\n\n{SHOP}\n"
    email = head + "".join(f"--b\nContent-Type: message/rfc822\n\n{each}\n" for each in (EMAIL, harmless)) + "--b--\n"
    events = lines(scan("--timeline", "--json", log=None, email=email), "datetime", "link", "severity")
    assert [(time[8:10], *rest) for time, *rest in events] == [
        ("11", SHOP, None),
        ("12", PHISH, "danger"),
        ("13", PHISH, "danger"),
    ]
    assert (SHOP, "2026-01-11T09:00:00+00:00") in lines(scan("--json", log=None, email=email), "link", "first_seen")


@pytest.mark.parametrize(
    ("options", "clients"),
    [
        (("--filter", "domain:evil.example"), [None, "ann", "bob", "ann"]),
        (("--filter", "domain:evil[.]example"), [None, "ann", "bob", "ann"]),
        (("--filter", "domain:www.google.com"), ["ann"]),
        (("--filter", "domain:mail.google.com"), []),
        (("--filter", "client:ANN"), ["ann", "ann", "ann"]),
        (("--filter", "bob"), ["bob"]),
        (("--filter", "results"), ["ann"]),
        (("--filter", "your account"), [None]),
        (("--since", "2026-01-12T10:22+01:00", "--until", "2026-01-12"), ["anne", "bob"]),
        (("--until", "2026-01-12T09:21"), [None, "ann"]),
    ],
)
def test_filtering_events(scan, options, clients):
    assert [client for (client,) in lines(scan("--timeline", "--json", *options, email=EMAIL), "client")] == clients


def test_a_range_counts_only_its_own_visits(scan):
    result = scan("--json", "--since", "2026-01-12T09:25", "--until", "2026-01-12", email=EMAIL)
    assert lines(result, "link", "count", "clients", "last_seen") == [(PHISH, 1, ["bob"], "2026-01-12T09:30:00+00:00")]


def test_lists_ignoring_and_failing(scan, tmp_path):
    (tmp_path / "block").write_text("shop.example")
    result = scan("--timeline", "--json", "--block", "block", "--filter", "blocked", "--fail-on", "danger")
    assert (result[0], lines(result, "link", "severity")) == (3, [(SHOP, "danger")])
    [(codes,)] = lines(scan("--json", "--filter", "evil"), "findings")
    result = scan("--timeline", "--json", "--ignore", ",".join(codes), "--fail-on", "note")
    assert (result[0], set(lines(result, "severity"))) == (0, {(None,)})


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Date: 12 Jan 2026 09:00:00 -0000", "Email sent"),
        ("Date: 12 Jan 2026 09:00:00", "Email sent (no time zone)"),
        ("Date: soon\nReceived: from a.example by b.example; 12 Jan 2026 04:00:00 -0500", "Email received"),
    ],
)
def test_an_email_without_links_is_an_event(scan, header, expected):
    result = scan("--timeline", "--json", log=None, email=f"From: a@b.example\nSubject: Hello\n{header}\n\nHello\n")
    assert lines(result, "datetime", "timestamp_desc", "link") == [("2026-01-12T09:00:00+00:00", expected, None)]


def test_times_that_are_missing_or_have_no_zone(scan):
    log = history(("2026-01-12T09:00", "ann", SHOP), (None, "bob", SHOP), ("0001-01-01T00:00+05:00", "eve", SHOP))
    assert lines(scan("--json", log=log), "first_seen", "clients") == [("2026-01-12T09:00:00", ["ann", "bob", "eve"])]
    _, output, errors = scan("--timeline", log=log)
    assert "2026-01-12 09:00:00 (no time zone)  Visited by ann" in output
    assert "leaves out 2 visits or emails without a time" in errors


def test_a_time_in_a_link_is_one_event(scan):
    link = "https://a.example/?expires=1767261600"
    log = history(*[(f"2026-01-12T09:0{minute}Z", "ann", link) for minute in range(2)])
    events = lines(scan("--timeline", "--json", log=log), "datetime", "timestamp_desc", "message")
    assert len(events) == 3
    assert events[0][:2] == ("2026-01-01T10:00:00+00:00", "Time in link")
    assert events[0][2].startswith(f"Time in link: {link} · Expires")
    assert lines(scan("--json", log=log), "timeline")[0][0][0]["time"] == "2026-01-01 10:00:00 UTC"
    fields = urlcrack("crack", "--get", "{time}|{timeline}|{about}", link, SEARCH)[1].splitlines()
    assert fields == [
        "2026-01-01 10:00:00 UTC|2026-01-01 10:00:00 UTC: Expires, by “expires”|",
        "||A Google search for “is this a scam”.",
    ]


def test_screens_mask_passwords_and_show_hidden_characters(scan):
    link = "https://www.google.com/search?q=ftp://u:hunter2@a.example/&password=1767261600"
    more = {"title": "ftp://u:hunter2@a.example/ \x1b[2J", "referrer": "https://u:hunter2@b.example/"}
    log = history(("2026-01-12T09:00Z", "\x1b[31mann", link, more))
    page = Page()
    page.scan({"a.visits": log})
    events = timeline(page)["events"]
    for event in events:
        del event["revealed_url"]
    for shown in (scan("--timeline", log=log)[1], scan(log=log)[1], str(events)):
        assert "Google search" in shown
        assert not [text for text in ("hunter2", "2026-01-01", "\x1b") if text in shown]


def test_csv_is_guarded_and_has_one_heading(scan, monkeypatch):
    monkeypatch.setattr("urlcrack.cli.commands.scan_timeline._ROWS_AT_ONCE", 2)
    log = LOG + history(("2026-02-01T00:00Z", "=1+1", SHOP, {"title": '=cmd|"/c calc"!A1\nsecond line'}))
    _, output, errors = scan("--timeline", "--format", "csv", log=log)
    rows = list(csv.DictReader(io.StringIO(output.removeprefix("\ufeff"))))
    assert (len(rows), output.count("\ufeff"), rows[-1]["client"], rows[-1]["title"][:2]) == (6, 1, "'=1+1", "'=")
    assert "2 cells were guarded" in errors


def test_only_the_terminal_folds_loads_away(scan):
    log = LOG + history(("2026-02-01T00:00Z", "ann", "https://cdn.example/a.png", {"role": "load"}))
    assert "--loads shows them" in scan("--timeline", log=log)[1]
    shown = ["a.png" in scan("--timeline", *options, log=log)[1] for options in ((), ("--loads",), ("--json",))]
    assert shown == [False, True, True]


def test_sorted_runs_give_the_same_timeline(scan, monkeypatch):
    rng = random.Random(1)
    log = history(*[(f"2026-01-12T09:{rng.randrange(60):02}Z", f"c{n}", f"{SHOP}/{n % 7}") for n in range(900)])
    in_memory = scan("--timeline", "--json", log=log)
    monkeypatch.setattr(sorted_runs, "RUN_LENGTH", 400)
    assert scan("--timeline", "--json", log=log) == in_memory
    monkeypatch.setattr("tempfile.tempdir", "missing")
    status, _, errors = scan("--timeline", log=log)
    assert (status, "Set TMPDIR" in errors) == (1, True)


@pytest.mark.parametrize(
    "options",
    [
        ("--timeline", "--by", "source"),
        ("--timeline", "--format", "xlsx"),
        ("--filter", "a", "--markdown"),
        ("--since", "yesterday"),
        ("--since", "2026-01-13", "--until", "2026-01-12"),
    ],
)
def test_options_that_cannot_work_are_refused(scan, options):
    status, output, errors = scan(*options)
    assert (status, output, options[0] in errors) == (2, "", True)


def timeline(page, zoom=None, start=0, count=10, **wanted):
    return page.call("scan_timeline", wanted=ALL_ROWS | wanted, zoom=zoom, bars=30, start=start, count=count)


def test_a_range_of_the_chart_filters_events_rows_and_exports():
    page = Page()
    page.scan({"a.visits": LOG, "a.eml": EMAIL})
    chart = timeline(page)["chart"]
    first = chart["bars"][0]
    assert chart["caption"] == "Events per hour, 2026-01-12 09:00 to 2026-01-13 09:00 UTC."
    assert first["words"] == "2026-01-12 09:00 to 10:00 UTC: 5 events, 3 with a danger"
    picked = {"since": first["since"], "until": first["until"]}
    answer = timeline(page, start=50, count=2, **picked)
    assert (answer["total"], answer["start"], answer["events"][0]["client"], answer["chart"]) == (5, 4, "bob", chart)
    zoomed = timeline(page, zoom=list(picked.values()))["chart"]
    assert zoomed["caption"] == "Events per 2 minutes, 2026-01-12 09:00 to 10:00 UTC."
    rows = page.call("scan_rows", wanted=ALL_ROWS | picked | {"text": "evil"}, start=0, count=9, summary=False)["rows"]
    assert [(row["count"], row["seen"]) for row in rows] == [(3, "2026-01-12 09:00:00 to 09:30:00 UTC")]
    assert page.call("timeline_export", kind="jsonl", wanted=ALL_ROWS | picked)["text"].count("\n") == 5
    assert b64decode(page.call("timeline_export", kind="csv", wanted=ALL_ROWS)["text"]).count(b"\r\n") == 7
    page.scan({"a.eml": EMAIL})
    assert [(answer := timeline(page))["total"], answer["has_history"], answer["notes"]] == [1, False, []]


def test_the_page_says_where_its_limit_lies(monkeypatch):
    monkeypatch.setattr(limits, "TIMELINE_VISITS", 3)
    page = Page()
    assert page.scan({"a.visits": LOG})["summary"]["links"] == 5
    answer = timeline(page)
    assert (answer["total"], "first 3 visits that were read, and leave out 2" in answer["notes"][0]) == (3, True)
    assert page.call("timeline_export", kind="csv", wanted=ALL_ROWS)["name"] == "timeline-partial.csv"


def test_bars_cover_any_stretch_of_time():
    rng = random.Random(1)
    for _ in range(300):
        first = datetime(rng.randrange(1900, 2100), 1, 1, tzinfo=UTC) + timedelta(seconds=rng.uniform(0, 3e7))
        last = first + timedelta(seconds=10 ** rng.uniform(-1, 11.3))
        _, edges = bucket_edges(first.timestamp(), last.timestamp(), most := rng.randrange(20, 100))
        assert edges[0] <= first.timestamp() < edges[1]
        assert edges[-2] <= last.timestamp() < edges[-1]
        assert len(edges) <= most + 1
        assert all(start < end for start, end in pairwise(edges))
