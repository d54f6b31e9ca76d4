"""A scan by mail: its sender, parts and roles, and the ticket."""

import csv
import hashlib
import io
import json
import mailbox
import zipfile
from email.message import EmailMessage

import pytest

from helpers.commands import urlcrack
from helpers.documents import phishing_mail
from helpers.showing import ALL_ROWS, Page, displayed, scanned
from urlcrack import HostList, extract
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.masked import Masker, Masking
from urlcrack.analysis.rules.rule import RULES
from urlcrack.scan.job import Job
from urlcrack.scan.selection import Selection
from urlcrack.views.exports import table as exports


def mail(sender="Pat <pat@shop.example>", body="Hello", headers="", kind="text/html", subject="Hello"):
    return f"{headers}From: {sender}\nTo: b@corp.example\nSubject: {subject}\nContent-Type: {kind}\n\n{body}\n"


def record(text, **lists):
    job = scanned({"a.eml": text}, Job(Lists(**{name: HostList(each) for name, each in lists.items()})))
    (source,) = job.sources
    return exports.source_record(source)


def lines(*arguments):
    return [json.loads(line) for line in urlcrack("scan", "--json", *arguments)[1].splitlines()]


@pytest.mark.parametrize("name", ["Remittance_88213.pdf.html", "Scan2027.PDF.exe", "Order4471.pdf.js"])
def test_a_file_name_is_not_masked_as_a_password(tmp_path, name):
    headers = f'Content-Disposition: attachment; filename="{name}"\n'
    (tmp_path / "a.eml").write_text(mail(headers=headers))
    ticket = urlcrack("scan", "--markdown", tmp_path / "a.eml")[1].replace("[.]", ".").replace("\\", "")
    assert f"“{name}” ends in" in ticket
    assert str(Masker(Masking.SECRETS).prose(f"{name} Winter!2027.com")) == f"{name} REDACTED"


def test_a_list_of_links_tells_of_a_danger_that_no_link_has(tmp_path):
    (tmp_path / "1.eml").write_text(mail(headers='Content-Disposition: attachment; filename="a.pdf.exe"\n'))
    (tmp_path / "2.eml").write_text(mail())
    assert "1 email with a danger about the sender or contents" in urlcrack("scan", tmp_path)[1]


def test_every_mail_of_a_folder_has_a_line_and_every_link_its_sources(tmp_path):
    shared = '<a href="https://shop.example/terms">Terms</a>'
    (tmp_path / "1.eml").write_text(mail(body=shared))
    (tmp_path / "2.eml").write_text(mail(body=shared + '<a href="https://evil.example/">bank.example</a>'))
    (tmp_path / "3.eml").write_text(mail())
    (tmp_path / "4.txt").write_text("")
    by_source = lines("--by", "source", tmp_path)
    assert [(each["source"][-5:], each["severity"], each["links"]) for each in by_source] == [
        ("2.eml", "danger", 2),
        ("1.eml", None, 1),
        ("3.eml", None, 0),
        ("4.txt", None, 0),
    ]
    assert list(by_source[0])[:8] == ["source", "from", "subject", "date", "severity", "findings", "links", "unread"]
    assert by_source[0]["sites"] == ["evil.example", "shop.example"]
    assert lines(tmp_path)[0]["sources"] == [str(tmp_path / "1.eml"), str(tmp_path / "2.eml")]
    rows = list(csv.reader(io.StringIO(urlcrack("scan", "--by", "source", "--format", "csv", tmp_path)[1])))
    assert [row[1] for row in rows] == ["from", *["Pat <pat@shop.example>"] * 3, ""]
    assert urlcrack("scan", "--by", "source", tmp_path)[1].count("Pat <pat@shop.example> · “Hello”") == 3


