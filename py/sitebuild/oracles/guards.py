"""Hold the guards against the real parsers: none may read another host in a link that a guard lets through."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from urlcrack import URL, URLError, redirect_target, request_target
from urlcrack.analysis.parsers.readings import spelling_aside
from urlcrack.catalog.parsers.parser import Fields

BASE = "https://good.example/a/b"
_GUARDS: tuple[Callable[[str], URL], ...] = (
    request_target,
    lambda text: redirect_target(text, BASE),
    # Wide, so that odd hosts get as far as the test for one reading.
    lambda text: redirect_target(text, BASE, ".example\n.com\n.org\nlocalhost\n0.0.0.0/0\n::/0"),
)

# A text, and the host that a guard judged.
type Passed = tuple[str, str]


def passed(links: Iterable[str]) -> list[Passed]:
    """Each result, and also the text that gave it if that has a scheme and is in ASCII."""
    found = {}
    for text in links:
        for guard in _GUARDS:
            with suppress(URLError):
                url = guard(text)
                found[url.href] = url.hostname
                if text.isascii() and text.lower().startswith(url.protocol):
                    found[text] = url.hostname
    return list(found.items())


def other_hosts(found: Sequence[Passed], answers: Sequence[Fields | None]) -> list[str]:
    """The texts in which a parser reads another host, or none. One that refuses a text goes nowhere."""
    return [
        text
        for (text, host), answer in zip(found, answers, strict=True)
        if answer is not None and spelling_aside(answer.host, "https") != host
    ]


def failures(
    parsers: Iterable[str], links: Iterable[str], ask: Callable[[str, list[str]], list[Fields | None]]
) -> list[str]:
    found, failed = passed(links), []
    print(f"\nThe guards let {len(found):,} texts through.\n")
    print("| Parser | Reads another host | Refuses |\n| --- | ---: | ---: |")
    for parser in parsers:
        answers = ask(parser, [text for text, _ in found])
        wrong = other_hosts(found, answers)
        print(f"| {parser} | {len(wrong):,} | {answers.count(None):,} |", flush=True)
        if wrong:
            failed.append(f"{parser} reads another host than the guards in {min(wrong, key=len)!a}.")
    return failed
