from samples import outside
from urlcrack import crack


def test_ordinary_links_raise_few_alarms():
    reports = [crack(url) for url in outside("corpus/ordinary-urls.txt").splitlines()]

    def share(severity):
        return sum(any(finding.severity == severity for finding in report.findings) for report in reports) / len(
            reports
        )

    assert share("danger") <= 0.001
    assert share("warning") <= 0.02