def test_the_mails_of_a_mailbox_or_an_archive_are_sources_of_their_own(tmp_path):
    box = mailbox.mbox(tmp_path / "in.mbox")
    for number in range(11):
        box.add(mail(subject=f"s{number}", body=f"https://h{number}.example/", kind="text/plain"))
    box.close()
    found = lines("--by", "source", tmp_path / "in.mbox")
    assert [(each["subject"], each["sites"]) for each in found] == [(f"s{n}", [f"h{n}.example"]) for n in range(11)]
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.eml", phishing_mail().as_bytes())
        archive.writestr("list.txt", "https://beside.example/")
    first, second = lines("--by", "source", tmp_path / "a.zip")
    assert (first["source"].endswith("a.zip › a.eml"), first["links"], second["sites"]) == (True, 4, ["beside.example"])
    assert [each["subject"] for each in first["attached_mails"]] == ["Earlier"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("=?utf-8?q?J=C3=BCrgen?= <j@a.example>", "Jürgen <j@a.example>"),
        ('"Doe, Jane" <j@a.example>', "Doe, Jane <j@a.example>"),
        ("Doe, Jane <j@a.example>", "Doe, Jane <j@a.example>"),
        ("j@a.example (Jane)", "Jane <j@a.example>"),
        ('"<ceo@corp.example>" <j@a.example>', "<ceo@corp.example> <j@a.example>"),
        ("=?utf-8?q?=3Cceo=40corp=2Eexample=3E=2C?= <j@a.example>", "<ceo@corp.example>, <j@a.example>"),
        ("(<ceo@corp.example>) <j@a.example>", "(<ceo@corp.example>) <j@a.example>"),
        ("Jane ( <j@a.example>", "Jane ( <j@a.example>"),
        ("Team: j@a.example, k@a.example;", "j@a.example, k@a.example"),
        ('"jane doe"@a.example', '"jane doe"@a.example'),
        ("=?utf-8?b?SsM=?= =?utf-8?b?tnJn?= <j@a.example>", "Jörg <j@a.example>"),
        ("j@a.example, k@a.example", "j@a.example, k@a.example"),
    ],
)
def test_the_address_is_the_real_one(written, shown):
    assert record(mail(written))["from"] == shown


@pytest.mark.parametrize(
    ("sender", "body", "severity"),
    [
        ("PayPal Service <a@notice.example>", "", "warning"),
        ("=?utf-8?b?UNCwedCg0LBs?= <a@notice.example>", "", "warning"),
        ("Micro\u200bsoft 365 <a@notice.example>", "", "warning"),
        ("Microsoft Support <help77@outlook.com>", "", "warning"),
        ("Microsoft <a@tenant.onmicrosoft.com>", "", "warning"),
        ("Chase Alerts <a@notice.example>", "", "warning"),
        (
            "PayPal <a@notice.example>",
            '<a href="https://www.paypal.com/">a</a><a href="https://bit.ly/x">b</a>',
            "warning",
        ),
        ('"ceo@corp.example" <a@notice.example>', "", "warning"),
        ("a@one.example, b@two.example", "", "warning"),
        ("Accounts", "", "note"),
        ('"Doe, Jane" </O=CORP/OU=GROUP (X)/CN=JDOE>', "", "note"),
        ('"jane@yahoo.com via Dev" <dev@lists.example>', "", "note"),
        ("Microsoft Outlook <MicrosoftExchange329e71ec88ae4615bbc36ab6ce41109e@corp.example>", "", "note"),
        *[(name + " <a@notice.example>", "", "warning") for name in ("\u202elaPyaP", "P.a.y.P.a.l", "UPS")],
        ('"ceo@gmail.com" <other@gmail.com>', "", "warning"),
        ("PayPal <evil@evil.example@paypal.com>", "", "warning"),
        *[
            ("PayPal <a@notice.example>", f'<a href="https://www.paypal.com/">a</a><a href="{url}">b</a>', "warning")
            for url in (
                "tel:+18005550100",
                "mailto:a@notice.example",
                "https://www.paypal.com/share?u=https://b.example/",
            )
        ],
        ("PayPal <a@mailer.example>", '<a href="https://www.paypal.com/">a</a><img src="https://c.example/p">', "note"),
        ("PayPal <service@mail.paypal.com>", '<a href="https://survey.example/">a</a>', None),
        ("Chase Miller <chase@firm.example>", "", None),
        ("Apple Valley School <office@school.example>", "", None),
        ("Jane (via Google Docs) <drive-shares-noreply@google.com>", "", None),
        ("pat@gmail.com <pat@gmail.com>", "", None),
    ],
)
def test_a_misleading_sender(sender, body, severity):
    found = record(mail(sender, body).encode())
    assert (found["severity"], "sender-name" in found["findings"]) == (severity, severity is not None)


