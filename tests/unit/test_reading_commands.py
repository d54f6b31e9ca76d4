"""A shell script whose address depends on a variable does not pass as read."""

import pytest

from helpers.reading import unread


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.bat", "curl http://%h%/p"),
        ("a.bat", "curl https://a.!rest!/p"),
        ("a.bat", "curl %p%ps://a.example/p"),
        ("a.ps1", 'iwr "https://$h/p"'),
        ("a.ps1", 'iwr ("https://a.exa" + $rest)'),
        ("a.ps1", "(New-Object Net.WebClient).DownloadString($a+$b)"),
        ("a.vbs", 'x.Open "GET", "https://" & host & "/p"'),
    ],
)
def test_a_variable_in_a_scheme_or_host_is_unread(name, line):
    assert unread(f"rem\n{line}\n", name) == ["line 2"]


@pytest.mark.parametrize(
    "line", ['iwr "https://a.example/$file"', "curl https://a.example/a%20b%20c -o %TEMP%\\a", "$sum = $a + $b"]
)
def test_a_variable_elsewhere_leaves_the_host_known(line):
    assert unread(line, "a.ps1") == []
