"""Every subcommand, and how the process streams and ends."""

import csv
import io
import json
import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest

from helpers.commands import COMMAND, ENVIRONMENT, urlcrack, urlcrack_process
from helpers.documents import phishing_mail
from helpers.samples import TARGET, TRICKY, WRAPPED
from urlcrack import crack
from urlcrack.cli.arguments import COMMANDS


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["unwrap", WRAPPED["nested"], TRICKY["mimecast"]], f"{TARGET}\n{TRICKY['mimecast']}"),
        (["encode", "--mode", "form", "--safe", "/", "a b/é"], "a+b/%C3%A9"),
        (["decode", "--charset", "latin1", "K%F6ln"], "Köln"),
        (
            ["build", "--scheme", "https", "--host", "a.example", "--query", "q=a&b", "--query", "bare"],
            "https://a.example?q=a%26b&bare",
        ),
        (
            ["edit", "https://a.example/?a=1&b=2#f", "--set", "a=x", "--remove", "b", "--drop", "fragment"],
            "https://a.example/?a=x",
        ),
        (
            ["edit", "--inside", "r", "--host", "b.example", "/?r=https%3a%2f%2fa.example"],
            "/?r=https%3a%2f%2fb.example",
        ),
        (["resolve", "https://a.example/a/b", "../c"], "https://a.example/c"),
        (["normalize", "HTTP://A.example:80"], "http://a.example/"),
        (["clean", "https://a.example/?gclid=1"], "https://a.example/"),
        (["defang", "http://a.example"], "hxxp[:]//a[.]example"),
        (["refang", "hxxp[:]//a[.]example"], "http://a.example"),
        (
            [
                "https://a.example/%41?id=a+b&id=2",
                "--get",
                "{host} {query:id}\\t{query-all:id} {path} {url:path} {default:port}",
            ],
            "a.example a b\ta b 2 /A /%41 443",
        ),
    ],
)
def test_filters(arguments, expected):
    assert urlcrack(*arguments) == (0, expected + "\n", "")


def test_a_bad_line_keeps_its_place():
    status, output, errors = urlcrack(
        "unwrap", input="\ufeffhttps://a.example/\r\nhttps://b.example:x/\r\n\r\nhttps://c.example/"
    )
    assert (status, output, errors) == (
        1,
        "https://a.example/\n\n\nhttps://c.example/\n",
        "urlcrack: line 2: The port is not a number.\n",
    )
    assert urlcrack("decode", "--mode", "legacy", input="a%u000Ab%0D\rc\n")[1] == "a%0Ab%0D\nc\n"
    assert "\x1b" not in urlcrack("crack", "-\x1b]0;x")[2]
    assert urlcrack("decode", input="a%0Ab\nc\n")[1] == "a%0Ab\nc\n"
    assert urlcrack("encode", input="x" * 9 * 2**20 + "\nnext\n")[:2] == (1, "\nnext\n")


def test_crack_draws_prints_json_and_sets_the_status():
    status, output, _ = urlcrack(WRAPPED["nested"])
    assert status == 0
    assert all(word in output for word in ("DESTINATION", "evil.example", "Proofpoint v2", "ANATOMY", "FINDINGS"))
    assert [
        json.loads(line)["valid"]
        for line in urlcrack("crack", "--json", input="a.example\n\nhttp://[\n")[1].splitlines()
    ] == [True, False, False]
    assert urlcrack("crack", "--fail-on", "danger", "--markdown", TRICKY["hex"])[0] == 3
    assert urlcrack("crack", "--get", "{nope}", "x")[0] == 1
    assert urlcrack("crak", "x")[0] == 2


def test_compare():
    assert urlcrack("compare", "http://a.example", "HTTP://a.example/")[0] == 0
    status, output, _ = urlcrack("compare", "--json", "http://a.example/x", "http://a.example/x/")
    assert (status, json.loads(output)["differences"][0]["code"]) == (1, "trailing-slash")


