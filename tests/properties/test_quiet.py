"""The shortcuts for ordinary links change no report."""

from urllib.parse import quote

from hypothesis import given
from hypothesis import strategies as st

from benchmarks.inputs import generated
from helpers.long_way import the_long_way, verdicts
from helpers.samples import TRICKY, WRAPPED
from urlcrack.analysis.rules.traits import quiet_host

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
    with the_long_way():
        expected = verdicts(texts)
    assert verdicts(texts) == expected


@given(links)
def test_a_link_that_is_nearly_quiet_alone_and_inside_another(link):
    assert_same_both_ways([link, f"https://northgate.de/a?next={quote(link, safe='')}"])


def test_known_links():
    assert_same_both_ways([*TRICKY.values(), *WRAPPED.values(), *generated("query-heavy", 20)])


def test_most_plain_links_are_quiet():
    plain = generated("plain", 200)
    assert sum(quiet_host(link) is not None for link in plain) > 150
    assert_same_both_ways(plain)


def test_a_key_with_a_known_start_is_never_quiet():
    for start in KEYS.split():
        report, _ = verdicts([f"https://northgate.de/{start}abcdefghijkl"])
        assert "secret-in-url" in [finding["code"] for finding in report[0]["findings"]], start
