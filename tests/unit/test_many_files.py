"""Files that workers read give what they give in one process."""

import gzip
import subprocess

import pytest

from helpers.commands import COMMAND, ENVIRONMENT, urlcrack
from helpers.documents import har, phishing_mail, saved_sheet
from helpers.images import code, saved
from helpers.showing import Page, scanned
from urlcrack.views.exports import table as exports


def folder_of_many():
    files = {f"{number:02}.eml": phishing_mail().as_bytes().replace(b"help", b"%d" % number) for number in range(20)}
    return files | {
        "05.csv": saved_sheet().encode(),
        "06.har": har(("https://a.example/", 404, "")).encode(),
        "07.eml": b"",
        "08.log.gzip": gzip.compress(b"https://packed.example/"),
        "09.png": saved(code("https://qr.example/")),
        ".DS_Store": b"\0\0\0\1Bud1",
    }


@pytest.mark.parametrize("can_fork", [True, False])
def test_the_command_gives_the_same_on_all_cores(can_fork, tmp_path):
    for name, content in folder_of_many().items():
        (tmp_path / name).write_bytes(content)
    script = f"""if True:
        from urlcrack.cli import main
        from urlcrack.cli.parallel import workers
        workers.CAN_FORK, workers._START_AFTER_SECONDS = {can_fork}, -1
        main.run()"""
    arguments = ["scan", "--json", "--ignore", "text-mismatch", tmp_path]
    many = subprocess.run([COMMAND[0], "-c", script, *arguments, "--jobs", "2"], capture_output=True, env=ENVIRONMENT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("urlcrack.cli.scan_input._MANY_FILES", 999)
        alone = urlcrack(*arguments)
    assert (many.returncode, many.stdout.decode(), many.stderr.decode()) == alone
    assert "qr.example" in alone[1]


def test_workers_write_the_same_json_in_the_same_order():
    links = "".join(f"https://a.example/{number}?utm_source=é\n" for number in range(50))
    script = """if True:
        from urlcrack.cli import main
        from urlcrack.cli.commands import scan_json
        from urlcrack.cli.parallel import workers
        workers._START_AFTER_SECONDS, scan_json._MANY_ROWS, scan_json._ROWS_FOR_A_WORKER = -1, 0, 7
        main.run()"""
    command = [COMMAND[0], "-c", script, "scan", "--json", "--jobs"]
    alone, many = (
        subprocess.run([*command, jobs], input=links.encode(), capture_output=True, env=ENVIRONMENT, check=True).stdout
        for jobs in "12"
    )
    assert many == alone
    assert many.count(b"\n") == 50


def test_the_page_gives_the_same_even_if_it_misses_a_result():
    files, scanner, worker, by_worker = folder_of_many(), Page(), Page(), []
    scanner.plan(files)
    for number, (name, data) in enumerate(files.items()):
        if (packed := worker.call("scan_read", data, name=name, bare_domains=False)) and number:
            by_worker.append(name)
            scanner.call("scan_open_read", key=hash(name), packed=packed)
        elif number:
            scanner.call("scan_open", data, key=hash(name), name=name)
        scanner.call("scan_step", seconds=60)
    job, alone = scanner.session.job, scanned(dict([*files.items()][1:]))
    assert files.keys() - by_worker == {"00.eml", "05.csv", ".DS_Store"}
    assert exports.table_as_json(job.table.rows) == exports.table_as_json(alone.table.rows)
    assert list(job.sheets) == ["05.csv"]
