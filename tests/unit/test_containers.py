"""Links in documents, archives, mail, shortcuts, scripts and markup, through the command and the library."""

import binascii
import io
import json
import struct
import sys
import zipfile
from collections import Counter, defaultdict
from datetime import UTC, datetime

import msgforge
import pytest
from cryptography.hazmat.primitives.serialization import pkcs7

from helpers import containers, faults, file_makers, libreoffice
from helpers.commands import urlcrack
from helpers.containers import LOCKED_URL, anchor, samples, url
from helpers.file_makers import external
from helpers.hostile_files import archive, compound_file, open_document, outlook_mail, relations, winmail, word_document
from helpers.libreoffice import PASSWORD, SHOWN
from urlcrack import URLError, extract
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, EmailHeaders, Embedding, Link, Progress, Unread, inside
from urlcrack.readers.extract import Extraction
from urlcrack.readers.formats import all_formats
from urlcrack.readers.native import NativeRunner

# LibreOffice does not write a link on a shape into these.
WITHOUT_SHAPES = ("xlsx", "pptx", "rtf")
KINDS = {ending: kind for ending, (kind, _) in libreoffice.FILTERS.items()}
KINDS |= {f"fod{kind[0]}": kind for kind in libreoffice.PLACES}


def scanned(folder, files, *options):
    """By each file's name, its rows from one run of the command; and what went to standard error."""
    rows = defaultdict(list)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    _, output, errors = urlcrack("scan", "--json", *options, *(folder / name for name in files))
    for row in map(json.loads, output.splitlines()):
        row["where"] = row["where"].removeprefix(f"{folder}/")
        rows[row["where"].partition(" › ")[0]].append(row)
    return rows, errors


def events(data, kind, name=""):
    return [event for event in Extraction().events(Attachment(data, "", name)) if isinstance(event, kind)]


def own_events(format, data, kind):
    context = ReadContext("a.tgz", Embedding(), (), SizeBudget(), NativeRunner())
    return [event for event in all_formats()[format].read(data, context) if isinstance(event, kind)]


def held_by(ending):
    places = set(libreoffice.PLACES[KINDS[ending]]) - ({"shape"} if ending in WITHOUT_SHAPES else set())
    return {libreoffice.url_in(KINDS[ending], place) for place in places}


@pytest.fixture(scope="module")
def scan(tmp_path_factory):
    return scanned(tmp_path_factory.mktemp("files"), {name: data for name, (data, _) in samples().items()})


@pytest.mark.parametrize("name", samples())
def test_the_command_finds_each_link_in_its_place(name, scan):
    expected = {link: inside(name, where) for link, (where, *_) in samples()[name][1].items()}
    assert {row["link"]: row["where"] for row in scan[0][name]} == expected


def test_nothing_reaches_standard_error(scan):
    assert scan[1] == ""


@pytest.mark.parametrize("name", samples())
def test_each_link_has_its_role_and_text(name):
    data, links = samples()[name]
    found = {link.url: (link.role, link.text) for link in events(data, Link, name)}
    assert found == {link: (role, *(text or [None])) for link, (_, role, *text) in links.items()}


@pytest.mark.parametrize("case", faults.cases("containers.jsonl"), ids=lambda case: case["kind"])
def test_cases(case, tmp_path):
    faults.check(case, tmp_path)


@pytest.mark.parametrize("ending", KINDS)
def test_what_libreoffice_saves(ending, tmp_path):
    name = f"a.{ending}"
    rows = scanned(tmp_path, {name: libreoffice.saved_documents()[name]})[0][name]
    assert sorted(row["link"] for row in rows) == sorted(held_by(ending))
    false_texts = [(row["link"], row["text"]) for row in rows if "text-mismatch" in row["findings"]]
    assert false_texts == [(libreoffice.url_in(KINDS[ending], "false"), SHOWN)]


