"""Skipping rules by traits changes no finding."""

from urllib.parse import quote

from hypothesis import given
from hypothesis import strategies as st

from benchmarks.inputs import generated
from helpers.every_rule import findings_of_every_rule
from helpers.samples import TRICKY, WRAPPED
from urlcrack import crack

KEYS = "ghp_ github_pat_ glpat- xoxb- sk_live_ rk_test_ sk_prod_ AIza ya29."
hosts = st.sampled_from(
    [
        *["www.northgate.de", "northgate.co.uk", "a.b.northgate.org:8080"] * 5,
        *("paypal.com.northgate.de", "t.co", "hooks.slack.com", "www.google.com", "sk_live_abcdefghijk.de", "a.nonet"),
    ]
)
words = st.sampled_from(
    [
        *["a", "news", "Shop", "17", "-", "_", "abcdefghijkl"] * 3,
        *KEYS.split(),
        *".,+=~()@$*!;: ",
        *(
            "login",
            "paypal",
            "device",
            "ipns",
            "wp-includes",
            ".php",
            ".exe",
            ".de",
            "L0",
            "%2F",
            "%25",
            "%E2%80%AE",
            "%F0%9D%85%B3",
        ),
        *("1700000000", "YUBiLmRl", "%24", "eyJhbGciOiJub25lIn0.e30.", "//"),
    ]
)
values = st.lists(words, max_size=3).map("".join)
keys = st.sampled_from(["id", "q", "id", "pwd", "url", "exp", "file", "sig", "error", "wreply", "wa", "a-long-name"])
paths = st.lists(values.map("/{}".format), max_size=3).map("".join)
queries = st.lists(st.builds("{}={}".format, keys | values, values), max_size=3).map("&".join)
links = st.builds(
    lambda scheme, host, path, query: f"{scheme}://{host}{path}" + f"?{query}" * bool(query),
    st.sampled_from(["https", "https", "http", "ftp"]),
    hosts,
    paths,
    queries,
)


def assert_same_both_ways(texts):
    for text in texts:
        assert crack(text).findings == findings_of_every_rule(text), text


@given(links)
def test_a_link_that_is_nearly_ordinary_alone_and_inside_another(link):
    assert_same_both_ways([link, f"https://northgate.de/a?next={quote(link, safe='')}"])


def test_known_links():
    assert_same_both_ways(
        [*TRICKY.values(), *WRAPPED.values(), *generated("query-heavy", 20), *generated("plain", 200)]
    )


def test_a_key_with_a_known_start_is_always_found():
    for start in KEYS.split():
        assert "secret-in-url" in [each.code for each in crack(f"https://northgate.de/{start}abcdefghijkl").findings]
