"""Long runs of what makes parsers and regexes slow, and everything that is tried on them."""

import base64
import warnings
import zlib
from contextlib import suppress

import urlcrack
from helpers import hostile_files, hostile_lists
from helpers.showing import shared, ticket
from urlcrack.analysis.masked import MaskedReport, Masker
from urlcrack.views.screen.report import report_view

STARTS = [
    "",
    "https://",
    "https://a.example/",
    "https://a.example/?a=",
    "https://a.example/#",
    "x://u:",
    "data:a/b",
    "jdbc:x://",
    "jdbc:oracle:thin:",
    "https://urldefense.com/v3/__",
    "https://r.search.yahoo.com/",
    "curl ",
    'curl ^"',
    "GET /",
]
RUNS = [
    *'@:/\\.[(&=%;,*_- \t\n"a0é\u202e\u0301',
    *(
        "%25",
        "%2e",
        "%41",
        "%ff",
        "../",
        "a.",
        "a=1&",
        "a=%41&",
        "[]",
        "[.]",
        "[dot]",
        "=\n",
        "__;",
        "a:b@",
        "://a:",
        "xn--a.",
        "eyJhbGci.",
        "a ",
        "/RU=a",
        ';a="',
        "http://a.b/?u=",
        "https://href.li/?",
        "&password=aaaaaaaa",
        "&code=1",
        "/aB3dE5gH7j",
        *(
            "pwd=",
            "pwd: ",
            "&pwd=a#",
            "//a:b/",
            "&u=a.b",
            "&url=http://a.b",
            "\nhttp://a.b",
            "\\\\a\\",
            "1.1.1.1 ",
            "a.b,",
            " a.com/b",
            "a.top ",
            "\n.a.com",
            "中a.com",
            '<a href="a">',
            "sk-",
            "{a,b}",
            "'Cookie: ",
            "\\u0026",
        ),
    ),
]


def filled(start, run, size):
    return start + run * ((size - len(start)) // len(run))


def bomb(size):
    return "https://a.example/?v=" + base64.urlsafe_b64encode(zlib.compress(bytes(size), 9)).decode()


def shown(text):
    report = urlcrack.crack(text)
    return report.to_dict(), report_view(MaskedReport(report, Masker())), ticket(text)


URL_WORK = {
    "crack": shown,
    "URL": urlcrack.URL,
    "is_valid": lambda text: urlcrack.is_valid(text, "iri-reference"),
    "coding": lambda text: (
        urlcrack.decode(text),
        urlcrack.decode(text, "legacy"),
        urlcrack.encode(text, "url"),
        urlcrack.parse_query(text),
    ),
    "edit": lambda text: urlcrack.edit(text, fragment=None, remove=["a"]),
    "resolve": lambda text: urlcrack.resolve("x://h/a", text),
    "normalize": urlcrack.normalize,
    "compare": lambda text: urlcrack.compare(text, text[:-1] + "x"),
    "fang": lambda text: (urlcrack.refang(text), urlcrack.defang(text)),
    "share": lambda text: shared("scan", text=text),
    "lists": urlcrack.HostList,
    "request guard": urlcrack.request_target,
    "redirect guard": lambda text: urlcrack.redirect_target(text, "https://b.example/", "a.example"),
    "template": lambda text: urlcrack.build(t"https://a.example/{text}?a={text}"),
}


def cases():
    """Each as a name, and a function that does the work on an input of a given size."""
    for name, work in URL_WORK.items():
        for start in STARTS if name == "crack" else STARTS[:4]:
            for run in RUNS:
                yield (
                    f"{name} {start!r} {run!r}",
                    lambda size, work=work, start=start, run=run: work(filled(start, run, size)),
                )
    yield from hostile_files.cases()
    yield from hostile_lists.cases()
    yield "crack, compressed", lambda size: shown(bomb(size * 100))


def attempt(work, size):
    with suppress(urlcrack.URLError), warnings.catch_warnings(action="ignore"):
        work(size)
