"""Logs, and the emails inside exports."""

import json
import re
from base64 import b64encode
from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook

from helpers import logs
from helpers.commands import urlcrack
from helpers.faults import cases, check
from helpers.logs import COMMON, STAMP, URL, UTC
from urlcrack.readers.events import Attachment, EmailHeaders, Link, Notice, Unread
from urlcrack.readers.extract import Extraction, extract
from urlcrack.readers.logs.times import time_of


def events(text, kind=Link, name=""):
    return [each for each in Extraction().events(Attachment(text.encode(), "", name)) if isinstance(each, kind)]


def urls(text, name=""):
    return [link.url for link in events(text, name=name)]


def assert_request(text, right, name=""):
    (link,) = [each for each in events(text, name=name) if not each.visit or each.visit.kind != "mention"]
    url, time, status = right
    assert (link.url, link.visit.client, link.visit.status) == (url, "10.0.0.5", status)
    assert link.visit.time == time_of(time)


def request(target, referrer="-", agent="-"):
    return f'10.0.0.5 - - {STAMP} "GET {target} HTTP/1.1" 200 1 "{referrer}" "{agent}"\n'


@pytest.fixture
def scan(tmp_path):
    def rows(name, text, *options):
        (tmp_path / name).write_text(text)
        return [json.loads(line) for line in urlcrack("scan", "--json", *options, tmp_path / name)[1].splitlines()]

    return rows


@pytest.mark.parametrize("case", cases("logs.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)


@pytest.mark.parametrize("name", logs.LINES)
def test_a_line_gives_its_link_with_time_client_and_status(name):
    line, right = logs.LINES[name]
    assert_request(f"Starting up.\r\n{line}\r\n", right)


@pytest.mark.parametrize("file", ["a.json", "a.log"])
@pytest.mark.parametrize("name", logs.RECORDS)
def test_a_json_record_does(name, file):
    record, right = logs.RECORDS[name]
    text = logs.as_json_lines(record if file == "a.json" or isinstance(record, dict) else record[0])
    assert_request(text, right, file)
    assert len(urls(text, file)) == 1


@pytest.mark.parametrize("name", logs.TABLES)
def test_a_row_under_a_header_does(name):
    text, right = logs.TABLES[name]
    assert_request(text, right, name)
    assert len(urls(text, name)) == 1


def test_a_header_holds_until_the_next_one_however_long_the_log():
    row = logs.IIS.splitlines(keepends=True)[-1]
    links = events(logs.IIS + row * 2000 + logs.BLUE_COAT)
    assert [link.url for link in links] == [URL] * 2002
    assert links[-1].where == "line 2007"


@pytest.mark.parametrize(
    ("target", "right"),
    [
        ("/go?u=https%3A%2F%2Fevil.example%2Fa%3Fb%3D1&x=1", ["https://evil.example/a?b=1"]),
        ("/go?u=https%253A%252F%252Fevil.example%252Fa", ["https://evil.example/a"]),
        ("/go?next=//evil.example/a&x=1", ["//evil.example/a"]),
        ("/go?u=aHR0cHM6Ly9ldmlsLmV4YW1wbGUvYQ==", ["https://evil.example/a"]),
        ("/proxy/https://evil.example/a", ["https://evil.example/a"]),
        (r"/\xC3\xBC?u=https://evil.example/\xC3\xBC\xFF", ["https://evil.example/%C3%BC%FF"]),
        ("/files/setup.zip?v=1.2", []),
    ],
)
def test_a_target_without_a_host_is_searched(target, right):
    links = events(request(target))
    assert [(link.url, link.visit.client) for link in links] == [(url, "10.0.0.5") for url in right]


def test_the_rest_of_a_record_and_the_lines_between_records_are_searched():
    text = "see <https://a.example/lo\n ng>\n" + request("/", "https://b.example/", r"Bot \"1\" (+http://c.example/)")
    found = [(link.url, link.where, link.visit and link.visit.kind) for link in events(text + "https://d.example/")]
    assert found == [
        ("https://a.example/long", "line 1", None),
        ("https://b.example/", "line 3", "referrer"),
        ("http://c.example/", "line 3", "mention"),
        ("https://d.example/", "line 4", None),
    ]


def test_a_host_header_cannot_bring_a_user_name_or_a_path():
    record = {"time": UTC, "src": "10.0.0.5", "host": "good.example@evil.example/x", "path": "/a"}
    assert [link.visit.kind for link in events(json.dumps(record))] == ["mention"]


def test_a_coded_link_inside_another_is_left_to_that_link():
    outer = "https://a.example/?u=https%3A%2F%2Fb.example%2F"
    assert urls(f"see {outer} and http%3a%2f%2fc.example%2Fx.") == [outer, "http://c.example/x"]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("3/13/2026 1:05:00 PM", "2026-03-13T13:05:00"),
        ("13/03/2026 10:00", "2026-03-13T10:00:00"),
        ("03.04.2026 10:00", "2026-04-03T10:00:00"),
        ("Mar 3, 2026 @ 10:00:00.500", "2026-03-03T10:00:00.500000"),
        ("2026-03-03 10:00:00 UTC", UTC),
        ("2026-03-03 10:00:00 CST", "2026-03-03T10:00:00"),
        ("Tue, 03 Mar 2026 10:00:00 -0500", "2026-03-03T10:00:00-05:00"),
        *((text, None) for text in ("03/04/2026 10:00", "2026-13-03 10:00", "0001-01-01T00:00:00Z", "12")),
    ],
)
def test_times(text, right):
    assert ((time := time_of(text)) and time.isoformat()) == right


