import pytest

from helpers.alarms import held_out, tally
from helpers.every_rule import findings_of_every_rule
from helpers.line_commands import COMMANDS, both_ways
from helpers.samples import outside
from urlcrack import crack


@pytest.fixture(scope="module")
def groups():
    return held_out(lambda name: outside(f"corpus/{name}"))


@pytest.mark.parametrize(
    ("group", "least", "most"),
    [
        ("Phishing sites, one link each", 0.55, 1),
        ("Ordinary hosts", 0, 0.005),
        ("Ordinary URLs", 0, 0.005),
        ("Ordinary sites on shared hosts", 0, 0.2),
        ("The same, without blog and business hosts", 0, 0.2),
    ],
)
def test_the_held_out_half_is_within_the_limits(groups, group, least, most):
    assert least <= tally(groups[group]).share <= most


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