def test_the_senders_domains_are_judged_like_any_host():
    assert record(mail(headers="Reply-To: a@micosoft.com\n"))["message"].startswith("Reply-To: The name imitates Micro")
    twin = record(mail("ceo@northw1nd.example"), protect="northwind.example")
    assert (twin["severity"], twin["findings"]) == ("danger", ["lookalike-host"])
    assert record(mail(headers="Return-Path: <a@x.evil.example>\n"), block="evil.example")["findings"] == ["blocked"]
    assert record(mail(), allow="corp.example")["findings"] == []
    assert record(mail("Northwind IT <a@b.example>"), protect="northwind.example")["findings"] == ["sender-name"]
    assert record(mail("Northwind IT <a@northwind.example>"), protect="northwind.example")["findings"] == []


@pytest.mark.parametrize(
    "written",
    [
        "<a@ evil.example>",
        "a @ evil.example",
        "=?utf-8?q?a=40evil.example?=",
        "<a@evil.example(x)>",
        "<a@evil.example, b@b.example>",
        "".join(f"u{number}@b.example, " for number in range(99)) + "a@evil.example",
    ],
)
def test_no_spelling_of_an_address_escapes_the_block_list(written):
    assert "blocked" in record(mail(headers=f"Reply-To: {written}\n"), block="evil.example")["findings"]


@pytest.mark.parametrize(
    "written",
    [
        "mx; dkim=pass\nAuthentication-Results: mx; dmarc=fail",
        "mx; spf=fail (of a(@evil.example) smtp.mailfrom=evil.example; dmarc=fail (p=none))",
        'mx; spf=fail (of a"b@evil.example); dmarc=fail; dkim=pass header.b="x"',
        "=?utf-8?Q?spf=3Dpass;_dmarc=3Dfail?=",
    ],
)
def test_a_recorded_failure_is_never_lost(written):
    assert record(mail(headers=f"Authentication-Results: {written}\n"))["findings"] == ["dmarc-failed"]


def test_a_shortener_is_among_the_sites_and_its_end_is_unknown():
    found = record(mail(body="https://www.paypal.com/ https://bit.ly/abc"))
    assert (found["sites"], found["unknown_ends"]) == (["bit.ly", "paypal.com"], 1)


@pytest.mark.parametrize("line", ["From what you say it is due.", "From a Mon Jan 4 on", "From x\nNote: y"])
def test_a_line_of_the_body_divides_no_mail(line):
    body = f'Hi,\n{line}\n<a href=3D"=68ttps=3A//evil=2Eexample/">pay</a>'
    start = "From - Mon Jan  4 10:00:00 2027\nContent-Transfer-Encoding: quoted-printable\n"
    assert record(mail(body=body, headers=start))["sites"] == ["evil.example"]


def test_a_piece_of_a_mail_is_unread_and_odd_parts_are_read():
    assert record(mail(kind="message/partial; id=1; number=2", body="aGVsbG8="))["findings"] == ["unread"]
    assert record(mail(kind="text/enriched", body="https://a.example<bold></bold>.b.example/"))["sites"] == [
        "b.example"
    ]
    named = "Content-Disposition: attachment; filename*=iso-8859-1''Gr%FC%DFe.txt\n"
    assert record(mail(headers=named))["attachments"][0]["name"] == "Grüße.txt"


def test_a_finding_on_the_sender_fails_the_scan_and_is_said(tmp_path):
    (tmp_path / "a.eml").write_text(mail("PayPal <a@notice.example>"))
    status, _, errors = urlcrack("scan", "--json", "--fail-on", "warning", tmp_path)
    assert (status, "uses the brand PayPal" in errors) == (3, True)
    assert "uses the brand PayPal" in urlcrack("scan", tmp_path)[1]


def test_only_the_topmost_results_count_and_no_comment_adds_one():
    headers = (
        'Authentication-Results: mx.corp.example;\n spf=softfail (of "; dkim=pass" (x); dkim=pass) '
        'smtp.mailfrom="a;dkim=pass"@b.example;\n dmarc=fail (p=none) header.from=shop.example\n'
        "Authentication-Results: forged.example; spf=pass; dkim=pass; dmarc=pass\n"
    )
    found = record(mail(headers=headers))
    assert [tuple(each.values()) for each in found["authentication"]] == [
        ("SPF", "softfail", "b.example", True),
        ("DMARC", "fail", "shop.example", True),
    ]
    assert found["findings"] == ["dmarc-failed"]
    outlook = "Authentication-Results: spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=a.example; compauth=pass\n"
    assert record(mail(headers=outlook))["authentication"][0]["result"] == "pass"