@pytest.mark.parametrize(
    ("heading", "cells", "right"),
    [
        ("Time", ["46027.4166666667", "46028"], ["2026-01-05T10:00:00", "2026-01-06T00:00:00"]),
        ("Time", ["1/5/2026 10:00", "1/25/2026 10:00"], ["2026-01-05T10:00:00", "2026-01-25T10:00:00"]),
        ("Time", ["1/5/2026 10:00", "25/5/2026 10:00"], ["2026-05-01T10:00:00", "2026-05-25T10:00:00"]),
        ("TimeGenerated [UTC]", ["1/25/2026, 1:00:00.5 PM"], ["2026-01-25T13:00:00.500000+00:00"]),
        ("Date (local time)", ["2026-01-25 13:00"], ["2026-01-25T13:00:00"]),
    ],
)
def test_the_times_of_a_sheet(heading, cells, right):
    text = f"{heading},Client IP,URL\n" + "".join(f'"{cell}",10.0.0.5,{URL}\n' for cell in cells)
    assert [link.visit.time.isoformat() for link in events(text, name="a.csv")] == right
    assert events(text, Notice, "a.csv") == []


def test_a_sheet_says_that_its_dates_have_two_readings():
    text = "Time,Client IP,URL\n" + f"1/5/2026 10:00,10.0.0.5,{URL}\n" * 2
    assert [link.visit.time for link in events(text, name="a.csv")] == [None, None]
    assert [notice.where for notice in events(text, Notice, "a.csv")] == ["row 2"]


def test_a_row_that_starts_as_zeeks_header_hides_no_link():
    assert urls(f"#fields,{URL}\na,b\n", "a.csv") == [URL]


def test_defenders_remote_address_is_the_server():
    text = f"Timestamp,RemoteUrl,RemoteIP,LocalIP\n{UTC},{URL},203.0.113.9,10.0.0.5\n"
    assert_request(text, (URL, UTC, None), "a.csv")


def test_a_workbook_is_read_as_a_log():
    book, time = Workbook(), datetime(2026, 1, 5, 10)
    rows = [["Web activity"], [], ["Time", "Source IP", "URL", "Status"], [time, "10.0.0.5", URL, 200]]
    rows += [[46027.4166666667, "10.0.0.5", URL, 403], [time, "10.0.0.6", f'=HYPERLINK("{URL}")', 200]]
    for row in [*rows, [time, "10.0.0.7", "https://shown.example/", 200]]:
        book.active.append(row)
    book.active["C4"].hyperlink = book.active["C7"].hyperlink = URL
    book.save(file := BytesIO())
    assert [(link.url, link.where, *link.visit[1:3], link.visit.status) for link in extract(file.getvalue())] == [
        (URL, "Sheet!C4", time, "10.0.0.5", 200),
        (URL, "Sheet!C5", time, "10.0.0.5", 403),
        (URL, "Sheet!C6", time, "10.0.0.6", 200),
        (URL, "Sheet!C7", time, "10.0.0.7", 200),
    ]


@pytest.mark.parametrize(
    ("peer", "header", "right"),
    [
        ("10.0.0.2", "8.8.8.8, 198.51.100.7, 10.0.0.9", "198.51.100.7 via 10.0.0.2"),
        ("10.0.0.2", "unknown,2001:db8::1", "2001:db8::1 via 10.0.0.2"),
        ("127.0.0.1", "10.0.0.5, 10.0.0.9", "10.0.0.5 via 127.0.0.1"),
        ("203.0.113.5", "8.8.8.8", "203.0.113.5"),
        ("10.0.0.2", "-", "10.0.0.2"),
        ("10.0.0.2", "12345678", "10.0.0.2"),
    ],
)
def test_a_load_balancer_names_the_client(peer, header, right):
    line = f'{peer} - - {STAMP} "GET {URL} HTTP/1.1" 200 1 "-" "curl" "{header}"'
    record = json.dumps({"time": UTC, "remote_addr": peer, "url": URL, "http_x_forwarded_for": header})
    iis = f"#Fields: date time c-ip cs-uri X-Forwarded-For\n2026-03-03 10:00:00 {peer} {URL} {header.replace(' ', '+')}"
    assert [[link.visit.client for link in events(text)] for text in (line, record, iis)] == [[right]] * 3


