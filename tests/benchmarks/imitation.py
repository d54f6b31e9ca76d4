"""What is warned of among the sites that nothing was learned from, and among dnstwist's look-alikes of a domain."""

import gzip
import random
import string
from importlib.resources import files

from dnstwist import Fuzzer

from benchmarks.timing import duration, seconds_each
from helpers.alarms import held_out, no_known_sites, tally
from sitebuild.tables import repositories
from sitebuild.tables.corpus import FOLDER
from urlcrack import HostList, crack
from urlcrack.analysis.link.places import tenancy_of
from urlcrack.catalog.hosting import Trait
from urlcrack.catalog.known_sites import known_sites, listed_name
from urlcrack.syntax.parsed import read

OWN_DOMAINS = (
    *("fabrikam.com", "northwind.com", "adventure-works.net", "minimill.org", "tailspintoys.io", "proseware.fr"),
    *("woodgrovebank.de", "alpineski.ch", "contoso-bank.co.uk", "litwareinc.com.au", "bank24online.com.br"),
)
JAPANESE_REPORTERS = {"KesaGataMe0", "romonlyht", "harugasumi", "Metemcyber", "masaomi346", "catnap707", "kubotaa3"}
WORDS = ["login", "secure", "mail", "hr", "portal"]
TLDS = ["com", "net", "org", "co", "info", "de", "xyz", "co.uk"]


def is_lookalike(host, protect):
    findings = crack(f"https://{host}/", protect=protect).findings
    return any(finding.title.startswith("The name imitates your") for finding in findings)


def row(group, urls):
    found = tally(urls)
    codes = ", ".join(f"`{code}` {count:,}" for code, count in found.codes.most_common(4))
    print(f"| {group} | {found.warned:,} of {found.links:,} | {found.share:.2%} | {codes} |", flush=True)


def new_reports():
    """One for each site that was first reported in the test year."""
    first = {}
    for report in repositories.phishing_reports():
        if host := read(report.link).host:
            first.setdefault(listed_name(host) or host.name, report)
    return [report for report in first.values() if report.year == repositories.TEST_YEAR]


def is_on_an_app_host(url):
    tenancy = tenancy_of(read(url))
    return tenancy and tenancy.front and {Trait.SETTLED, Trait.ACCOUNTS}.isdisjoint(tenancy.service.traits)


def corpus():
    if not FOLDER.exists():
        print("(The corpus is absent, and nothing can stand in for it.)")
        return
    names = ("phishing-links", "ordinary-hosts", "small-sites", "ordinary-urls")
    phishing, visited, small, urls = (held_out((FOLDER / f"{name}.txt").read_text(encoding="utf-8")) for name in names)
    print("| Gets a warning or a danger | Links | Share | Most often |\n| --- | --- | --- | --- |")
    row("Phishing.Database", phishing)
    row("Much-visited hosts", visited)
    with no_known_sites():
        row("The same, as if they were not known", visited)
        row("Of those, the ones on hosts for apps and site builders", list(filter(is_on_an_app_host, visited)))
    row("Small sites", small)
    row("Ordinary URLs", urls)
    row("Chinese blogs", held_out("\n".join(repositories.chinese_blog_links())))
    row("Domains of companies and their networks", held_out("\n".join(repositories.service_links())))
    reports = new_reports()
    row("TweetFeed, the test year", [each.link for each in reports])
    row("The same, from reporters in Japan", [each.link for each in reports if each.reporter in JAPANESE_REPORTERS])


def chance_matches():
    count = 1_000_000
    passed = sum(f"unlisted-{number}.com" in known_sites().sites for number in range(count))
    print(f"\nOf {count:,} made-up domains, {passed:,} pass for known sites.")


def lookalikes():
    print("\n| Protected domain | dnstwist's permutations | Caught |\n| --- | --- | --- |")
    for domain in OWN_DOMAINS:
        # It only makes names; nothing is looked up.
        fuzzer = Fuzzer(domain, dictionary=WORDS, tld_dictionary=TLDS)
        fuzzer.generate()
        hosts, protect = {each["domain"] for each in fuzzer.permutations()} - {domain}, HostList(domain)
        caught = sum(is_lookalike(host, protect) for host in hosts)
        print(f"| {domain} | {len(hosts):,} | {caught / len(hosts):.1%} |", flush=True)


def long_lists():
    rng = random.Random(1)

    def domains(count):
        return ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(5, 14))) + ".com" for _ in range(count)]

    print("\n| Protected domains | `crack` of a new host |\n| --- | --- |")
    for count in (1, 1000):
        protect = HostList("\n".join(domains(count)))
        seconds = seconds_each(lambda host, protect=protect: is_lookalike(host, protect), domains(10_000))
        print(f"| {count:,} | {duration(seconds)} |", flush=True)


def table_size():
    folders = (files("urlcrack.catalog") / name for name in ("tables", "brands", "hosting"))
    tables = [
        each.read_bytes() for folder in folders for each in folder.iterdir() if each.name.endswith((".txt", ".bin"))
    ]
    print(f"\nThe tables take {sum(len(gzip.compress(table)) for table in tables) / 1000:.0f} kB with gzip.")


def main():
    corpus()
    chance_matches()
    lookalikes()
    long_lists()
    table_size()
