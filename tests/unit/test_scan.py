"""The scan job and its table."""

import io
import json

import msgforge
import openpyxl
import pytest

from helpers.commands import urlcrack
from helpers.documents import phishing_mail
from helpers.showing import Page, scanned
from urlcrack.scan.job import Job
from urlcrack.scan.selection import Selection
from urlcrack.views.exports import table as exports

MAIL = "From: a@corp.example\nTo: b@corp.example\nContent-Type: {}\nContent-Transfer-Encoding: {}\n\n{}"


def test_the_table_folds_without_hiding_a_finding():
    links = '<a href="https://a.example/X">x</a><a href="https://a.example/x">x</a><a href="https://a.example/x">bank.example</a>'
    table = scanned({"good": links}).table
    (row,) = table.selected(Selection())
    assert (row.times, row.case_variants, row.assessment.codes) == (3, 1, ("text-mismatch",))
    assert len(table.selected(Selection(fold=False))) == 3
    assert [each["count"] for each in json.loads(exports.table_as_json(table.distinct))] == [1, 2]


def test_a_folded_row_has_the_findings_and_texts_of_every_occurrence():
    texts = ("Sign in", "https://bank.example/", "Sign in", "Help")
    table = scanned({"a.html": "".join(f'<a href="http://3405803781/">{text}</a>' for text in texts)}).table
    (row,) = map(exports.record, table.distinct)
    assert {"ip-disguised", "text-mismatch"} <= set(row["findings"])
    assert (row["text"], table.codes["text-mismatch"]) == ("Sign in\nhttps://bank.example/\nHelp", 1)


def computed_workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(['=HYPERLINK("https://ok.example"&B1)', ".evil.example"])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: msgforge.Message(subject="x", text_body="word " * 2000).as_bytes()[:-1500],
        lambda: MAIL.format(
            "multipart/mixed; boundary=X", "7bit", "--Y\nContent-Transfer-Encoding: base64\n\neA==\n--Y--"
        ),
        computed_workbook,
    ],
)
def test_what_may_hide_links_is_never_passed_over_in_silence(make):
    job = scanned({"file": make()})
    assert [row.assessment.codes for row in job.table.rows if "ok.example" not in row.link.url] == [("unread",)]


def test_filters_apply_before_folding_and_can_be_exact():
    table = scanned({"a": "https://x.example/Ab https://notx.example/", "b": "https://x.example/aB"}).table
    assert [row.link.url for row in table.selected(Selection(text="b ›"))] == ["https://x.example/aB"]
    assert [row.times for row in table.selected(Selection(text="domain:x.example"))] == [2]


@pytest.mark.parametrize("format", ["table", "csv", "jsonl"])
def test_an_unread_attachment_is_a_warning_in_every_output(format, tmp_path):
    mail = phishing_mail()
    mail.clear_content()
    mail.add_attachment(b"7z\xbc\xaf\x27\x1c" + bytes(40), maintype="application", subtype="x-7z", filename="a.7z")
    (tmp_path / "a.eml").write_bytes(mail.as_bytes())
    status, output, _ = urlcrack("scan", "--format", format, "--fail-on", "warning", tmp_path / "a.eml")
    assert (status, "unread" in output, "a.7z" in output) == (3, True, True)


def test_the_links_of_many_small_files_make_one_task():
    files = {f"{file}.txt": "".join(f"https://h{file}.example/{at}\n" for at in range(50)) for file in range(400)}
    scanner, worker, finished, steps = Page(), Page(), [], []
    scanner.plan(files)
    for number, (name, text) in enumerate(files.items()):
        scanner.call("scan_open", key=hash(name), name=name, text=text)
        sizes = {"before": number, "own": 1, "after": len(files) - number - 1}
        while True:
            steps.append(scanner.call("scan_step", seconds=60, sizes=sizes, free=1, finished=finished))
            finished = [worker.call("scan_assess", task=task) for task in steps[-1]["tasks"]]
            if not steps[-1]["more"]:
                break
    assert (steps[0]["is_long"], sum(len(step["tasks"]) for step in steps), steps[-1]["fraction"]) == (True, 20, 1)
    assert exports.table_as_json(scanner.session.job.table.rows) == exports.table_as_json(scanned(files).table.rows)
    assert scanner.session.job.unfinished_rows() == []


@pytest.mark.parametrize("worker_works", [True, False])
def test_tasks_come_back_in_order_with_the_same_results(worker_works):
    text = "".join(f"https://h{number % 3000}.example/?u=https://paypa1.com/\n" for number in range(3500))
    scanner, worker, finished, started = Page(), Page(), [], 0
    for page in (scanner, worker):
        page.call("set_lists", texts={"block": ["h7.example"]})
    scanner.plan({"a.txt": text})
    scanner.call("scan_open", key=hash("a.txt"), name="a.txt", text=text)
    while (step := scanner.call("scan_step", seconds=60, free=2, finished=finished))["more"]:
        started += len(step["tasks"])
        finished = [
            worker.call("scan_assess", task=task) if worker_works else task | {"packed": ""} for task in step["tasks"]
        ][::-1]
    alone = scanned({"a.txt": text}, Job(scanner.session.lists))
    assert started == 2
    assert exports.table_as_json(scanner.session.job.table.rows) == exports.table_as_json(alone.table.rows)
