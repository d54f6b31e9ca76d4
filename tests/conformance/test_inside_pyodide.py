from browsing import ROOT, in_pyodide
from samples import wpt


def test_the_url_standards_suite():
    cases = wpt("urltestdata")
    check = (ROOT / "tests/wpt_check.py").read_text()
    assert int(in_pyodide(f"{check}\nsum(map(passes, {cases!a}))")) == len(cases)
