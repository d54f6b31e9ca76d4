from helpers.browsing import ROOT, in_pyodide
from helpers.samples import wpt


def test_the_url_standards_suite():
    cases = wpt("urltestdata")
    check = (ROOT / "tests/helpers/wpt_check.py").read_text()
    assert int(in_pyodide(f"{check}\nsum(map(passes, {cases!a}))")) == len(cases)
