"""Seeded links for the comparison: ordinary ones, ones of odd parts, jumbles, and mutations of them all."""

import string
from random import Random

_SCHEMES = [
    *(["http", "https"] * 14),
    *("HTTP", "hTTps", "ftp", "ftp", "ws", "wss", "file", "gopher", "ldap", "postgres", "git+ssh", "my-app"),
]
_SLASHES = ["://"] * 24 + [":", ":/", ":///", ":////", ":\\\\", ":/\\", ":\\/", ":\\", "://\\", ":/\t/", "//", "://:"]
_NAMES = [
    *("good.example", "evil.example", "www.shop.example.com", "a.b", "localhost", "cdn-1.example.org", "intranet"),
    *("Good.Example", "example.com.", "10.0.0.1", "127.0.0.1", "169.254.169.254", "[::1]", "xn--bcher-kva.example"),
]
_ODD_HOSTS = [
    *("0x7f.1", "0177.0.0.1", "2130706433", "0x7f000001", "127.1", "1.2.3", "1.2.3.4.", "1.2.3.4.5", "256.1.1.1"),
    *("010.8.08.1", "0", "0x", "4294967296", "1.2.65536", "0X7F.0.0.01", "a.1", "1a.2b", "999", "%31%32%37.0.0.1"),
    *("[::ffff:1.2.3.4]", "[::FFFF:7f00:1]", "[2001:db8:0:0:0:0:0:1]", "[fe80::1%25eth0]", "[fe80::1%1]", "[::]"),
    *("[1.2.3.4]", "[v1.x]", "[good.example]", "[::1", "::1", "[::1]x", "[1:2:3:4:5:6:7::]", "[::1.2.3.4]", "[]"),
    *("my_host.example", "-a.example", "a-.example", "a..example", ".example", "", "*.example", "xn--a.example"),
    *("bücher.example", "BÜCHER.example", "faß.example", "пример.рф", "例え.jp", "good。example", "ｇood.example"),
    *("ⓔvil.example", "go\xadod.example", "a℀b.example", "e\u0301.example", "%65vil.example", "good%2eexample"),
    *("b%C3%BCcher.example", "a%00.example", "a%25b.example", "a" * 64 + ".example", "abcdefghi." * 26 + "example"),
]
_USERS = ["user", "user:secret", "user:", ":secret", "", "a%40b", "a.b-c_d", "u;x=1", "good.example:80", "a:b:c", "é"]
_PORTS = ["80", "443", "8080", "1", "21", "5432", "65535"] * 2 + ["", "0", "0080", "65536", "99999999999", "+80", "-1"]
_PATHS = [
    *("", "", "/", "/", "/a/b.html", "/a/", "/~me/x_y-z", "//a", "/a/../b", "/./a", "/a/%2e%2e/b", "/a%20b", "/%41"),
    *("/a%2Fb", "/a;v=1", "/@me", "/a:b", "/caf%C3%A9", "/café", "/a(1),b+c"),
]
_QUERIES = [""] * 8 + ["?", "?a=1&b=2", "?q=a+b%26c", "?u=http://evil.example/", "?to=a@b.example", "?a[]=1", "?a=b|c"]
_FRAGMENTS = [""] * 10 + ["#", "#top", "#/a?b=c", "#@evil.example"]
_JOINTS = [
    *("\\@", "@", "#@", "?@", "/@", ";@", " @", "\t@", "@@", ":80@", ":80\\@", "%40", "%2f@", "%5c@", "&@", " &@"),
    *("\\", "\\.", ";", ";.", "'.", '".', "`.", "{.", "|", ",", " ", "\t", "\n", "%09", "%23", ":", ":80:", "／", "＠"),
]
_INSERTS = [
    *(string.punctuation + "@@\\\\//::%%##??..[]  aZ019\t\n\r\x00\x01\x0b\x1f\x7f"),
    *"é\xa0\xad\x85ßİ。．：？＃\u200b\u200d\u202e\u2028\u3000\ufeff①٣😀",
    *("%00", "%0a", "%20", "%25", "%2e", "%2F", "%3A", "%40", "%5c", "%80", "%ff", "%C3%A9", "%zz", "..", "//", "://"),
]


def _host(random: Random) -> str:
    if random.random() < 0.7:
        return random.choice(_NAMES)
    alphabet = string.ascii_lowercase + string.digits + "-"
    return ".".join("".join(random.choices(alphabet, k=random.randint(1, 9))) for _ in range(random.randint(1, 4)))


def _link(random: Random, is_odd: bool) -> str:
    choice, host = random.choice, _host(random)
    start = choice(_SCHEMES) + (choice(_SLASHES) if is_odd else "://")
    if is_odd:
        host = choice([host, choice(_ODD_HOSTS), host + choice(_JOINTS) + choice(_NAMES)])
        start = start if random.random() < 0.94 else choice(["", "", "//", "//", "mailto:", "mailto:me@", "urn:"])
    user = choice(_USERS) + "@" if random.random() < 0.2 else ""
    port = ":" + choice(_PORTS) if random.random() < 0.25 else ""
    return start + user + host + port + choice(_PATHS) + choice(_QUERIES) + choice(_FRAGMENTS)


def _jumble(random: Random) -> str:
    pieces = random.choices([*_INSERTS, *_NAMES, *_JOINTS, *"a1:/@." * 12], k=random.randint(1, 7))
    return random.choice(["http://", "https://", "http://", "http:", "ftp://", "file:", "x-y:", ""]) + "".join(pieces)


def _mutated(random: Random, link: str) -> str:
    # Most changes fall near the front, where the host is decided.
    at = random.randint(0, len(link) if random.random() < 0.4 else min(len(link), 32))
    new = random.choice([random.choice(_INSERTS)] * 5 + ["", link[at : at + 2] * 2])
    return link[:at] + new + link[at + random.choice([0, 0, 1]) :]


def generate(seed: int, count: int) -> list[str]:
    """`count` different links."""
    random = Random(seed)
    links: dict[str, None] = {}
    while len(links) < count:
        link = _jumble(random) if random.random() < 0.1 else _link(random, is_odd=random.random() < 0.6)
        for _ in range(random.choice([0, 0, 1, 1, 1, 2, 3])):
            link = _mutated(random, link)
        links[link] = None
    return list(links)