@pytest.mark.parametrize("passwords", [[], ["wrong"], ["wrong", PASSWORD]], ids=["none", "wrong", "right"])
@pytest.mark.parametrize("maker", ["others", "LibreOffice"])
def test_locked_files(maker, passwords, tmp_path):
    if maker == "LibreOffice":
        links = {f"locked.{ending}": held_by(ending) for ending in libreoffice.LOCKED}
        files = {name: libreoffice.saved_documents()[name] for name in links}
    else:
        files = containers.locked_files()
        links = {name: {LOCKED_URL} for name in files}
    found = scanned(tmp_path, files, *(f"--password={each}" for each in passwords))[0]
    rows = [row for name in files for row in found[name]]
    if PASSWORD in passwords:
        # The command folds the links that several files hold.
        assert {row["link"]: row["count"] for row in rows} == Counter(link for each in links.values() for link in each)
    else:
        words = "No password that was given opens it" if passwords else "Give its password"
        assert [(row["findings"], words in row["message"]) for row in rows] == [(["unread"], True)] * len(files)


def test_the_password_that_office_tries_by_itself_is_not_asked_for():
    locked = file_makers.agile(word_document(file_makers.run(LOCKED_URL)), "VelvetSweatshop")
    assert [link.url for link in extract(locked)] == [LOCKED_URL]


def test_what_remains_is_unread(tmp_path):
    files = containers.unread_files()
    rows = scanned(tmp_path, {name: data for name, (data, _) in files.items()})[0]
    for name, (_, words) in files.items():
        assert [(row["findings"], words in row["message"]) for row in rows[name]] == [(["unread"], True)], rows[name]


def test_a_script_in_a_data_url_is_read():
    script = file_makers.packed(f'location=atob("{file_makers.packed(url("a"))}")')
    assert url("a") in [link.url for link in extract(f'<script src="data:text/javascript;base64,{script}"></script>')]


def test_a_page_that_saves_a_table_is_no_warning():
    assert events(b'<script>a.href=URL.createObjectURL(new Blob([f(x)]));a.download="a.csv"</script>', Unread) == []


def test_a_short_uuencoded_file_is_unread():
    text = b"begin 644 a.html\n" + binascii.b2a_uu(anchor("a").encode()) + b"`\nend\n"
    assert ["uuencoded" in unread.message for unread in events(text, Unread)] == [True]


def test_a_signature_beside_a_mail_is_no_warning():
    assert events(file_makers.signed("x", pkcs7.PKCS7Options.DetachedSignature), Unread) == []


@pytest.mark.parametrize(
    ("target", "is_link"),
    [
        *((path, False) for path in ("Normal.dotm", "file:///C:\\Users\\a.dot", "/Users/a.dot", "..\\a.dot", "C:\\a")),
        *(
            (path, True)
            for path in ("\\\\a.example\\s", "file:///\\\\a.example\\s", "file://a.example/s", "//a.example")
        ),
        *((path, True) for path in ("mhtml:https://a.example/!x", "ms-msdt:/id", "a.example/t", "\\??\\UNC\\a\\s")),
    ],
)
def test_a_template_on_the_authors_disk_is_no_link(target, is_link):
    links = events(word_document("", external("t", "attachedTemplate", target)), Link)
    assert [link.role for link in links] == ["script"] * is_link


def test_a_formula_that_fetches_is_unread():
    cell = f"""<table-cell formula='of:=WEBSERVICE("{url("a")}")'/>"""
    workbook = struct.pack("<3H", 0x809, 2, 0x600)
    code = b"\x17\x13\0" + url("a").encode()
    workbook += struct.pack("<HH20xH", 0x6, 22 + len(code), len(code)) + code + struct.pack("<2H", 0xA, 0)
    for data in (open_document("spreadsheet", cell), compound_file({("Workbook",): workbook})):
        assert ["formula" in unread.message for unread in events(data, Unread)] == [True]


def changed_entry(data, offset, value):
    """With a number of the first entry in the archive's list replaced."""
    start = data.index(b"PK\x01\x02") + offset
    return data[:start] + value + data[start + len(value) :]


