"""The command's standard streams when they are full, closed or one file, and the links and pipes in its folders."""

import json
import os
import subprocess

import pytest

from helpers.commands import COMMAND, ENVIRONMENT, urlcrack

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("clean < f > /dev/full", "The output cannot be written: No space left on device."),
        ("scan --format csv f > /dev/full", "The output cannot be written: No space left on device."),
        ("https://a.example/ >&-", "The output cannot be written: Bad file descriptor."),
        ("clean <&-", "Standard input cannot be read: Bad file descriptor."),
        ("clean < f >> f", "Standard input and output are the same file. Write to another file."),
        ("scan missing 2>&-", None),
        ("scan missing 2> /dev/full", None),
    ],
)
def test_a_stream_that_cannot_be_used(tmp_path, line, message):
    (tmp_path / "f").write_text("https://a.example/\n")
    command = ["sh", "-c", f'exec "$@" {line}', "sh", *COMMAND]
    done = subprocess.run(
        command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (1, f"urlcrack: {message}\n" if message else "")
    assert ("urlcrack:" in done.stdout, (tmp_path / "f").read_text()) == (False, "https://a.example/\n")


def test_nothing_in_a_folder_is_skipped_without_a_word(tmp_path):
    for name in ("top", "other"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(f"https://{name}.example/")
    for name, target in {"linked": "../other", "same": "../other", "loop": ".", "up": "..", "gone": "nothing"}.items():
        (tmp_path / "top" / name).symlink_to(target)
    os.mkfifo(tmp_path / "top/pipe")
    _, output, errors = urlcrack("scan", "--json", tmp_path / "top")
    links = [json.loads(line)["link"] for line in output.splitlines()]
    assert sorted(each for each in links if "example" in each) == ["https://other.example/", "https://top.example/"]
    assert sorted(line.split(": ")[1].rpartition("/")[2] for line in errors.splitlines()) == ["gone", "pipe", "up"]