@pytest.mark.parametrize(
    ("written", "date"),
    [("4 Jan 2027 09:12 +0100", "2027-01-04T09:12:00+01:00"), ("soon", "soon"), ("1 Jan 99999 1:1", None)],
)
def test_a_date_that_is_none_stays_as_written(written, date):
    assert record(mail(headers=f"Date: {written}\n"))["date"] == (date or written)


def test_parts_are_a_tree_with_the_hashes_of_the_saved_files():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("in.txt", "x")
    message = EmailMessage()
    message["From"], message["Subject"] = "a@a.example", "x"
    message.set_content("Hello")
    message.add_attachment(packed.getvalue(), maintype="application", subtype="zip", filename="a.zip")
    page = Page()
    page.call("scan_plan", sources=[{"key": 1, "name": "a.eml", "size": 1}], bare_domains=False)
    page.call("scan_open", message.as_bytes(), key=1, name="a.eml")
    page.call("scan_step", seconds=60)
    parts = page.call("scan_sources", opened=None, count=9)["opened"]["parts"]
    assert [(each["depth"], each["name"], each["sha256"]) for each in parts] == [
        (0, "multipart/mixed", None),
        (1, "text/plain", None),
        (1, "a.zip", hashlib.sha256(packed.getvalue()).hexdigest()),
        (2, "in.txt", hashlib.sha256(b"x").hexdigest()),
    ]


PAGE = """<link rel=stylesheet href=https://style.example/><img src=https://picture.example/>
<p style="background:url(https://back.example/)">https://text.example/ <a href=https://click.example/>paypal.com</a>
<form action=https://submit.example/></form><iframe src=https://frame.example/></iframe>
<img src=https://both.example/><a href=https://both.example/>x</a><img src=http://3405803781/>"""


def test_every_link_has_its_role():
    roles = {link.url.split("/")[2].partition(".")[0]: link.role for link in extract(PAGE, "html")}
    assert {name for name, role in roles.items() if role == "load"} == {"style", "picture", "back", "3405803781"}
    assert [roles[name] for name in ("text", "click", "submit", "frame")] == ["text", "click", "submit", "script"]


def test_loads_come_last_and_are_folded_away_unless_they_have_a_warning(tmp_path):
    table = scanned({"a.html": PAGE}).table
    rows, folded = table.shown(Selection("finding", loads=False))
    assert [row.domain.partition(".")[0] for row in rows] == ["click", "both", "submit", "frame", "text", "203"]
    assert folded == 3
    assert len(table.shown(Selection(text="picture", loads=False))[0]) == 1
    (tmp_path / "a.html").write_text(PAGE)
    drawn = urlcrack("scan", tmp_path)[1]
    assert ("picture.example" in drawn, "3 more links" in drawn) == (False, True)
    assert "picture.example" in urlcrack("scan", "--loads", tmp_path)[1]
    assert len(lines(tmp_path)) == 9


@pytest.mark.parametrize("text", ["paypal", "NAMES ANOTHER", "danger", "role:click"])
def test_the_filter_finds_what_a_row_shows(text):
    assert "click.example" in [row.domain for row in scanned({"a.html": PAGE}).table.selected(Selection(text=text))]


def test_the_summary_has_words_and_only_real_domains():
    summary = Page().scan({"a.html": '<a href="javascript:x()">x</a><a href="https://a.example/">x</a>'})["summary"]
    assert (summary["domains"], summary["top_domains"]) == (1, [["a.example", 1]])
    assert summary["top_findings"] == [["Runs code", 1, "script-scheme"]]
    assert len({rule.label for rule in RULES.values()}) == len(RULES)


