"""The list of known sites: its filter, and what each view says of it."""

import json

import pytest

from helpers.commands import urlcrack
from sitebuild.tables.site_filter import filter_of
from urlcrack import crack
from urlcrack.catalog.known_sites import SiteFilter, known_sites


def codes(link):
    return {finding.code for finding in crack(f"https://{link}").findings if finding.severity != "note"}


@pytest.mark.parametrize("count", [1, 40, 5000])
def test_a_filter_has_every_site_that_it_was_made_of(count):
    sites = [f"site-{number}.example" for number in range(count)]
    rows = filter_of(sites)
    assert all(site in SiteFilter(rows) for site in sites)
    assert rows == filter_of(sites[::-1])


def test_one_in_about_512_other_sites_passes_for_a_known_one():
    passed = sum(f"unlisted-{number}.com" in known_sites().sites for number in range(51_200))
    assert 70 <= passed <= 130


@pytest.mark.parametrize(
    ("link", "known"),
    [
        *(
            (link, True)
            for link in ("en.wikipedia.org/wiki/A", "WWW.Python.ORG./", "any.thing.bbc.co.uk", "www.weebly.com")
        ),
        ("www.google.com/url?q=https://www.debian.org/", True),
        ("microsoft.github.io", True),
        *(
            (link, False)
            for link in ("shipnotice.com", "ann-lee.weebly.com", "ann-lee.github.io", "ann.wordpress.com/a")
        ),
        *(
            (link, False)
            for link in ("sites.google.com/view/ann", "s3.amazonaws.com/ann/a", "wikipedia.org@shipnotice.com")
        ),
        ("www.google.com/url?q=https://shipnotice.com/", False),
        *((link, None) for link in ("bit.ly/a1", "203.0.113.5", "localhost", "intranet.corp", "co.uk")),
    ],
)
def test_the_report_says_whether_the_destination_is_known(link, known):
    answer = crack(f"https://{link}").to_dict()["known_site"]
    assert answer == (None if known is None else {"known": known, "list_date": known_sites().date.isoformat()})


@pytest.mark.parametrize("options", [[], ["--markdown"]])
@pytest.mark.parametrize(("host", "start"), [("www.debian.org", "Among the"), ("shipnotice.com", "Not among the")])
def test_the_terminal_and_the_ticket_say_it_with_the_date(options, host, start):
    output = urlcrack("crack", *options, f"https://{host}/")[1]
    assert start in output
    assert known_sites().date.isoformat() in output


def test_a_field_and_a_scan_say_it_too(tmp_path):
    links = ["https://www.debian.org/", "https://shipnotice.com/", "https://bit.ly/a1"]
    assert urlcrack("crack", "--get", "{known-site}", *links)[1].splitlines() == ["yes", "no", ""]
    (file := tmp_path / "links.txt").write_text("\n".join(links))
    rows = map(json.loads, urlcrack("scan", "--json", file)[1].splitlines())
    assert {row["link"]: row["known_site"] for row in rows} == dict(zip(links, [True, False, None], strict=True))


def test_a_known_site_is_not_judged_by_its_wording():
    assert codes("www.deutsche-bank-immobilien.de") == codes("yqxrvwozzgxgxxmfqvqn.info") == set()
    assert codes("www.deutsche-bank-wohnungen.de") == {"brand-in-host"}
    assert codes("yqxrvwozzgxgxxmfqvqm.info") == {"odd-name"}


@pytest.mark.parametrize(
    ("link", "code"),
    [
        ("chatgtp.com", "lookalike-host"),
        ("zzzz.games/setup.exe", "risky-download"),
        ("zzzz.games/paypal/login.php", "brand-in-path"),
        ("paypal.com.zzzz.games", "domain-decoy"),
    ],
)
def test_being_known_excuses_nothing_else(link, code):
    assert crack(f"https://{link}").known_site.known
    assert code in codes(link)