def test_a_member_cannot_hide_in_an_archive():
    assert [link.url for link in extract(archive({"folder/": url("a")}))] == [url("a")]
    said_to_be_empty = changed_entry(archive({"a": url("a")}), 24, bytes(4))
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as with_unlisted:
        with_unlisted.writestr("a", "a")
        with_unlisted.writestr("b", url("a"))
        with_unlisted.filelist.pop()
    for data in (said_to_be_empty, saved.getvalue()):
        assert ["damaged" in unread.message for unread in events(data, Unread)] == [True]


def test_an_archive_is_found_by_its_end():
    commented = archive({"a": url("a")}, zipfile.ZIP_DEFLATED)[:-2] + b"\x02\0hi"
    assert [link.url for link in extract(url("b").encode() + b"\n" + commented)] == [url("b"), url("a")]
    assert [link.url for link in extract(archive({"a": url("a")}) + word_document(""))] == [url("a")]


def test_a_members_name_may_be_utf8_without_saying_so():
    data = archive({"aa.txt": url("a")}).replace(b"aa.txt", "é.txt".encode())
    assert [link.where for link in extract(data)] == ["é.txt › line 1"]


@pytest.mark.parametrize(
    ("format", "make", "names"),
    [
        ("zip", lambda: samples()["nested.zip"][0], ["a.txt", "in.tar.gz", "mail.eml"]),
        ("gzip", lambda: samples()["notes.md.gz"][0], ["a.tar"]),
        ("msg", lambda: samples()["signature.msg"][0], ["a.txt"]),
        ("docx", lambda: samples()["word.docx"][0], ["o.bin"]),
        ("ole", lambda: file_makers.packaged("pay.html", "x"), ["pay.html"]),
        ("tnef", lambda: winmail({"a.html": anchor("a")}), ["a.html"]),
        ("calendar", lambda: samples()["invite.ics"][0], ["a.html"]),
    ],
)
def test_real_files_have_names_and_bodies_have_none(format, make, names):
    assert [each.name for each in own_events(format, make(), Attachment) if each.name] == names


def wide(text):
    return text.encode("utf-16-le")


def test_an_outlook_mail_that_was_never_received_has_headers_from_its_properties():
    sent = datetime(2024, 2, 1, 9, 30, tzinfo=UTC)
    mail = msgforge.Message("Grüße", text_body="x", sender=("a@example.org", 'Ann "A" Lee'), sent=sent)
    headers = (
        ("from", '"Ann \\"A\\" Lee" <a@example.org>'),
        ("subject", "Grüße"),
        ("date", "Thu, 01 Feb 2024 09:30:00 +0000"),
    )
    assert own_events("msg", mail.as_bytes(), object)[0] == EmailHeaders(headers)


def test_transport_headers_come_first_and_an_attached_mail_has_its_own():
    one_off = bytes.fromhex("00000000812b1fa4bea310199d6e00dd010f540200000180") + wide("Help\0SMTP\0r@evil.example\0")
    inner = ("__attach_version1.0_#00000000", "__substg1.0_3701000D")
    headers = "Microsoft Mail Internet Headers Version 2.0\r\nReceived: from a\r\n by b\r\nFrom: =?utf-8?q?A?= <a@b.example>\r\n"
    mail = outlook_mail(
        {
            ("__substg1.0_007D001F",): wide(headers),
            ("__substg1.0_0C1A001F",): wide("Another"),
            ("__substg1.0_004F0102",): struct.pack("<3I", 1, len(one_off) + 4, len(one_off)) + one_off,
            (*inner, "__properties_version1.0"): struct.pack("<24xHH4xQ", 3, 0x3FFD, 1251),
            (*inner, "__substg1.0_0037001E"): "Счёт".encode("cp1251"),
            (*inner, "__substg1.0_0C1A001F"): wide("Bo"),
            (*inner, "__substg1.0_0C1F001F"): wide("/O=CORP/CN=BO"),
        }
    )
    outer = (
        ("received", "from a by b"),
        ("from", "=?utf-8?q?A?= <a@b.example>"),
        ("reply-to", '"Help" <r@evil.example>'),
    )
    attached = (("from", '"Bo" </O=CORP/CN=BO>'), ("subject", "Счёт"))
    assert [(each.where, each.headers) for each in events(mail, EmailHeaders)] == [
        ("", outer),
        ("attachment 1", attached),
    ]


