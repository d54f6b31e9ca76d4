"""False alarms on harmless emails, warnings on lures, and the order of the two together.

The harmless emails are the files in the folder that URLCRACK_EMAILS names.
"""

import os
import random
from collections import Counter
from pathlib import Path

from helpers import lures
from helpers.alarms import held_out
from helpers.showing import scanned
from sitebuild.tables import corpus
from urlcrack.scan.sources import worst_first

FEED_SAMPLE = 300


def alarms_of(source):
    return [each.finding for each in source.findings if each.finding.severity != "note"]


def sources_of(emails):
    return scanned(emails).sources


def print_row(group, sources):
    alarms = list(map(alarms_of, sources))
    warned, dangers = sum(map(bool, alarms)), sum(bool(each) and each[0].severity == "danger" for each in alarms)
    counts = Counter(code for each in alarms for code in {finding.code for finding in each})
    codes = ", ".join(f"`{code}` {count}" for code, count in counts.most_common(4))
    shares = [f"{count} ({count / len(sources):.1%})" for count in (warned, dangers)]
    print(f"| {group} | {len(sources)} | {' | '.join(shares)} | {codes} |", flush=True)


def feed_lures():
    text = (corpus.FOLDER / "phishing-links.txt").read_text(encoding="utf-8")
    links = random.Random(1).sample(held_out(text), FEED_SAMPLE)
    return {f"{number}.eml": lures.around(url, number) for number, url in enumerate(links)}


def main():
    print("| Emails | Count | Warning or danger | Danger | Most often |\n| --- | --- | --- | --- | --- |")
    print_row("Lures that the rules were tuned on", sources_of(lures.tuning()))
    print_row("Lures written afterwards", later := sources_of(lures.held_out()))
    if corpus.FOLDER.exists():
        print_row("Lures around the corpus's held-out phishing links", sources_of(feed_lures()))
    if not (folder := os.environ.get("URLCRACK_EMAILS")):
        print("\n(Set URLCRACK_EMAILS to a folder of harmless emails to count false alarms.)")
        return
    harmless = sources_of({str(path): path.read_bytes() for path in sorted(Path(folder).rglob("*")) if path.is_file()})
    print_row("Harmless", harmless)
    # The harmless come first, so that they win every tie.
    top = worst_first([*harmless, *later])[: len(later)]
    print(f"\nMixed together, {sum(each in later for each in top)} of the first {len(top)} are the later lures.")
