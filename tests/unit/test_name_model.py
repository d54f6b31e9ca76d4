"""The model of phishing names, and the reasons that it gives. The inputs are model-written and model-labelled."""

import pytest

from urlcrack import crack
from urlcrack.analysis.names.chosen import ChosenName
from urlcrack.analysis.names.model import Resemblance, heaviest_parts, resemblance_of


def alarms(link):
    return [finding for finding in crack(f"https://{link}").findings if finding.severity != "note"]


@pytest.mark.parametrize(
    ("host", "parts"),
    [
        ("ctnqbyvpkzxhw.com", ["“ctnqbyvpkzxhw”"]),
        ("xkqzvbnwp.top", ["“xkqzvbnwp”", "the TLD “.top”"]),
        ("garden-verify-login.com", ["“verify”", "“login”"]),
    ],
)
def test_the_reason_says_what_was_seen(host, parts):
    (finding,) = alarms(host)
    assert finding.code == "odd-name"
    assert all(words in finding.detail for words in ["not among the known ones", *parts])
    assert "garden" not in finding.detail


@pytest.mark.parametrize(
    "links",
    [
        "vshymanskyy.github.io szczepanski.github.io nguyenvanthanh.github.io jdoe1984.wordpress.com",
        "grzegorzbrzeczyszczykiewicz.pl mwangikamau.dev two-quiet-owls.com maria-lopez-portfolio.vercel.app",
        "login.smithplumbing.com click.email.smithplumbing.com url4821.smithplumbing.com smithplumbing.com/login",
        "open.convertkit-mail4.com/a fwjri.stripocdn.email/a.png email.mg2.substack.com/o/a",
    ],
)
def test_peoples_names_and_a_small_companys_hosts_raise_no_alarm(links):
    assert [link for link in links.split() if alarms(link)] == []


@pytest.mark.parametrize("subdomain", ["www", "blog", "library.university.museum", "xn--mnchen-3ya", "a" * 60])
def test_no_subdomain_calms_a_warning(subdomain):
    assert [finding.code for finding in alarms(f"{subdomain}.ctnqbyvpkzxhw.com")] == ["odd-name"]


def test_a_weak_resemblance_needs_a_second_sign():
    name = ChosenName("monrey", "xyz", None)
    assert resemblance_of(name) is Resemblance.WEAK
    assert alarms("monrey.xyz/about") == []
    (finding,) = alarms("monrey.xyz/signin")
    assert "somewhat resembles" in finding.title
    assert "The path has “signin”" in finding.detail


@pytest.mark.parametrize("text", ["a", "-", "a.b", "_.-", "é.a", "a" * 240])
def test_any_name_has_a_heaviest_part(text):
    parts = heaviest_parts(ChosenName(text, "com", None))
    assert parts
    assert all(part in text for part in parts)


@pytest.mark.parametrize("link", ["..weebly.com", "xkqzvbnwp..pages.dev", "sites.google.com/view/xkqzvbnwp./a"])
def test_an_empty_label_is_not_scored(link):
    assert not any("resembles" in finding.message for finding in alarms(link))
