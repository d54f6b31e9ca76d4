"""Time and memory of the command on a gigabyte of log and of mailbox, and on a sheet with a million rows."""

import gzip
import random
import re
import shutil
import tempfile
from itertools import count, cycle
from pathlib import Path

from benchmarks.command import URLCRACK
from benchmarks.history import measure
from benchmarks.inputs import mixed, newsletter, ordinary
from benchmarks.real_emails import real_emails

SIZE = 2**30
LOG_LINKS, CLIENTS = 20_000, 250
ROWS = 1_000_000


def squid_lines():
    chance, links = random.Random(1), mixed(LOG_LINKS)
    for number in count():
        time, client = f"{1_772_532_000 + number / 20:.3f}", f"10.0.0.{chance.randrange(CLIENTS)}"
        link = links[int(LOG_LINKS * chance.random() ** 3)]
        yield f"{time}     50 {client} TCP_MISS/200 4000 GET {link} - HIER_DIRECT/203.0.113.9 text/html\n".encode()


def mailbox_entries():
    for email in cycle(real_emails() or list(map(newsletter, range(500)))):
        quoted = re.sub(rb"(?m)^From ", b">From ", email.replace(b"\r\n", b"\n").lstrip())
        yield b"From a@corp.example Mon Mar  2 10:00:00 2026\n" + quoted + b"\n\n"


def fill(path, pieces):
    """Gives the number of pieces."""
    with path.open("wb") as file:
        for number, piece in enumerate(pieces, 1):
            file.write(piece)
            if file.tell() >= SIZE:
                return number
    raise ValueError("There are too few pieces.")


def main():
    print("| Job | Time | Processor time | Memory |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        path, packed = Path(folder, "large"), Path(folder, "large.gz")
        lines = fill(path, squid_lines())
        with path.open("rb") as plain, gzip.open(packed, "wb", 1) as file:
            shutil.copyfileobj(plain, file)
        measure(f"1 GB of Squid's log in gzip, {lines:,} lines", [*URLCRACK, "scan", "--json", packed], folder)
        emails = fill(path, mailbox_entries())
        measure(f"1 GB of mailbox, {emails:,} emails", [*URLCRACK, "scan", "--json", path], folder)
        links = cycle([url for url in ordinary() if not {*',"'} & {*url}])
        sheet = Path(folder, "large.csv")
        sheet.write_text("id,link\n" + "".join(f"{row},{next(links)}#{row}\n" for row in range(ROWS)))
        measure(f"`--rows`, {ROWS:,} distinct links", [*URLCRACK, "scan", "--rows", sheet], folder)