def on_a_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=theirs,
        stderr=theirs,
        env=ENVIRONMENT | {"TERM": "xterm", "NO_COLOR": ""} | environment,
    )
    process.wait()
    os.write(theirs, b"END")
    output = b""
    while not output.endswith(b"END"):
        output += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    return output.decode()


def test_colour_is_ours_alone():
    hostile = "https://a.example/\x1b]0;x\x07\u202e?%1b[2J=%9b%1b[2J"
    assert "\x1b[1;34ma.example" in on_a_terminal(hostile)
    for arguments in (
        ["crack"],
        ["crack", "--get", "{path}{query}"],
        ["crack", "--json"],
        ["decode"],
        ["unwrap"],
        ["compare", "x"],
    ):
        assert not set(on_a_terminal(*arguments, hostile, NO_COLOR="1")) & set("\x1b\x07\x9b\u202e")


def test_scan(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/mail.eml").write_bytes(phishing_mail().as_bytes())
    (tmp_path / "in/bad.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "block.txt").write_text("collect.example\n", encoding="utf-16")
    status, output, errors = urlcrack("scan", tmp_path / "in")
    assert (status, "PDF" in errors, "4 links, 4 distinct: 1 danger" in output) == (1, True, True)
    status, output, _ = urlcrack(
        "scan", "--format", "jsonl", "--block", tmp_path / "block.txt", "--fail-on", "danger", tmp_path / "in"
    )
    assert (status, [json.loads(line)["listed"] for line in output.splitlines()]) == (
        3,
        [None, None, None, "blocked", None],
    )
    assert (
        urlcrack("scan", "--rows", input="a,b\n1,https://a.example/?gclid=1\n")[1]
        .splitlines()[1]
        .endswith(",https://a.example/,")
    )


@pytest.mark.parametrize("can_fork", [True, False])
def test_a_large_scan_gives_the_same_on_all_cores(can_fork):
    text = "".join(f"http://0x{number:x}/\n" for number in range(1, 2200))
    script = f"""if True:
        import atexit, sys
        from urlcrack.cli import main
        from urlcrack.cli.parallel import workers
        workers.CAN_FORK, workers._START_AFTER_SECONDS = {can_fork}, -1
        atexit.register(lambda: print("urlcrack.cli.parallel.pool" in sys.modules, file=sys.stderr))
        main.run()"""
    command = [COMMAND[0], "-c", script, "scan", "--format", "csv", "--jobs", "2"]
    many = subprocess.run(command, input=text.encode(), capture_output=True, env=ENVIRONMENT, check=True)
    assert (many.stdout.decode(), many.stderr) == (urlcrack("scan", "--format", "csv", input=text)[1], b"True\n")
    assert len(list(csv.reader(io.StringIO(many.stdout.decode())))) == 2200


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_and_the_statuses(name):
    output = urlcrack(name, "--help")[1]
    assert f"  urlcrack {name} " in output
    assert "exit status" in output


@pytest.mark.parametrize(("ending", "status"), [("pipe", 141), ("interrupt", 130)])
def test_lines_stream_and_endings_are_quiet(ending, status):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(
        [*COMMAND, "encode"], env=ENVIRONMENT, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as process:
        process.stdin.write(b"a b\n")
        assert process.stdout.readline() == b"a%20b\n"
        if ending == "pipe":
            process.stdout.close()
            process.stdin.write(b"more\n")
        else:
            process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (status, b"")


def test_severity_and_guesses():
    links = ["https://a.example/", "http://b.example@0x7f.1/?u=https://c.example/&v=https://d.example/"]
    output = urlcrack("crack", "--get", "{severity}|{guesses}", *links)[1]
    assert output == "|\ndanger|https://c.example/ https://d.example/\n"


def test_parts_of_a_plain_link_load_no_analysis():
    script = "import sys; from urlcrack.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    arguments = ["crack", "--get", "{host}", "https://a.example/", "", "http://b.example/é"]
    output = subprocess.check_output([COMMAND[0], "-c", script, *arguments], env=ENVIRONMENT, text=True)
    assert (output.startswith("a.example\n\nb.example\n"), "urlcrack.analysis" in output) == (True, False)


# Enough for other processes to start, with a bad line among each hundred.
MANY = "".join(f"http://a{number}.example{':x' * (number % 100 == 0)}/\n" for number in range(6000))


def test_many_lines_give_the_same_on_all_cores():
    one, many = (
        urlcrack_process("crack", "--json", "--fail-on", "warning", "--jobs", jobs, input=MANY) for jobs in "13"
    )
    assert one == many
    assert (many[1].count("\n"), many[2].splitlines()[-1]) == (6000, "urlcrack: line 5901: The port is not a number.")


@pytest.mark.parametrize(("ending", "status"), [("end", 0), ("pipe", 141), ("interrupt", 130)])
def test_a_pipe_that_slows_down_is_still_answered_line_by_line(ending, status):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*COMMAND, "crack", "--get", "{host}{findings}", "--jobs", "2"]
    with subprocess.Popen(
        command, env=ENVIRONMENT, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as process:
        for count in (*[500] * 10, 1, 1):
            process.stdin.write(b"https://a.example/\n" * count)
            process.stdin.flush()
            assert [process.stdout.readline() for _ in range(count)] == [b"a.example\n"] * count
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        elif ending == "pipe":
            process.stdout.close()
            os.write(process.stdin.fileno(), b"https://a.example/\n")
        else:
            process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (status, b"")


@pytest.mark.skipif(not any(Path("/proc").glob("self/task/*/children")), reason="It finds the workers in /proc.")
def test_a_worker_that_dies_fails_the_command(tmp_path):
    (tmp_path / "lines").write_text(MANY.replace(":x", "") * 5)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (
        (tmp_path / "lines").open() as lines,
        subprocess.Popen([*COMMAND, "--json", "--jobs", "2"], env=ENVIRONMENT, stdin=lines, **pipes) as process,
    ):
        for _ in range(6000):
            process.stdout.readline()
        states = (path.read_text() for path in Path("/proc").glob(f"{process.pid}/task/*/children"))
        os.kill(int("".join(states).split()[0]), signal.SIGKILL)
        complaint = process.communicate(timeout=60)[1]
    assert (process.returncode, b"the output is cut short" in complaint) == (1, True)


def test_the_name_of_a_file_does_not_pass_for_a_link_unremarked(tmp_path):
    (path := tmp_path / "links.txt").write_text("https://a.example/?utm_source=x\n")
    _, output, complaint = urlcrack("clean", path)
    assert (output, "the file of that name is not opened" in complaint) == (f"{path}\n", True)
    assert urlcrack("encode", path)[2] == ""


def test_json_is_printable_ascii_for_any_text():
    links = ["https://a.example/", "https://a.example/%7F", "https://a.example/é\u202e", "https://a.example/\udcff"]
    _, output, _ = urlcrack("crack", "--json", *links)
    assert output.isascii()
    assert output.replace("\n", "").isprintable()
    assert [json.loads(line) for line in output.splitlines()] == [crack(link).to_dict() for link in links]


def test_a_link_that_holds_itself_is_searched_once_for_signatures():
    link = "https://a.example/L0/x"
    assert urlcrack("edit", "--fragment", "f", link) == (0, link + "#f\n", "")


def test_no_process_outlives_a_command_that_is_killed(tmp_path):
    (tmp_path / "lines").write_text("https://a.example/\n" * 50_000)
    with (
        (tmp_path / "lines").open() as lines,
        subprocess.Popen(
            [*COMMAND, "--json", "--jobs", "3"],
            env=ENVIRONMENT,
            stdin=lines,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process,
    ):
        for _ in range(2500):
            process.stdout.readline()
        process.kill()
        # The output ends only once the last of them has let go of it.
        assert process.communicate(timeout=60)[1] == b""
        assert process.returncode == -signal.SIGKILL
