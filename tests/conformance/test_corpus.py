import pytest

from helpers.alarms import held_out, no_known_sites, tally
from helpers.every_rule import findings_of_every_rule
from helpers.line_commands import COMMANDS, both_ways
from helpers.samples import outside
from urlcrack import crack
from urlcrack.catalog.known_sites import is_known_site, listed_name
from urlcrack.catalog.tlds import is_example
from urlcrack.syntax.hosts import read_host


@pytest.mark.parametrize(
    ("name", "step", "least", "most"),
    [
        ("phishing-links", 3, 0.69, 1),
        ("ordinary-hosts", 3, 0, 0.001),
        ("small-sites", 1, 0, 0.008),
        ("ordinary-urls", 1, 0, 0.006),
    ],
)
def test_the_held_out_sites_are_within_the_limits(name, step, least, most):
    assert least <= tally(held_out(outside(f"corpus/{name}.txt"))[::step]).share <= most


def test_few_visited_sites_would_get_a_warning_if_the_list_did_not_have_them():
    with no_known_sites():
        assert 0.005 <= tally(held_out(outside("corpus/ordinary-hosts.txt"))[::3]).share <= 0.015


def test_every_visited_site_is_known():
    hosts = filter(None, map(read_host, outside("corpus/ordinary-hosts.txt").split()[::5]))
    assert [host.name for host in hosts if listed_name(host) and not is_example(host) and not is_known_site(host)] == []


def test_ordinary_links_raise_only_the_known_kinds_of_alarm():
    codes = tally(outside("corpus/ordinary-urls.txt").splitlines()).codes
    assert (codes.pop("secret-in-url"), codes.pop("domain-decoy")) == (8, 2)
    assert set(codes) <= {"odd-name", "shared-host", "brand-in-host", "lookalike-host"}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(command)[:40])
@pytest.mark.parametrize("name", ["ordinary-urls", "ordinary-hosts", "phishing-links"])
def test_the_commands_shortcuts_change_no_answer(name, command):
    lines = outside(f"corpus/{name}.txt").splitlines()
    quick, whole = both_ways(command, lines[:: len(lines) // 300])
    assert quick == whole


@pytest.mark.parametrize("name", ["ordinary-urls", "phishing-links"])
def test_traits_change_no_finding(name):
    for line in outside(f"corpus/{name}.txt").splitlines()[::20]:
        assert crack(line).findings == findings_of_every_rule(line)