def test_a_row_lists_the_client_and_its_proxy(scan):
    (row,) = scan("a.log", request(URL).replace("\n", ' "198.51.100.7"\n'))
    assert set(row["clients"]) == {"198.51.100.7", "10.0.0.5"}


def test_a_value_in_a_target_is_searched_though_it_has_no_scheme():
    assert urls(request("/page.html?id=7") + request("/go.php?to=evil.example.com/pay")) == ["evil.example.com/pay"]


@pytest.mark.parametrize(
    ("line", "client", "time"),
    [
        ("access.log.1:12:" + request(URL), "10.0.0.5", UTC),
        ("12:" + request(URL), "10.0.0.5", UTC),
        ("access.log:" + request(URL).replace("10.0.0.5", "2001:db8::1"), "2001:db8::1", UTC),
        ("\0" * 3000 + request(URL), "10.0.0.5", UTC),
        (f'[03/Mar/2026 10:00:00] "GET {URL} HTTP/1.1" 200 12', None, "2026-03-03 10:00"),
        (
            f"Mar 03 2026 10:00:00: %ASA-5-304001: 10.0.0.5 Accessed URL 203.0.113.9:{URL}",
            "10.0.0.5",
            "2026-03-03 10:00",
        ),
        (f'date=2026-03-03 time=11:00:00 tz="+0100" srcip=10.0.0.5 url="{URL}"', "10.0.0.5", UTC),
        (f'{UTC} heroku[router]: at=info method=GET url="{URL}" fwd="198.51.100.7" status=200', "198.51.100.7", UTC),
    ],
    ids=["grep -Hn", "grep -n", "grep -H", "truncated", "Django", "ASA", "FortiGate", "Heroku"],
)
def test_the_client_and_time_of_a_less_usual_line(line, client, time):
    assert [(link.url, link.visit.client, link.visit.time) for link in events(line, name="a.log")] == [
        (URL, client, time_of(time))
    ]


def test_a_text_that_is_searched_once_gets_each_records_place_client_and_role():
    url = "https://a.example/w_3,h_2/x"
    links = events(request(url, url) + request(url, url).replace("10.0.0.5", "10.0.0.6"))
    assert [(link.url, link.where, link.visit.client, link.visit.kind, link.role) for link in links] == [
        (url, where, client, kind, role)
        for where, client in (("line 1", "10.0.0.5"), ("line 2", "10.0.0.6"))
        for kind, role in (("request", "click"), ("referrer", "text"))
    ]


def test_a_list_of_links_is_no_log():
    for text in (
        f"date,url\n2026-03-03 10:00,{URL}\n",
        f"date,client,url\n2026-03-03,Acme,{URL}\n",
        json.dumps({"url": URL, "method": "GET", "user": "ann"}),
        f'"GET {URL} HTTP/1.1"',
    ):
        assert [(link.url, link.visit) for link in events(text)] == [(URL, None)]


def test_a_har_entry_keeps_its_time_and_status():
    entry = {"startedDateTime": "2026-03-03T11:00:00.000+01:00", "request": {"url": URL}, "response": {"status": 200}}
    (link,) = events(json.dumps({"log": {"entries": [entry]}}))
    assert (link.visit.time, link.visit.status) == (time_of(UTC), 200)


def test_a_logs_own_addresses_are_no_rows_unless_a_server_is_blocked(scan, tmp_path):
    text = logs.as_json_lines({"ts": UTC, "src_ip": "10.0.0.5", "dest_ip": "203.0.113.9", "dest_port": 22})
    assert scan("a.jsonl", text) == []
    (tmp_path / "list").write_text("203.0.113.9\n10.0.0.5")
    assert [row["link"] for row in scan("a.jsonl", text, "--block", tmp_path / "list")] == ["203.0.113.9"]


@pytest.mark.parametrize("export", [logs.GMAIL_RAW, logs.GMAIL_FULL, {"value": [logs.GRAPH]}, {"mime": logs.EMAIL}])
def test_an_email_in_json_is_read_as_one(export):
    text = json.dumps(export)
    assert [(link.url, link.text) for link in events(text)] == [(URL, "https://bank.example/")]
    assert [dict(email.headers)["subject"] for email in events(text, EmailHeaders)] == ["Invoice"]


