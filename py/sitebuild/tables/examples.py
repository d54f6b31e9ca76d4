"""The names that the model learns from, one for each site, and how much each counts."""

import random
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from sitebuild.tables import corpus, repositories
from sitebuild.tables.corpus import Split, split_of
from urlcrack.analysis.names.chosen import ChosenName, chosen_name
from urlcrack.analysis.names.likeness import pieces_of
from urlcrack.analysis.names.mentions import mentions_in
from urlcrack.analysis.names.model import is_scored
from urlcrack.catalog.brands import owner_of
from urlcrack.catalog.hosting import PlaceKind, Service, Trait
from urlcrack.catalog.known_sites import is_known_site
from urlcrack.catalog.tlds import is_vetted
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import read


class Group(Enum):
    PHISHING = auto()
    VISITED = auto()
    SMALL = auto()
    OTHER_HONEST = auto()


class Example(NamedTuple):
    name: ChosenName
    group: Group
    split: Split
    weight: float


# Lists of sites lack two kinds of honest name, so some are made up from these model-written words: the hosts
# in a company's email and logs, and the projects that people put on shared hosts.
_SUBDOMAINS = (
    "click clicks links link email e em mail mailer news newsletter go t track trk r url{0} em{0} click.e click.email "
    "links.mail view.email image.email cdn{0} static assets img images media api api.eu-west-1 events us-east-1.prod "
    "login sso auth secure account accounts my portal webmail support"
)
_PROJECTS = (
    "{0}-portfolio {0}-portfolio-{2} portfolio-{0} {0}-blog {0}-docs {0}-demo {0}-app {0}-dev {0}-site {0}-website "
    "{0}-resume {0}-cv {0}-ui {0}-js react-{0} vue-{0} my-{0} {0}-project {0}-game {0}-{1} {0}-{1} {0}{2}"
)
_APP_HOST = Service("", PlaceKind.SITE_HOST)
_MADE_UP = 6000
# Campaigns change, so reports from before this year count for less.
_RECENT_YEAR = 2024
_MOST_FOR_A_REPORTER = 6000


def _examples(hosts: Iterable[Host | None], group: Group, weight: float) -> list[Example]:
    """Of a site's hosts, any one is as likely to be taken."""
    by_site: dict[tuple[str, str], list[tuple[Host, ChosenName]]] = {}
    for host in hosts:
        name = chosen_name(host) if host and host.tld_exists else None
        if host and name and is_scored(name) and (name.service or not (is_vetted(host) or owner_of(host))):
            by_site.setdefault((name.label, name.suffix), []).append((host, name))
    chosen = map(random.Random(0).choice, by_site.values())
    return [Example(name, group, split_of(host), weight) for host, name in chosen]


def _hosts(links: Iterable[str]) -> Iterator[Host | None]:
    return (read(link).host for link in links)


def _phishing(links: Iterable[str], weight: float) -> list[Example]:
    """Without the names that no attacker chose: known sites, WordPress sites that were broken into, and accounts."""
    hosts = (host for host in _hosts(link for link in links if "/wp-" not in link) if host and not is_known_site(host))
    return [each for each in _examples(hosts, Group.PHISHING, weight) if not each.name.has(Trait.ACCOUNTS)]


def _without_thresholds(example: Example) -> Example:
    """Thresholds are set on visited and small sites alone, so the others have more to learn from."""
    return example._replace(split=Split.TRAINING) if example.split is Split.THRESHOLDS else example


def _reported() -> Iterator[Example]:
    """The most prolific reporters, who each follow one kind of site, count for less."""
    by_reporter: dict[str, list[repositories.PhishingReport]] = {}
    for report in repositories.phishing_reports():
        if report.year < repositories.TEST_YEAR:
            by_reporter.setdefault(report.reporter, []).append(report)
    for reports in by_reporter.values():
        older = _phishing((each.link for each in reports if each.year < _RECENT_YEAR), 0.5)
        examples = older + _phishing((each.link for each in reports if each.year >= _RECENT_YEAR), 2)
        excess = max(sum(each.weight for each in examples) / _MOST_FOR_A_REPORTER, 1)
        yield from (each._replace(split=Split.TRAINING, weight=each.weight / excess) for each in examples)


def phishing_examples() -> list[Example]:
    listed = map(_without_thresholds, _phishing(corpus.links_in(corpus.pinned("phishing-links.txt")), 4))
    # A site that is held out of the list is thereby held out of the reports too.
    return list({(each.name.label, each.name.suffix): each for each in chain(_reported(), listed)}.values())


def _made_up(visited: list[Example], small: list[Example]) -> Iterator[Example]:
    rng = random.Random(0)
    companies = [each.name for each in visited if each.split is Split.TRAINING and not each.name.service]
    people = [each.name.label for each in small if each.split is Split.TRAINING]
    for company in rng.sample(companies, _MADE_UP):
        subdomain = rng.choice(_SUBDOMAINS.split()).format(rng.randrange(10 ** rng.randint(1, 4)))
        project = rng.choice(_PROJECTS.split()).format(*rng.sample(people, 2), rng.randrange(100))
        for name in company._replace(text=f"{subdomain}.{company.label}"), ChosenName(project, "", _APP_HOST):
            yield Example(name, Group.OTHER_HONEST, Split.TRAINING, 1)


def visited_examples(hosts: list[Host]) -> list[Example]:
    """Honest tenants of shared hosts are scarce, so they count for more."""
    return [each._replace(weight=5) if each.name.service else each for each in _examples(hosts, Group.VISITED, 1)]


def other_honest_examples(visited: list[Example]) -> list[Example]:
    small = _examples(_hosts(corpus.links_in(corpus.pinned("small-sites.txt"))), Group.SMALL, 10)
    blogs = _examples(_hosts(repositories.chinese_blog_links()), Group.OTHER_HONEST, 5)
    services = _examples(_hosts(repositories.service_links()), Group.OTHER_HONEST, 2)
    # Brands register look-alikes of their own names, to keep them from others.
    services = [each for each in services if not mentions_in(each.name.text, pieces_of(each.name.text), [])]
    return [*small, *map(_without_thresholds, blogs + services), *_made_up(visited, small)]
