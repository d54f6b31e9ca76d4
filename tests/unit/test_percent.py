import pytest

from urlcrack import URLError, decode, encode


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Señor Günter", {}, "Se%C3%B1or%20G%C3%BCnter"),
        ("my mom's cookies.html", {}, "my%20mom%27s%20cookies.html"),
        ("my mom's cookies.html", {"mode": "form"}, "my+mom%27s+cookies.html"),
        ("a/b c?", {"mode": "path"}, "a/b%20c%3F"),
        ("a~", {"mode": "all"}, "%61%7E"),
        ("http://[::1]/é?a=%2f&b=100%#x y", {"mode": "url"}, "http://[::1]/%C3%A9?a=%2f&b=100%25#x%20y"),
        ("-_./!@#=&? é", {"safe": "-_./!@#=&?"}, "-_./!@#=&?%20%C3%A9"),
        ("é è", {"safe": "é"}, "é%20%C3%A8"),
        ("€\x81 ", {"charset": "latin1", "mode": "form"}, "%80%81+"),
        ("テスト", {"charset": "Shift_JIS"}, "%83e%83X%83g"),
        ("ァ@", {"charset": "sjis", "safe": "@"}, "%83%40@"),
        ("中€", {"charset": "gb2312"}, "%D6%D0%80"),
        ("a b", {"charset": "utf-16be", "mode": "form"}, "%00a%00+%00b"),
        ("//köln.example/ö", {"charset": "latin1", "mode": "url"}, "//k%C3%B6ln.example/%F6"),
        ("例.example/ö", {"charset": "latin1", "mode": "url"}, "%E4%BE%8B.example/%F6"),
        ("größe.html?ö", {"charset": "latin1", "mode": "url"}, "gr%F6%DFe.html?%F6"),
        ("https://a.example/ö", {"charset": "utf-16", "mode": "url"}, "https://a.example/%C3%B6"),
    ],
)
def test_encode(text, options, expected):
    assert encode(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("a+b%2B", {"mode": "form"}, "a b+"),
        ("caf%e9 %E2%82 %C3%A9", {}, "caf%e9 %E2%82 é"),
        ("\\x41\\n%41\\", {}, "\\x41\\nA\\"),
        ("é%E9", {"charset": "windows-1252"}, "éé"),
        ("%80", {"charset": "x-user-defined"}, "\uf780"),
        ("%A1%FF%81/%B0%A1", {"charset": "euc-kr"}, "%A1%FF%81/가"),
        ("%83", {"charset": "shift_jis"}, "%83"),
        ("\ud800%41", {}, "\ud800A"),
        ("%uD83D%uDE00%E9%uD800%u12", {"mode": "legacy"}, "😀é%uD800%u12"),
    ],
)
def test_decode(text, options, expected):
    assert decode(text, **options) == expected


@pytest.mark.parametrize("mode", ["component", "form", "path", "all"])
@pytest.mark.parametrize("charset", ["utf-16le", "utf-16be", "shift_jis", "euc-jp", "iso-2022-jp", "gb18030"])
@pytest.mark.parametrize("safe", ["", "@ [", "é"])
def test_text_comes_back(mode, charset, safe):
    text = "a b+c/ァ@†[ 日本 %41\r\n"
    assert decode(encode(text, mode, charset, safe), "form" if mode == "form" else "percent", charset) == text


def test_an_address_comes_back_with_its_host():
    address = "https://ü@例.example/ö?ä"
    assert decode(encode(address, "url", "latin1"), charset="latin1") == address


@pytest.mark.parametrize(("text", "charset"), [("a☃", "windows-1252"), ("a¢", "shift_jis")])
def test_a_character_that_the_charset_cannot_hold_is_named(text, charset):
    with pytest.raises(URLError, match=text[1]) as caught:
        encode(text, charset=charset)
    assert (caught.value.code, caught.value.span) == ("not-in-charset", (1, 2))


@pytest.mark.parametrize("function", [encode, decode])
@pytest.mark.parametrize("option", ["mode", "charset"])
def test_unknown_options(function, option):
    with pytest.raises(URLError, match="rot13"):
        function("x", **{option: "rot13"})
