"""Messages know what they quote, and one masker renders them for every view."""

import pickle

import pytest

from helpers.showing import scanned, ticket
from urlcrack import crack
from urlcrack.analysis.masked import MaskedReport, Masker, Masking
from urlcrack.analysis.message import Message, quoted
from urlcrack.analysis.rules.rule import RULES, rule
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.syntax.parsed import read
from urlcrack.views.tickets.scan import scan_markdown

PROOFPOINT = "https://urldefense.com/v2/url?u=https-3A__a.example_-3Fpassword-3Dhunter2x&d=x"
LINKS = [
    PROOFPOINT,
    "https://www.google.com/url?q=https%3A%2F%2Fa.example%2F%3Fpassword%3Dhunter2x",
    f"https://www.google.com/url?q={PROOFPOINT.replace('&', '%26')}",
    "https://good.example:hunter2x@evil.example/",
    "https://a.example/?next=https://u:hunter2x@0x7f.1/",
]


def test_both_tickets_name_the_parameter_that_holds_a_password():
    job = scanned({"a.txt": PROOFPOINT})
    for text in (ticket(PROOFPOINT), scan_markdown(job.sources, job, Masker(Masking.SECRETS))):
        assert "“password” holds a password" in text
        assert "hunter2x" not in text


@pytest.mark.parametrize("masking", Masking)
@pytest.mark.parametrize("link", LINKS)
def test_scan_masks_findings_as_crack_does(link, masking):
    (row,) = scanned({"a.txt": link}).table.rows
    expected = MaskedReport(crack(link), Masker(masking)).findings
    assert expected
    assert MaskedRow(row, Masker(masking)).findings == expected


def test_only_what_a_message_quotes_is_masked():
    text = Masker(Masking.SECRETS).parsed(read("https://u:none”such@a.example/"))
    assert text.render(t"Not “none” but {quoted('none”such')}.") == "Not “none” but “REDACTED”."


def test_a_message_keeps_its_parts_between_processes():
    message = Message.of(t"{1234:,} times {t'in {quoted("a")}'}")
    copy = pickle.loads(pickle.dumps(message))
    assert (str(copy), list(map(type, copy))) == ("1,234 times in “a”", list(map(type, message)))


def test_the_repr_of_a_finding_shows_no_secret():
    assert "hunter2x" not in repr(crack(LINKS[3]).findings)


def test_each_rule_is_declared_whole_and_once():
    assert all(each.label and each.check.__doc__ and 1 <= each.weight <= 100 for each in RULES.values())
    with pytest.raises(ValueError, match="Two rules"):
        rule("blocked", "Again", 1)(lambda hop, context: ())
