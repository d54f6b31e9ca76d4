"""Markers that refanging undoes, and brackets that are a link's own."""

import pytest

from urlcrack import refang


@pytest.mark.parametrize(
    "text",
    [
        "hxxp[://a[.b[.example[:80/c",
        "hxxp:]//a.]b.]example:]80/c",
        "hxxp://]a[.b[.]example:80/c",
        "http://a{.}b[.example:80/c",
    ],
)
def test_a_bracket_with_no_partner_is_a_marker(text):
    assert refang(text) == "http://a.b.example:80/c"


@pytest.mark.parametrize(
    "rest",
    [
        "{{.}}",
        "{{{.}}}",
        "a {{at}} b",
        "{{ . }}",
        "{{.Id}}",
        "?filter[.name]=1",
        "a[...b]",
        "a[:5]b",
        "a[b.]c",
        "x[::1]",
    ],
)
def test_templates_and_paired_brackets_stay(rest):
    assert refang(f"https://a.example/{rest}") == f"https://a.example/{rest}"


@pytest.mark.parametrize("path", ["/a@]b", "/a.]b", "/?q=a[.b", "#_@]0"])
def test_a_lone_bracket_in_a_path_is_content_unless_the_host_has_one(path):
    assert refang(f"hxxp[://]a[.]example{path}") == f"http://a.example{path}"
    assert refang("hxxp://a[.example/b[.html") == "http://a.example/b.html"
