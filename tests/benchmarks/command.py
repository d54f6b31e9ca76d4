"""Whole processes, from start to exit."""

import compileall
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks import released
from benchmarks.inputs import generated, mixed, ordinary
from benchmarks.timing import duration, processor_seconds, row, seconds_each
from helpers.browsing import ROOT

URLCRACK = [sys.executable, "-m", "urlcrack"]
PLAIN_LOOP = """import sys
from urllib.parse import urlsplit
for line in sys.stdin:
    print(urlsplit(line.strip()).hostname)"""
JSON = "crack --json"
JOBS = ("crack --get '{host}'", "unwrap", "clean", "edit --set page=2", JSON)


def run(*command, **options):
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True, **options)


def timed(command, path, tree=ROOT):
    """Seconds on the clock and of processor time: the best of five runs, or of as many as start within 3 s."""
    times = []
    while len(times) < 5 and sum(clock for clock, _ in times) < 3:
        with path.open("rb") as lines:
            began, used = time.perf_counter(), processor_seconds()
            options = {"stdin": lines, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
            done = subprocess.run(command, env=released.environment(tree), check=False, **options)
            times.append((time.perf_counter() - began, processor_seconds() - used))
        # A bad line gives status 1, and so does a crash.
        if done.returncode > 1 or b"Traceback" in done.stderr or b"fault is urlcrack's" in done.stderr:
            raise RuntimeError(done.stderr.decode()[-1000:])
    return min(times)


def streams(name, lines, path):
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    loop = timed([sys.executable, "-c", PLAIN_LOOP], path)[0]
    for job in JOBS:
        command = [*URLCRACK, *shlex.split(job)]
        ours, processor = timed(command, path)
        old = released.tree() and timed(command, path, released.tree())[0]
        cells = [f"`{job}`, {len(lines):,} {name}", duration(ours), duration(processor)]
        cells += [
            "" if job == JSON else f"{duration(loop)}, {loop / ours:.2f}×",
            f"{duration(old)}, {old / ours:.1f}×" if old else "",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


def main():
    # An installed package comes compiled.
    compileall.compile_dir(ROOT / "py", quiet=1)
    links = generated("plain", 5) + generated("wrapped", 5)
    ours = seconds_each(lambda link: run(*URLCRACK, "crack", link), links)
    theirs = seconds_each(lambda link: run(Path(sys.executable).with_name("unfurl"), link), links)
    row("`urlcrack crack URL`", "unfurl", ours, theirs)
    inputs = {
        "ordinary": list(islice(cycle(ordinary()), 100_000)),
        "mixed": mixed(100_000),
        **{kind: generated(kind, 10_000) for kind in ("query-heavy", "wrapped")},
        "non-ASCII": generated("non-ASCII", 100_000),
        "URL": generated("plain", 1),
    }
    print("\n| Job | Time | Processor time | A loop over `urlsplit` | 0.2.0 |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in inputs.items():
            streams(name, lines, Path(folder, "lines.txt"))
