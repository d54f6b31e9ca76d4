"""Loading a block list of 1,000,000 names, beside reading the same file's lines into a set."""

import random
import string
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import duration

LINES = {
    "plain": "{}",
    "hosts": "0.0.0.0 {}",
    "Adblock": "||{}^",
    "dnsmasq": "local=/{}/",
    "Unbound": 'local-zone: "{}." always_null',
    "RPZ": "{0} CNAME .\n*.{0} CNAME .",
    "CSV": "7,{},phishing",
}
SET, HOST_LIST = "set(path.read_text().splitlines())", "HostList(path.read_text())"
# Linux hands a parent's ru_maxrss down to its child, so the peak comes from /proc.
PROGRAM = """
import re, sys, time
from pathlib import Path
from urlcrack import HostList
path, began = Path(sys.argv[1]), time.process_time()
loaded = {}
print(time.process_time() - began, re.search(r"VmHWM:\\s+(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def names(count):
    """Some have an ending in Punycode, as in published lists."""
    rng = random.Random(0)
    for _ in range(count):
        label = "".join(rng.choices(string.ascii_lowercase + string.digits, k=rng.randint(6, 18)))
        ending = "xn--p1ai" if rng.random() < 0.002 else rng.choice(("com", "net", "top", "co.uk", "pages.dev"))
        yield f"{rng.choice(('', '', 'www.', 'cdn-1.'))}{label}.{ending}"


def measured(code, path, rounds=2):
    """The least seconds and megabytes, each time in a new process."""
    command = [sys.executable, "-c", PROGRAM.format(code), path]
    seconds, kilobytes = min(tuple(map(float, subprocess.check_output(command).split())) for _ in range(rounds))
    return seconds, kilobytes * 1024 / 1e6


def main():
    listed = list(names(1_000_000))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list.txt")
        for name, line in LINES.items():
            # A table is read row by row.
            count = 100_000 if name == "CSV" else len(listed)
            path.write_text("".join(line.format(each) + "\n" for each in listed[:count]))
            (ours, megabytes), (least, _) = (measured(code, path) for code in (HOST_LIST, SET))
            print(
                f"| {name}, {count:,} names | {duration(ours)} | {ours / least:.1f}× | {megabytes:.0f} MB |", flush=True
            )
