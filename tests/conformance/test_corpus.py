from collections import Counter

from samples import outside
from urlcrack import crack


def test_ordinary_links_raise_only_the_known_alarms():
    findings = (finding for url in outside("corpus/ordinary-urls.txt").splitlines() for finding in crack(url).findings)
    alarms = Counter((finding.severity, finding.code) for finding in findings if finding.severity != "note")
    assert alarms == {("warning", "secret-in-url"): 8, ("warning", "domain-decoy"): 2}