def test_files_that_an_export_holds_are_read_and_those_it_leaves_out_are_named():
    files = [{"name": "a.txt", "contentBytes": b64encode(b"https://b.example/").decode()}, {"name": "b.pdf"}]
    graph = json.dumps(logs.GRAPH | {"attachments": files})
    assert urls(graph) == [URL, "https://b.example/"]
    part = {"mimeType": "application/pdf", "filename": "b.pdf", "headers": [], "body": {"attachmentId": "x"}}
    for text in (graph, json.dumps({"payload": part})):
        assert [each.where for each in events(text, Unread)] == ["$, b.pdf"]


def test_a_sheet_of_requests_or_emails_comes_back_with_its_results(tmp_path):
    for text in (logs.PROXY_CSV, f'id,message\n1,"{logs.EMAIL}"\n'):
        (tmp_path / "a.csv").write_text(text)
        assert URL in urlcrack("scan", "--rows", tmp_path / "a.csv")[1]


def test_an_email_is_never_read_as_a_log():
    assert [link.visit for link in events(f"From: a@example.org\nSubject: Hi\n\n{COMMON}\n")] == [None]


def alarms(rows):
    return sorted(code for row in rows for code in row["findings"] if row["severity"] in ("warning", "danger"))


ORDINARY = [
    "http://forum.example/viewtopic.php?t=1&sid=0123456789abcdef0123456789abcdef",
    "http://192.168.1.1/status",
    "https://ads.example/pixel?url=https%3A%2F%2Fnews.example%2F&next=http%3A%2F%2F10.0.0.7%2F",
    "https://app.example/callback?access_token=0123456789abcdef0123456789abcdef",
]


def test_ordinary_traffic_is_calm_but_its_secrets_stay_masked(scan, tmp_path):
    assert all(alarms(scan("links.txt", url)) for url in ORDINARY)
    rows = scan("a.log", "".join(request(url, url) for url in ORDINARY))
    assert (len(rows), alarms(rows)) == (len(ORDINARY), [])
    ticket = urlcrack("scan", "--markdown", tmp_path / "a.log")[1]
    assert "forum" in ticket
    assert "0123456789abcdef" not in ticket


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("http://shop.example/login?user=ann&password=hunter2hunter2", "secret-in-url"),
        ("http://169.254.169.254/latest/meta-data/", "ip-internal"),
        ("https://paypal.com@evil.example/", "userinfo-decoy"),
        ("https://shop.example/go?next=javascript:alert(1)", "redirect-parameter"),
    ],
)
def test_what_is_not_ordinary_stays_an_alarm(url, code, scan):
    assert code in alarms(scan("a.log", request(url)))


def test_lists_apply_to_every_link_of_a_record(scan, tmp_path):
    (tmp_path / "list").write_text("evil.example")
    text = request(
        "https://shop.example/go?next=https://evil.example/", "https://evil.example/a", "(+http://evil.example/b)"
    )
    assert alarms(scan("a.log", text, "--block", tmp_path / "list")).count("blocked") == 3


def test_a_log_that_an_email_brings_calms_nothing(scan):
    email = (
        f"From: a@example.org\nSubject: Hi\nContent-Disposition: attachment; filename=a.log\n\n{request(ORDINARY[1])}"
    )
    assert alarms(scan("a.eml", email)) == ["ip-internal"]


def test_records_in_a_list_keep_their_own_clients():
    records = [{"time": UTC, "src": f"10.0.0.{number}", "url": URL} for number in (1, 2)]
    links = events(json.dumps({"timestamp": UTC, "status": 200, "user": "ann", "results": records}))
    assert [link.visit.client for link in links] == ["10.0.0.1", "10.0.0.2"]


def test_the_timeline_tells_a_request_from_its_referrer_and_from_a_mention(scan):
    found = scan("a.log", request(URL, "https://b.example/", "Bot (+http://c.example/)"), "--timeline")
    assert [each["timestamp_desc"] for each in found] == ["Requested", "Given as referrer", "Mentioned in log"]


def test_no_place_in_a_record_hides_a_link():
    samples = [(line, "") for line, _ in logs.LINES.values()]
    samples += [(text, name) for name, (text, _) in logs.TABLES.items() if name != "http.tsv"]
    samples += [(json.dumps(record), "") for record, _ in logs.RECORDS.values()]
    hidden = []
    for text, name in samples:
        for word in re.finditer(r"""[^\s"',;=|{}\[\]]+""", text):
            changed = f"{text[: word.start()]}https://hidden.example/x{text[word.end() :]}"
            if not any("//hidden.example/x" in url for url in urls(changed, name)):
                hidden.append(changed[max(word.start() - 40, 0) : word.start() + 50])
    assert not hidden, "\n".join(hidden)


def test_a_string_that_only_looks_like_base64_costs_no_link():
    assert urls(json.dumps(["sha512-" + "A" * 86 + "==", "A" * 41 + "=", URL])) == [URL]
