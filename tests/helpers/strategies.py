"""Generated input. Pieces that matter to parsers are far more likely than chance would make them."""

from hypothesis import strategies as st

PIECES = [
    *"/\\?#@:.[]%&=+;,|^`'\"<>{}*_-~ \t\n\r\x00\x7f019aAcCxfé。ß\u200d\u00ad\u202e\u05d0１😀",
    *(
        "//",
        "..",
        "/../",
        "/./",
        "%2e",
        "%2E",
        "%2F",
        "%25",
        "%41",
        "%34",
        "%ff",
        "%C3%A9",
        "%00",
        "::",
        "::1",
        "[::1]",
        "1.2.3.4",
        "0x",
        "256",
    ),
    *(
        "example.com",
        "localhost",
        "xn--",
        "xn--bcher-kva",
        "C:",
        "c|",
        ":80",
        ":443",
        ":8080",
        ":0",
        "a=1",
        "&amp;",
        "=3D",
        "=\n",
        "[.]",
    ),
]
STARTS = [
    *(
        "",
        "",
        "http:",
        "http://",
        "https://",
        "https://a.example",
        "https://a.example/",
        "https://a.example/p?",
        "HTTPS://u:p@",
        "ws://",
        "ftp://",
    ),
    *(
        "file:",
        "file://",
        "file:///",
        "foo:",
        "foo:/",
        "foo://",
        "blob:",
        "//",
        "http://[",
        "http://[1:2:3:4:5:6:",
    ),
]
ODD_STARTS = [
    *(
        "data:",
        "mailto:",
        "tel:",
        "urn:",
        "magnet:?",
        "jdbc:sqlserver://",
        "jdbc:oracle:thin:",
        "mysql://u:",
        "git@h:",
        "\\\\",
        "hxxp://",
    ),
    *(
        "https://www.google.com/url?q=",
        "https://urldefense.com/v3/__",
        "https://href.li/?",
        "https://a-b.translate.goog/",
        "mongodb://a,b",
    ),
]
BASES = [
    "https://u:p@h.example:8/a/b?q#f",
    "http://h.example",
    "file:///C:/a/b",
    "file://srv/a",
    "foo://h/a/b",
    "foo:/a/b",
    "foo:opaque?q",
]

soup = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
url_like = st.builds(str.__add__, st.sampled_from(STARTS), soup)
any_text = st.one_of(
    url_like, st.builds(str.__add__, st.sampled_from(ODD_STARTS), soup), st.text(st.characters(codec=None))
)
plain = st.one_of(soup, st.text(max_size=12))
pairs = st.lists(st.tuples(plain.filter(bool), st.none() | plain), max_size=4)
hosts = st.sampled_from(
    ["example.com", "a.b.example", "xn--bcher-kva.example", "192.0.2.1", "[2001:db8::1]", "localhost"]
)
web_urls = st.builds(
    "{}://{}{}{}".format,
    st.sampled_from(["http", "https", "HTTPS"]),
    st.sampled_from(["", "", "u@", "u:p%40@"]),
    st.builds(str.__add__, hosts, st.sampled_from(["", ":8080", ":443", ":"])),
    st.just("") | st.builds(str.__add__, st.sampled_from("/?#"), soup),
)
