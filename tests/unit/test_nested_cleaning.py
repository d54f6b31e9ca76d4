"""Cleaning the links inside a link, and unwrapping it first."""

import pytest

from helpers.commands import urlcrack
from helpers.samples import TRICKY
from urlcrack import clean, encode
from urlcrack.analysis.link.nested_cleaning import explain_nested_cleaning
from urlcrack.syntax.parsed import read

TRACKED, PLAIN = "https://b.example/?id=1&utm_source=x", "https://b.example/?id=1"


@pytest.mark.parametrize(
    "around",
    [
        lambda link: f"https://a.example/?next={encode(link)}&x=%7e+",
        lambda link: f"https://a.example/?next={encode(link).lower()}",
        lambda link: f"https://a.example/?next={encode(encode(link))}",
        lambda link: f"https://a.example/?a={encode(link)}&b={encode(link)}#/in?c={encode(link)}",
        lambda link: f"https://a.example/?next={encode('/in?to=' + encode(link))}",
        lambda link: f"https://a.example/?referrer={encode(link.partition('?')[2])}",
    ],
)
def test_a_nested_link_is_cleaned_when_asked_and_keeps_its_spelling(around):
    assert (clean(around(TRACKED)), clean(around(TRACKED), nested=True)) == (around(TRACKED), around(PLAIN))


def test_what_went_is_named_with_its_place_and_own_names_count():
    url = f"https://a.example/?gclid=1&next={encode(TRACKED)}"
    assert [name for name, _ in explain_nested_cleaning(read(url)).removed] == ["gclid", "next › utm_source"]
    assert clean(url, nested=True, remove="id", keep="utm_*").endswith(encode("/?utm_source=x"))
    assert clean(url, nested=True, keep="next").endswith(encode(TRACKED))


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        (f"{TRICKY['s3']}&next={encode(TRACKED)}", "signature"),
        (f"https://a.example/?next={encode(TRICKY['s3'] + '&utm_source=x')}", "In “next”: Left alone"),
        (f"https://a.example/?next={encode('/in?sig=a&to=' + encode(TRACKED))}", "signature"),
        (f"https://a.example/?client_id=1&redirect_uri={encode(TRACKED)}", "compares"),
        (f"https://www.google.com/url?q={encode(TRACKED)}", "Google"),
        ("https://a.example/?url=https://b.example/?utm_source=x&page=2", "not escaped"),
        ("https://a.example/?" + "a=" * 2000 + "utm_source=x", "layers deep"),
    ],
)
def test_a_nested_link_that_a_change_could_break_stays_with_the_reason(url, reason):
    cleaning = explain_nested_cleaning(read(url))
    assert (cleaning.url, reason in str(cleaning.note)) == (url, True)


def test_unwrapping_gives_the_clean_destination_or_says_why_not():
    def wrapped(link):
        return f"https://www.google.com/url?q={encode(link)}"

    signed, script = TRICKY["s3"] + "&utm_source=x", wrapped("javascript:alert(1)")
    lines = [wrapped(wrapped(TRACKED)), TRACKED, wrapped(signed), wrapped("https://bit.ly/abc"), script]
    status, output, errors = urlcrack("clean", "--unwrap", input="\n".join(lines))
    assert (status, output.splitlines()) == (0, [PLAIN, PLAIN, signed, "https://bit.ly/abc", script])
    reasons = ["signature", "kept on the service's server", "not a web link"]
    assert all(reason in line for reason, line in zip(reasons, errors.splitlines(), strict=True))
    both = clean(wrapped(f"https://a.example/?next={encode(TRACKED)}"), nested=True, unwrap=True)
    assert both == f"https://a.example/?next={encode(PLAIN)}"
    assert urlcrack("clean", "--nested", f"/?next={encode(TRACKED)}") == (0, f"/?next={encode(PLAIN)}\n", "")
