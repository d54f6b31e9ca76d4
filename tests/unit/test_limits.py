"""Each limit from just below and just above. The costly ones run in a process with caps on time and memory."""

import ast
import subprocess
import sys
from email.message import EmailMessage

import pytest

import urlcrack
from helpers.commands import ENVIRONMENT
from helpers.containers import locked_files
from helpers.file_makers import agile
from helpers.hostile_files import archive, outlook_mail, word_document
from helpers.libreoffice import PASSWORD
from helpers.marks import slow
from helpers.samples import ROOT
from helpers.showing import scanned
from urlcrack import URL, URLError
from urlcrack.bridge.encode_decode import decode_text
from urlcrack.readers.events import Attachment, Notice, Unread
from urlcrack.readers.extract import Extraction
from urlcrack.scan.job import Job
from urlcrack.text import limits
from urlcrack.views import share

CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
from helpers.hostile import *
from urlcrack.text import limits
from urlcrack import crack, extract
"""


def capped(expression, start=""):
    done = subprocess.run(
        [sys.executable, "-c", f"{CAPS}{start}print({expression})"],
        cwd=ROOT / "tests",
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        check=False,
    )
    return done.stdout.strip() or done.stderr.strip().splitlines()[-1:]


@pytest.mark.parametrize("run", ["../", "&", "a.", *slow("@", "%25", "a=1&", "[", "http://a.b/?u=")])
def test_hostile_links_at_the_limit(run):
    assert capped(
        f"[shown(filled(start, {run!r}, limits.URL_LENGTH))[0]['text'][:8] for start in STARTS[1:4:2]]"
    ) == str(["https://"] * 2)


def test_a_longer_link_is_refused_everywhere():
    longest = "https://a.example/".ljust(limits.URL_LENGTH, "a")
    assert urlcrack.crack(longest + "a").errors[0].code == "too-long"
    for function in (
        URL,
        urlcrack.edit,
        urlcrack.normalize,
        urlcrack.clean,
        lambda url: urlcrack.resolve(url, ""),
        lambda url: urlcrack.compare(url, ""),
    ):
        function(longest)
        with pytest.raises(URLError, match="2 MB"):
            function(longest + "a")


def test_files():
    assert capped("len(list(extract(b'https://a.example/ '.ljust(limits.FILE_SIZE), 'text')))") == "1"
    assert "the limit is 100 MB" in capped("list(extract(bytes(limits.FILE_SIZE + 1)))")[0]


def test_a_bomb_costs_no_more_than_the_cap():
    assert capped("[each.code for each in crack(bomb(400 * 2**20)).findings]") == "['limit-reached']"


# Each is small, and would cost gigabytes or minutes. With the words of its refusal.
COSTLY_FILES = {
    "gzip": ("gzip.compress(bytes(2**24)) * 200", "unpacks to more than the limit"),
    "ZIP": ("swollen(archive({'a': 'a'}, zipfile.ZIP_DEFLATED))", "the limit is 100 MB"),
    "ZIP in ZIP": ("archive(dict.fromkeys(map(str, range(400)), gzip.compress(bytes(101 * 2**20))))", "300 MB"),
    "members": ("archive(dict.fromkeys(map(str, range(limits.ARCHIVE_MEMBERS + 1)), ''))", "10,000 members"),
    "listing": ("archive({'a': 'a'})[:32] + b'PK\\1\\2' * (limits.LISTED_MEMBERS + 1)", "10,000 members"),
    "sparse tar": ("sparse_tar(2**40)", "the limit is 100 MB"),
    "depth": ("reduce(lambda data, _: gzip.compress(data), range(500), b'a')", "10 levels deep"),
    "markup": ("word_document('<w:p/>' * 2**23, method=zipfile.ZIP_DEFLATED)", "200 times its size"),
    "nested markup": ("word_document('<w:p>' * 10**6)", "1,000 levels deep"),
    "entities": ("archive({'word/document.xml': '<!DOCTYPE a [<!ENTITY b \"c\">]><a/>'})", "XML entities"),
    "one address": (
        """word_document('<w:hyperlink r:id="a"/>' * 10**5, external('a', 'hyperlink', url('a') + 'a' * 10**6))""",
        "300 MB",
    ),
    "rounds": ("agile(b'a', rounds=10**12)", "10,000,000 rounds"),
    "script": ("""b'<script>a="a"+"b";' + b'a=a+a;' * 99""", "more text than is read"),
}


def test_costly_files_are_refused_under_the_caps():
    start = (
        "import gzip, zipfile\nfrom functools import reduce\n"
        "from helpers.containers import *\nfrom helpers.hostile_files import *\n"
    )
    files = ", ".join(f"{name!r}: refusals({make})" for name, (make, _) in COSTLY_FILES.items())
    printed = capped(f"{{{files}}}", start)
    assert isinstance(printed, str), printed
    said = ast.literal_eval(printed)
    assert {name: said[name] for name, (_, words) in COSTLY_FILES.items() if words not in said[name]} == {}


def is_opened_whole(content, name=""):
    file = Attachment(content.encode() if isinstance(content, str) else content, "", name)
    try:
        return not any(isinstance(event, Unread | Notice) for event in Extraction(passwords=PASSWORD).events(file))
    except URLError:
        return False


def nested_outlook_mail(depth):
    """As in an .eml file, the text of the innermost email is a level too."""
    return outlook_mail(
        {(*("__attach_version1.0_#00000000", "__substg1.0_3701000D") * (depth - 1), "__substg1.0_0037001E"): b"a"}
    )


def test_attached_outlook_mails_count_as_levels():
    depths = (limits.ATTACHMENT_DEPTH, limits.ATTACHMENT_DEPTH + 1)
    assert [is_opened_whole(nested_outlook_mail(depth)) for depth in depths] == [True, False]


def test_many_links_to_one_long_address_count_in_full(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_SIZE", 50_000)
    definition = "\n\n[a]: https://a.example/" + "a" * 1000
    assert [is_opened_whole("[a] " * count + definition, "a.md") for count in (10, 100)] == [True, False]


def test_a_large_locked_member_is_unread(monkeypatch):
    monkeypatch.setattr(limits, "ENCRYPTED_SIZE", 35)
    assert not is_opened_whole(locked_files()["zipcrypto.zip"])
    monkeypatch.setattr(limits, "ENCRYPTED_SIZE", 36)
    assert is_opened_whole(locked_files()["zipcrypto.zip"])


def nested_mail(depth):
    mail = EmailMessage()
    mail.set_content("https://a.example/")
    for _ in range(depth - 1):
        mail, inner = EmailMessage(), mail
        mail.add_attachment(inner)
    return mail.as_bytes()


def is_scanned_whole(content):
    return not scanned({"file.eml" if isinstance(content, bytes) else "": content}, Job(is_capped=True)).table.unread


def is_accepted(function, *arguments):
    try:
        function(*arguments)
    except URLError:
        return False
    return True


def is_read_whole(url):
    return all(finding.code != "limit-reached" for finding in urlcrack.crack(url).findings)


# Whether an input of a size passes, and the size to set the limit to where the real one is costly to reach.
TRIALS = {
    "CODED_LENGTH": (lambda size: is_accepted(decode_text, "a" * size, "percent", "utf-8", False), None),
    "INTERNATIONAL_HOST_LENGTH": (lambda size: is_accepted(URL, "http://" + "é" * size), None),
    "VALUES_READ": (lambda size: is_read_whole("https://a.example/?" + "a=Zz9_Zz9_Z&" * size), None),
    "VALUE_DEPTH": (lambda size: is_read_whole("https://a.example/?v=word%" + "25" * size + "41word"), None),
    "FINDINGS_PER_RULE": (
        lambda size: len(urlcrack.crack("/?" + "&".join(f"{key}&{key}" for key in range(size))).findings) == size,
        None,
    ),
    "ATTACHMENT_DEPTH": (lambda size: is_scanned_whole(nested_mail(size)), None),
    "DISTINCT_LINKS": (
        lambda size: is_scanned_whole(" ".join(f"https://a.example/{number}" for number in range(size))),
        500,
    ),
    "TABLE_ROWS": (lambda size: is_scanned_whole("https://a.example/ " * size), 500),
    "ARCHIVE_MEMBERS": (lambda size: is_opened_whole(archive(dict.fromkeys(map(str, range(size)), "a"))), 50),
    "PASSWORD_ROUNDS": (lambda size: is_opened_whole(agile(word_document(""), rounds=size)), 100),
    "XML_DEPTH": (lambda size: is_opened_whole(word_document("<a>" * (size - 2) + "</a>" * (size - 2))), None),
    "FIELD_DEPTH": (lambda size: is_opened_whole(word_document('<w:fldChar w:fldCharType="begin"/>' * size)), None),
    "MARKDOWN_LENGTH": (lambda size: is_opened_whole("a" * size, "a.md"), 5000),
    "UNPACKED_SIZE": (lambda size: is_scanned_whole("a" * size), 5000),
}


@pytest.mark.parametrize("name", TRIALS)
def test_just_below_and_just_above(name, monkeypatch):
    passes, lowered = TRIALS[name]
    monkeypatch.setattr(limits, name, lowered or getattr(limits, name))
    assert (passes(getattr(limits, name)), passes(getattr(limits, name) + 1)) == (True, False)


def test_share_links(monkeypatch):
    shared = share.Shared("crack", {"url": "https://a.example/"})
    length = len(share.pack(shared))
    for limit, expected in ((length, True), (length - 1, False)):
        monkeypatch.setattr(limits, "SHARE_LENGTH", limit)
        assert is_accepted(share.pack, shared) == expected
