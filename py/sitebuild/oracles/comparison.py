"""Compare each model and the guards with the real parsers, and print the tables for docs/measurements.md."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Sequence

from sitebuild.environment import ROOT
from sitebuild.oracles import guards
from sitebuild.oracles.links import generate
from sitebuild.oracles.programs import ask, install
from sitebuild.oracles.repeats import wrong_claims
from urlcrack import crack
from urlcrack.analysis.parsers.readings import named_host, text_to_read
from urlcrack.catalog.parsers import all_models
from urlcrack.catalog.parsers.parser import REFUSED, UNKNOWN, Fields, Model, Reading
from urlcrack.syntax.parsed import read
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.text.vocabulary import Vocabulary

SAMPLE = ROOT / "tests/cases/parsers.jsonl"
_SAMPLE_SIZE = 650
_LEAST_AGREEMENT = 0.999
_SHOWN_MISSES = 5

Answers = dict[str, list[Fields | None]]


class Match(Vocabulary):
    ALL_FIELDS = "all fields"
    HOST = "host"
    UNKNOWN = "unknown"
    WRONG = "wrong"


def match_of(reading: Reading, real: Fields | None) -> Match:
    """Hosts must be equal letter for letter."""
    if reading.outcome is UNKNOWN:
        return Match.UNKNOWN
    if reading.outcome is REFUSED or real is None:
        return Match.ALL_FIELDS if reading.outcome is REFUSED and real is None else Match.WRONG
    if reading.host != real.host:
        return Match.WRONG
    return Match.ALL_FIELDS if (reading.port, reading.user, reading.path or "") == real[1:] else Match.HOST


def _compare(model: Model, version: str, links: Sequence[str], answers: Sequence[Fields | None]) -> bool:
    """Whether the model is good enough. Not knowing counts against it."""
    matches = [match_of(model.read(link), real) for link, real in zip(links, answers, strict=True)]
    counts, total = Counter(matches), len(links)
    agreement = (counts[Match.ALL_FIELDS] + counts[Match.HOST]) / total
    print(
        f"| {model.name} | {version} | {agreement:.3%} | {counts[Match.WRONG]:,} | {counts[Match.UNKNOWN]:,} "
        f"| {counts[Match.ALL_FIELDS] / total:.3%} | {answers.count(None) / total:.0%} |",
        flush=True,
    )
    if version != model.version:
        print(f"{model.name} is labelled {model.version}. Label it {version} and run with --record.", file=sys.stderr)
    if agreement < _LEAST_AGREEMENT:
        misses = [link for link, match in zip(links, matches, strict=True) if match is Match.WRONG]
        print(*map(ascii, sorted(misses, key=len)[:_SHOWN_MISSES]), sep="\n", file=sys.stderr)
    return agreement >= _LEAST_AGREEMENT


def _count_disputes(links: Sequence[str], answers: Answers) -> None:
    """Only web links that urlcrack takes as they are, since the real parsers were asked about that text."""
    disputes = found = 0
    for number, text in enumerate(links):
        link = read(text)
        hosts = [link.reached_host]
        hosts += [named_host(Reading(name, None, *each[number] or ())) for name, each in answers.items()]
        if link.scheme in SPECIAL_PORTS and len({host.name for host in hosts if host}) > 1:
            report = crack(text)
            if text_to_read(report.link) == text:
                disputes += 1
                found += any(finding.code == "parser-disagreement" for finding in report.findings)
    print(f"\nThe real parsers and a browser name two hosts on {disputes:,} web links; urlcrack reports {found:,}.")


def _record(links: Sequence[str], versions: dict[str, str], answers: Answers) -> None:
    """The parsers' versions, and then a line for each link: each answer, with the numbers of those that gave it."""
    rows: list[object] = [versions]
    for number, link in enumerate(links[:_SAMPLE_SIZE]):
        givers: dict[Fields | None, list[int]] = {}
        for parser, each in enumerate(answers.values()):
            givers.setdefault(each[number], []).append(parser)
        rows.append([link, *givers.items()])
    SAMPLE.write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser("python3 build.py oracles", description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--count", type=int, default=200_000)
    parser.add_argument("--record", action="store_true", help="renew the sample that the tests check")
    options = parser.parse_args()
    install()
    links, answers = generate(options.seed, options.count), Answers()
    versions: dict[str, str] = {}
    failures = [f"{server} takes another value of a repeated parameter." for server in wrong_claims()]
    print("| Parser | Version | Host or refusal agrees | Wrong | Does not know | All four fields agree | Refused |")
    print("| --- | --- | ---: | ---: | ---: | ---: | ---: |")
    for model in all_models():
        versions[model.name], answers[model.name] = ask(model.name, links)
        if not _compare(model, versions[model.name], links, answers[model.name]):
            failures.append(f"{model.name} agrees on fewer than {_LEAST_AGREEMENT:.1%}.")
    _count_disputes(links, answers)
    failures += guards.failures(versions, links, lambda parser, texts: ask(parser, texts)[1])
    if options.record:
        _record(links, versions, answers)
    sys.exit("\n".join(failures) or None)