def test_a_row_opens_to_its_chain_findings_and_sources():
    page, url = Page(), "https://www.google.com/url?q=https://a.example/?next=https://b.example/"
    page.scan({"1.eml": mail(body=f'<a href="{url}">x</a>'), "2.eml": mail(body=f'<a href="{url}">bank.example</a>')})
    detail = page.call("scan_row", url=url, source=None)
    assert [len(detail["destination"][key]) for key in ("chain", "guesses")] == [2, 1]
    assert detail["findings"][0]["code"] == "text-mismatch"
    (_, first), _ = detail["sources"]
    assert page.call("scan_row", url=url, source=first)["findings"][0]["code"] != "text-mismatch"
    only = page.call("scan_rows", wanted=ALL_ROWS | {"source": first}, start=0, count=9, summary=False)
    assert [row["where"][:5] for row in only["rows"]] == ["1.eml"]
    assert page.call("scan_row", url="https://gone.example/", source=None) is None


def test_no_view_of_a_mail_shows_a_password_and_no_ticket_a_token(tmp_path):
    body = (
        '<a href="https://u:hunter2pw@a.example/?token=s3cretT0kenValue">https://u:hunter2pw@bank.example/</a>'
        '<a href="https://u:hunter2pw@a.example/?token=s3cretT0kenValue">www.bank.example</a>'
        '<a href="https://a.example/?next=sqlserver://db.example;password=hunter2pw">x</a>'
        '<a href="postgres://u:p@hunter2pw#x@db.example/">x</a>'
    )
    files = {"1.eml": mail(body=body, subject="See https://u:hunter2pw@a.example/"), "2.eml": mail()}
    page = Page()
    rows = page.scan(files)
    listed = page.call("scan_sources", opened=None, count=9)
    views = [rows, listed, page.call("scan_sources", opened=listed["lines"][0]["number"], count=9)]
    views += [page.call("scan_row", url=row["revealed_url"], source=None) for row in rows["rows"]]
    assert "hunter2pw" not in json.dumps(displayed(views))
    (tmp_path / "1.eml").write_text(files["1.eml"])
    made = page.call("scan_ticket", source=None, keep=[])
    for ticket in (made["text"], urlcrack("scan", "--markdown", tmp_path)[1]):
        assert [word for word in ("hunter2pw", "s3cretT0kenValue", "://", "a.example") if word in ticket] == []
        assert "Masked as REDACTED" in ticket
    keep = [each["number"] for each in made["values"] if "token" in each["name"]]
    assert "s3cretT0kenValue" in page.call("scan_ticket", source=None, keep=keep)["text"]


def test_a_ticket_keeps_the_mails_words_as_text_and_says_what_is_unfinished():
    page = Page()
    page.scan({"1.eml": mail("`x` <a@b.example>", subject="![x](https://t.example/p) <b>")})
    assert "`![x](hxxps[:]//t[.]example/p) <b>`" in page.call("scan_ticket", source=None, keep=[])["text"]
    page.plan({"1.eml": "x", "2.eml": "x"})
    assert "partial" in page.call("scan_ticket", source=None, keep=[])["text"]


@pytest.mark.parametrize(
    ("text", "html", "answer"),
    [
        ("https://a.example/\nhttps://b.example/", "", "scan"),
        ("See https://a.example/ and https://b.example/ today", "", "scan"),
        (mail(), "", "scan"),
        ("evil[.]com\nbad[.]com", "", "scan"),
        ("curl https://a.example/ -H 'Referer: https://b.example/'", "", "crack"),
        ("Click", '<a href="evil.example">Click</a>', "evil.example"),
        ("https://a.example/a-long-\npath?u=https://b.example/", "", "crack"),
        ("Open https://a.example/ now", "", "crack"),
        ("https://a.example/", '<a href="https://a.example/">https://a.example/</a>', "crack"),
        (
            "bank.example",
            '<img src="https://c.example/p"><a href="https://e.example/">bank.example</a>',
            "https://e.example/",
        ),
        ("a b", '<a href="https://a.example/">a</a> <a href="https://b.example/">b</a>', "rich scan"),
    ],
)
def test_a_paste_goes_to_its_view(text, html, answer):
    route = Page().call("route_paste", text=text, html=html)
    assert (
        route["revealed_url"] or "rich " * route["is_rich"] + ("scan" if route["is_for_scan"] else "crack")
    ) == answer


def test_outlooks_own_markup_is_no_link():
    assert (
        list(extract('<!--[if gte mso 9]><xml><o:idmap v:ext="edit" data="1" /><a href=#></xml><![endif]-->', "html"))
        == []
    )
