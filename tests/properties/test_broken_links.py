"""A link is judged as a whole wherever a line break falls in it, and a list is not joined."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.showing import scanned
from urlcrack import HostList, crack, extract, refang
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.scan.job import Job

LISTS = Lists(HostList("evil.example"), HostList("corp.example google.com"))
LINKS = [
    "https://corp.example.evil.example/login",
    "https://corp.example-id.evil.example:8443/a/b.html?c=d&e=f#g",
    "https://corp.example@evil.example/login",
    "https://corp.example:1@evil.example/",
    "hxxps://www[.]corp[.]example[.]evil[.]example/signin",
    "www.corp.example.evil.example/login",
    "corp.example.evil.example/login",
    "https://www.google.com/url?q=https://corp.example.evil.example/login",
    "https://www.google.com/url?q=https%3A%2F%2Fcorp.example.evil.example%2Flogin",
]
FORMS = [("{}", "\n"), ("Please sign in at {} today.", "\r\n"), ("> Sign in at\n> {}\n> Thank you", " \n> ")]


def broken(link, form, line_break):
    return [form.format(link[:at] + line_break + link[at:]) for at in range(1, len(link))]


def listings_in_scan(text):
    return {row.assessment.listing for row in scanned({"a.txt": text}, Job(LISTS)).table.rows}


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(("form", "line_break"), FORMS)
def test_a_blocked_link_is_blocked_wherever_it_is_broken(link, form, line_break):
    texts = broken(link, form, line_break)
    assert [text for text in texts if crack(text, block=LISTS.block).listing != "blocked"] == []
    assert [text for text in texts if listings_in_scan(text) - {"not allowed"} != {"blocked"}] == []


@pytest.mark.parametrize("link", [link for link in LINKS if "://" in link])
def test_a_link_in_two_pieces_is_read_joined(link):
    for text in broken(link, "{}", "\n"):
        # Where each line is a whole link, as in `https://www.co⏎rp.example`, the text is a list.
        found = [each.url for each in extract(text, "text")]
        assert found[0] == refang(link) or found == refang(text).split("\n"), text


def test_both_readings_are_checked():
    text = "See https://evil.example\n.corp.example/login"
    assert (crack(text, block=LISTS.block).listing, listings_in_scan(text)) == ("blocked", {"blocked"})
    # A phone opens the second line alone.
    text = "See https://x\nevil.example/login"
    assert (crack(text, block=LISTS.block).listing, listings_in_scan(text)) == ("blocked", {"blocked"})


@pytest.mark.parametrize(("first", "second"), [("https://a.co", "m-x.top/a"), ("https://www.b.in", "fo.evil.top/")])
@pytest.mark.parametrize(("form", "line_break"), FORMS)
def test_a_line_that_completes_a_tld_is_read_in_all_three_ways(first, second, form, line_break):
    text = form.format(first + line_break + second)
    assert [(each.url, each.uncut) for each in extract(text, "text")] == [(first + second, first), (second, None)]
    assert crack(text).link.text == first + second


def test_a_soft_break_of_raw_email_is_removed():
    text = '<a class=3D"x"> https://m.corp.exam=\nple/outbou=\nnd/a.png here'
    assert [each.url for each in extract(text, "text")] == ["https://m.corp.example/outbound/a.png"]


def test_a_long_text_is_not_cut_inside_a_link():
    text = "a\n" * (64 * 1024 - 4) + "https://corp.example\n.evil.example/login\n"
    assert [each.url for each in extract(text, "text")] == ["https://corp.example.evil.example/login"]


entries = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "https://", "http://www.", "www."]),
    st.sampled_from(["a.example", "shop.co", "b.co.uk", "203.0.113.9", "my-site.com"]),
    st.sampled_from(["", "/", "/a", "/a/b.html", "/a-", "/?q=", "/?a=1&", "?a=b", ":8080/"]),
).filter(lambda link: "www.2" not in link)


@given(st.lists(entries, min_size=2, max_size=5), st.sampled_from(["\n", "\r\n"]))
def test_a_list_has_one_link_on_each_line(links, line_break):
    found = extract(line_break.join(links), "text")
    assert [(each.url, each.uncut) for each in found] == [(link, None) for link in links]