def test_a_long_rtf_file_shows_progress():
    assert len(events(b"{\\rtf1 " + b"word \\b " * 30_000 + b"}", Progress)) >= 3


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [name for name in samples() if not name.endswith(("eml", "html", "svg"))])
def test_damage_is_never_a_fault_of_the_reader(name):
    data = samples()[name][0]
    for position in range(0, len(data), len(data) // 12 + 1):
        for damaged in (data[:position], data[:position] + b"\xff\xff" + data[position + 2 :]):
            try:
                messages = [unread.message for unread in events(damaged, Unread, name)]
            except URLError as error:
                messages = [error.message]
            assert [message for message in messages if "fault is urlcrack's" in message] == []


def test_a_pasted_connection_file_is_known_by_its_settings():
    assert [link.url for link in extract("audiomode:i:0\nfull address:s:203.0.113.9")] == ["rdp://203.0.113.9"]


@pytest.mark.parametrize(
    "text",
    ["#@~^DgAAAA==\\ko$K6,JCV^GJqAQAAA==^#~@", "begin-base64 644 a\nYWJj\n====", "=ybegin line=128 size=1 name=a\nk"],
)
def test_other_encoded_blocks_are_unread(text):
    assert ["Decode it" in unread.message for unread in events(text.encode(), Unread)] == [True]


def test_a_file_in_base64_is_read_after_a_broken_record_and_with_a_digit_too_many():
    stored = file_makers.packed(archive({"aa": url("a")}) + b"\0\0").rstrip("=")
    stored = stored[: len(stored) // 4 * 4]
    for text in (f'{{"a": 1}}\nbroken\n{{"a": "{stored}"}}', f'{{"a": "{stored}A"}}'):
        assert [link.url for link in events(text.encode(), Link, "a.jsonl")] == [url("a")]


def test_no_name_hides_a_part_that_office_opens():
    chunk = word_document("", file_makers.internal("c", "aFChunk", "a.odttf"), members={"word/a.odttf": anchor("a")})
    renamed = {
        "[Content_Types].xml": "",
        "_rels/.rels": relations(file_makers.internal("m", "officeDocument", "word/a.wdp")),
        "word/a.wdp": f"<document><p><t>{url('a')}</t></p></document>",
    }
    assert [[link.url for link in extract(data)] for data in (chunk, archive(renamed))] == [[url("a")]] * 2


def test_no_folder_hides_a_part_that_an_open_document_shows():
    content = '<content><body><text><p><frame><image href="{}"/></frame></p></text></body></content>'
    for name in ("Thumbnails/thumbnail.png", "Fonts/a.svg"):
        members = {"mimetype": "", "content.xml": content.format(name), name: anchor("a")}
        assert [link.url for link in extract(archive(members))] == [url("a")], name


def test_a_locked_member_that_is_longer_than_it_says_is_unread():
    shortened = changed_entry(containers.locked_files()["aes-256.zip"], 24, struct.pack("<I", 3))
    with pytest.warns(UserWarning, match="not as long as it says"):
        assert list(extract(shortened, passwords=[PASSWORD])) == []


def test_an_attachment_that_winmail_only_names_is_unread():
    without_data = winmail({"a.txt": "x"})[:-12]
    assert [unread.where for unread in events(without_data, Unread)] == ["attachment 1 (a.txt)"]


def test_a_zstandard_member_is_not_unpacked_beyond_its_declared_size():
    large = archive({"a": url("a") + " " * 10**7}, zipfile.ZIP_ZSTANDARD)
    (unread,) = events(changed_entry(large, 24, struct.pack("<I", 3)), Unread)
    assert "a checksum is wrong" in unread.message


def test_a_python_without_zstandard_says_so(monkeypatch):
    data = archive({"a": url("a")}, zipfile.ZIP_ZSTANDARD)
    monkeypatch.delattr("compression.zstd")
    monkeypatch.setitem(sys.modules, "compression.zstd", None)
    (unread,) = events(data, Unread)
    assert "Zstandard, which this Python was built without" in unread.message
