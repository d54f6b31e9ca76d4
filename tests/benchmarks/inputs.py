"""Distinct inputs: real ones from the corpus where it is present, and seeded ones."""

import os
import random
import string
import uuid
from email.message import EmailMessage
from pathlib import Path
from urllib.parse import quote

from helpers.browsing import ROOT
from helpers.wrapping import MAKERS

WORDS = [
    "the",
    "report",
    "account",
    "news",
    "shop",
    "order",
    "page",
    "search",
    "item",
    "help",
    "team",
    "file",
    "view",
    "open",
    "mail",
    "list",
    "price",
    "summer",
    "guide",
]
FOREIGN = "café münchen straße пример каталог 日本語 入門 año ελλάδα 한국".split()  # noqa: SIM905


def _token(rng, length):
    return "".join(rng.choices(string.ascii_letters + string.digits, k=length))


def _plain(rng, number):
    return f"https://{rng.choice(['', 'www.', 'app.'])}{rng.choice(WORDS)}{rng.randrange(20_000)}.{rng.choice(['com', 'org', 'co.uk', 'de'])}/{'/'.join(rng.sample(WORDS, rng.randrange(1, 4)))}/{number}"


def _query_heavy(rng, number):
    values = [
        _token(rng, 20),
        rng.randrange(10**6),
        "+".join(rng.sample(WORDS, 3)),
        quote(_plain(rng, 1), safe=""),
        quote(rng.choice(FOREIGN)),
        uuid.UUID(int=rng.getrandbits(128), version=4),
        "",
        *rng.sample(WORDS, 5),
    ]
    return (
        _plain(rng, number)
        + "?"
        + "&".join(f"{key}={value}" for key, value in zip(rng.sample(WORDS, 12), values, strict=True))
    )


def _non_ascii(rng, number):
    return f"https://{rng.choice(FOREIGN)}{number}.example/{rng.choice(FOREIGN)}/{rng.choice(FOREIGN)}?q={rng.choice(FOREIGN)}"


def _malformed(rng, number):
    damage = [
        ("https://", "HTTPS://u:p@"),
        ("https://", "https:\\\\"),
        ("/", "/a/../"),
        ("m/", "m:99999/"),
        ("://", "://["),
        ("e", " "),
        ("://", "://0x7f.1/"),
        (".", "..^"),
    ]
    return _plain(rng, number).replace(*rng.choice(damage))


def _wrapped(rng, number):
    url = _plain(rng, number) + f"?id={_token(rng, 12)}"
    for name in rng.sample(
        ["Microsoft Safe Links", "Proofpoint v2", "Proofpoint v3", "Google redirect", "Barracuda", "Sophos"],
        rng.randrange(1, 4),
    ):
        url = MAKERS[name](url)
    return url


KINDS = {
    "plain": _plain,
    "query-heavy": _query_heavy,
    "non-ASCII": _non_ascii,
    "malformed": _malformed,
    "wrapped": _wrapped,
}


def generated(kind, count):
    rng = random.Random(kind)
    return [KINDS[kind](rng, number) for number in range(count)]


def ordinary():
    corpus = Path(os.environ.get("URLCRACK_DATA", ROOT.parent / "shared")) / "corpus/ordinary-urls.txt"
    if not corpus.exists():
        print("(The corpus is absent; generated URLs stand in for it.)")
        return generated("plain", 24_000)
    return list(dict.fromkeys(corpus.read_text(encoding="utf-8").splitlines()))


def mixed(count):
    """As in a mail archive: 70% plain, 20% with a short query, 5% query-heavy, 5% wrapped."""
    rng = random.Random("mixed")
    makers = rng.choices(
        [
            _plain,
            lambda rng, number: f"{_plain(rng, number)}?id={number}&utm_source={rng.choice(WORDS)}",
            _query_heavy,
            _wrapped,
        ],
        [70, 20, 5, 5],
        k=count,
    )
    return [make(rng, number) for number, make in enumerate(makers)]


def prose(size, words_between=60):
    rng, pieces, length = random.Random("prose"), [], 0
    while length < size:
        sentences = ". ".join(" ".join(rng.choices(WORDS, k=words_between // 5)).capitalize() for _ in range(5))
        link = rng.choice(["{}", "({})", "{},", "<{}>", "see: {}"]).format(_plain(rng, len(pieces)))
        pieces.append(f"{sentences} {link}.\n")
        length += len(pieces[-1])
    return "".join(pieces)


def newsletter(number):
    """About 23 kB in quoted-printable: nested tables, a style sheet and 25 links, of which 8 are pictures."""
    rng, site = random.Random(number), f"{WORDS[number % len(WORDS)]}{number % 97}.com"
    stories = "".join(
        '<tr><td style="padding:12px 24px;font-family:Helvetica,Arial,sans-serif" align="left">'
        '<table role="presentation" width="100%" cellpadding="0" cellspacing="0" border="0"><tr><td width="120" valign="top">'
        + f'<img src="https://cdn.{site}/{_token(rng, 12)}.png" width="120" alt="" style="display:block">'
        * (story % 2)
        + f'</td><td style="font-size:15px;line-height:22px;color:#333"><h3 style="margin:0 0 8px">Story {story}</h3>'
        f'<p style="margin:0">{" ".join(rng.choices(WORDS, k=125))}&nbsp;&hellip;</p>'
        f'<a href="https://www.{site}/story/{number}/{story}?utm_source=mail&amp;id={_token(rng, 8)}" style="color:#06c">Read more</a>'
        "</td></tr></table></td></tr>\n"
        for story in range(17)
    )
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = f"News <hello@{site}>", "pat@corp.example", f"Issue {number}"
    head = "<head><style>body{margin:0}@media(max-width:600px){td{display:block}}</style></head>"
    mail.set_content(
        f'<html>{head}<body><table width="600">{stories}</table></body></html>', subtype="html", cte="quoted-printable"
    )
    return mail.as_bytes()
