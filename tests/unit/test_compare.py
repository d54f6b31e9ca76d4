"""The mistakes that Compare names, and links that were encoded as a whole."""

import pytest

from urlcrack import compare, encode

LINK = "https://a.example/cb"


@pytest.mark.parametrize(
    ("a", "b", "verdict", "codes"),
    [
        (f"{LINK}?q=a+b", f"{LINK}?q=a%2Bb", "same origin", "plus-or-escaped-plus"),
        (f"{LINK}#q=/a+b", f"{LINK}#q=%2Fa%2bb", "same origin", "plus-or-escaped-plus"),
        (f"{LINK}?q=a+b/", f"{LINK}?q=a%20b%2F", "same origin", "plus-or-space"),
        (f"{LINK}/a+b", f"{LINK}/a%2Bb", "same origin", "escaping"),
        (f"{LINK}/a/b", f"{LINK}/a%2Fb", "same origin", "escaped-delimiter"),
        (LINK, encode(LINK), "encoded", "double-encoding"),
        (LINK, encode(LINK, "all"), "encoded", "double-encoding"),
        (LINK, encode(LINK, "path"), "encoded", "double-encoding"),
        (encode(LINK), encode(encode(encode(LINK))), "encoded", "double-encoding"),
        (f"{LINK}?q=a b", encode(f"{LINK}?q=a b", "form"), "encoded", "double-encoding"),
        (f"{LINK}?q=1", f"{LINK}%3Fq%3D1", "encoded", "double-encoding"),
        ("a.example/cb", "a.example%2Fcb", "encoded", "double-encoding"),
        (LINK, encode(f"{LINK}/"), "encoded", "double-encoding trailing-slash"),
        (encode(LINK), encode(f"{LINK}/"), "same origin", "trailing-slash"),
        (LINK, encode("https://b.example/cb"), "different", "double-encoding changed"),
        (f"?r={encode(LINK)}/", f"?r={encode(encode(LINK))}", "different", "double-encoding trailing-slash"),
        ("com.example.app:/cb", "com.example.app:/cb/", "same scheme", "trailing-slash"),
        ("file:///a", "file:///b", "same scheme", "changed"),
        ("com.example.app:/cb", "org.example.app:/cb", "different", "changed"),
        (f"{LINK} ", f"{LINK}2", "same origin", "changed invisible-character"),
        (f"\t{LINK}", f"{LINK}2", "same origin", "changed invisible-character"),
        (f"{LINK}?r={encode(LINK)}%20", f"{LINK}?r={encode(LINK)}2", "same origin", "changed invisible-character"),
        ("https:/a.example/?a=1&", "https://a.example/?a=2", "same origin", "slashes changed spare-ampersand"),
        (f"{LINK}?%61=1", f"{LINK}?a=2", "same origin", "escaping changed"),
    ],
)
def test_each_difference_is_named_in_either_order(a, b, verdict, codes):
    for comparison in (compare(a, b), compare(b, a)):
        assert (comparison.verdict, [each.code for each in comparison.differences]) == (verdict, codes.split())
