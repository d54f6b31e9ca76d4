"""What is warned of in the half of the corpus that nothing was tuned on, and among dnstwist's twins of a domain."""

import gzip
import random
import string
from importlib.resources import files

from dnstwist import Fuzzer

from benchmarks.timing import duration, seconds_each
from helpers.alarms import held_out, tally
from sitebuild.tables.corpus import FOLDER
from urlcrack import HostList, crack

OWN_DOMAINS = (
    *("fabrikam.com", "northwind.com", "adventure-works.net", "minimill.org", "tailspintoys.io", "proseware.fr"),
    *("woodgrovebank.de", "alpineski.ch", "contoso-bank.co.uk", "litwareinc.com.au", "bank24online.com.br"),
)
WORDS = ["login", "secure", "mail", "hr", "portal"]
ENDINGS = ["com", "net", "org", "co", "info", "de", "xyz", "co.uk"]


def is_twin(host, protect):
    findings = crack(f"https://{host}/", protect=protect).findings
    return any(finding.title.startswith("The name imitates your") for finding in findings)


def corpus():
    if not FOLDER.exists():
        print("(The corpus is absent, and nothing can stand in for it.)")
        return
    print("| Gets a warning or a danger | Links | Share | Most often |\n| --- | --- | --- | --- |")
    for group, urls in held_out(lambda name: (FOLDER / name).read_text(encoding="utf-8")).items():
        found = tally(urls)
        codes = ", ".join(f"`{code}` {count:,}" for code, count in found.codes.most_common(4))
        print(f"| {group} | {found.warned:,} of {found.links:,} | {found.share:.2%} | {codes} |", flush=True)


def twins():
    print("\n| Protected domain | dnstwist's permutations | Caught |\n| --- | --- | --- |")
    for domain in OWN_DOMAINS:
        # It only makes names; nothing is looked up.
        fuzzer = Fuzzer(domain, dictionary=WORDS, tld_dictionary=ENDINGS)
        fuzzer.generate()
        hosts, protect = {each["domain"] for each in fuzzer.permutations()} - {domain}, HostList(domain)
        caught = sum(is_twin(host, protect) for host in hosts)
        print(f"| {domain} | {len(hosts):,} | {caught / len(hosts):.1%} |", flush=True)


def long_lists():
    rng = random.Random(1)

    def domains(count):
        return ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(5, 14))) + ".com" for _ in range(count)]

    print("\n| Protected domains | `crack` of a new host |\n| --- | --- |")
    for count in (1, 1000):
        protect = HostList("\n".join(domains(count)))
        seconds = seconds_each(lambda host, protect=protect: is_twin(host, protect), domains(10_000))
        print(f"| {count:,} | {duration(seconds)} |", flush=True)


def table_size():
    folders = (files("urlcrack.catalog") / name for name in ("tables", "brands", "hosting"))
    tables = [each.read_bytes() for folder in folders for each in folder.iterdir() if each.name.endswith(".txt")]
    print(f"\nThe tables take {sum(len(gzip.compress(table)) for table in tables) / 1000:.0f} kB with gzip.")


def main():
    corpus()
    twins()
    long_lists()
    table_size()
