"""The shortcuts that keep ordinary links quick change no finding on names, places and files."""

from hypothesis import given
from hypothesis import strategies as st

from helpers.every_rule import findings_of_every_rule
from urlcrack import HostList, crack


def joined(*pieces, size):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=size).map("".join)


fronts = joined("paypal", "paypa1", "apple", "northwnd", "login", "xkqzvbnw", "ø", "a", "-", ".", "com", "7", size=4)
suffixes = st.sampled_from(["com", "top", "example", "weebly.com", "pages.dev", "page.link", "s3.amazonaws.com"])
hosts = st.builds("{}.{}".format, fronts, suffixes) | st.sampled_from(
    ["bit.ly", "sites.google.com", "2no.co", "203.0.113.5", ""]
)
paths = joined(
    *("/", "\\", "/..", "/Paypal", "/LOGIN", "/l%6Fgin", ".php", ".exe", ".pdf", ".", ";a", "/wp-includes/", "#", "?"),
    *("/administrator/components/", "$", "~", "a@b.de", "YUBiLmRl", "file=", "/ipns/a.example", "/devicelogin", "\t"),
    *("/northwind", "/northwind.com", "/n0rthwind-", "/view"),
    size=6,
)
links = st.builds("{}://{}/{}".format, st.sampled_from(["https", "file", "ms-word:ofe|u|https"]), hosts, paths)


@given(links, st.sampled_from([None, HostList("northwind.com")]))
def test_findings_are_the_same_without_the_traits(link, protect):
    every_rule = findings_of_every_rule(link, protect=protect)
    report = crack(link, protect=protect)
    assert report.findings == every_rule
    assert all(0 <= start <= end <= len(report.chain[each.hop].url) for each in every_rule for start, end in each.spans)
