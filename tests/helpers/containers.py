"""A small file of each kind that holds links, and what a scan must find in it."""

import base64
import bz2
import gzip
import io
import json
import plistlib
import struct
import tarfile
import zipfile
from datetime import UTC, datetime
from functools import cache
from urllib.parse import quote

import msgforge

from helpers.drawn_codes import DRAWN
from helpers.drawn_codes import URL as DRAWN_URL
from helpers.file_makers import (
    agile,
    binary_workbook,
    external,
    field,
    internal,
    mail_with,
    old_presentation,
    packaged,
    packed,
    run,
    signed,
    windows_shortcut,
)
from helpers.hostile_files import (
    OFFICE,
    archive,
    compound_file,
    presentation,
    raw_workbook,
    relations,
    sheet_of,
    stored_rtf,
    tarred,
    winmail,
    word_document,
)
from helpers.libreoffice import SHOWN

# Each holds a.txt with https://locked.example/a. Info-ZIP made the first, and pyzipper the others.
LOCKED_ARCHIVES = {
    "zipcrypto.zip": "UEsDBAoACQAAACmUJF6xiGvVJAAAABgAAAAFAAAAYS50eHSi+FF9sd0lrCBOUxxmS/dRNwqSudHtgviDSVvyVETDLsZQgzhQSwcIsYhr1SQAAAAYAAAAUEsBAh4DCgAJAAAAKZQkXrGIa9UkAAAAGAAAAAUAAAAAAAAAAQAAAKSBAAAAAGEudHh0UEsFBgAAAAABAAEAMwAAAFcAAAAAAA==",
    "aes-256.zip": "UEsDBBQAAQBjACmUJF4AAAAANgAAABgAAAAFAAsAYS50eHQBmQcAAgBBRQMIAClLyQO4vhGUpxxmy83g+u2grMYWViojKg9AwunLXxrNbJcyjyA2FWOXVbC3GK3RR32ydJCLG1BLAQIUAxQAAQBjACmUJF4AAAAANgAAABgAAAAFAAsAAAAAAAAAAACAAQAAAABhLnR4dAGZBwACAEFFAwgAUEsFBgAAAAABAAEAPgAAAGQAAAAAAA==",
    "aes-128.zip": "UEsDBBQAAQBjACmUJF4AAAAALAAAABgAAAAFAAsAYS50eHQBmQcAAgBBRQEAAFuuFtuKDYGAuWWOLAn5Wyn1aDu26HNXiRY+1wmRtAEy3a1myxvpALRhnI6ZUEsBAhQDFAABAGMAKZQkXgAAAAAsAAAAGAAAAAUACwAAAAAAAAAAAIABAAAAAGEudHh0AZkHAAIAQUUBAABQSwUGAAAAAAEAAQA+AAAAWgAAAAAA",
}
LOCKED_URL = "https://locked.example/a"


def url(name):
    return f"https://{name}.example/p"


def anchor(name):
    return f'<a href="{url(name)}">x</a>'


def _word():
    body = f"""<w:p><w:hyperlink r:id="link">{run(SHOWN[:12])}{run(SHOWN[12:])}</w:hyperlink></w:p>
        {field(" HYPER", 'LINK "' + url("field")[:14], url("field")[14:] + '" ')}{field(f'INCLUDEPICTURE "{url("included")}"')}
        <w:p><w:fldSimple w:instr='HYPERLINK "{url("simple")}" \\l "top"'>{run("y")}</w:fldSimple></w:p>
        <w:p>{run("see " + url("runs")[:9])}{run("zzz", "<w:rPr><w:vanish/></w:rPr>")}{run(url("runs")[9:])}</w:p>
        <w:p><a:blip r:link="picture"/><w:object r:id="object"/></w:p>{field(f'DDEAUTO cmd "/k start {url("dde")}"')}"""
    related = (
        external("link", "hyperlink", url("word")),
        external("picture", "image", url("picture")),
        external("ole", "oleObject", url("ole")),
        internal("object", "oleObject", "embeddings/o.bin"),
        internal("settings", "settings", "settings.xml"),
    )
    members = {
        "word/embeddings/o.bin": packaged("pay.html", anchor("embedded")),
        "word/settings.xml": "<settings/>",
        "word/_rels/settings.xml.rels": relations(external("t", "attachedTemplate", url("template"))),
    }
    return word_document(body, *related, members=members)


def _strict_workbook():
    usual = zipfile.ZipFile(io.BytesIO(raw_workbook(sheet_of(A1=url("strict")))))
    strict = {
        "schemas.openxmlformats.org/spreadsheetml/2006": "purl.oclc.org/ooxml/spreadsheetml",
        "schemas.openxmlformats.org/officeDocument/2006": "purl.oclc.org/ooxml/officeDocument",
    }
    members = {name: usual.read(name).decode() for name in usual.namelist()}
    for old, new in strict.items():
        members = {name: content.replace(old, new) for name, content in members.items()}
    return members


def _office_files():
    yield (
        "word.docx",
        _word(),
        {
            url("word"): ("paragraph 1", "click", SHOWN),
            url("field"): ("paragraph 2", "click", "x"),
            url("included"): ("paragraph 3, INCLUDEPICTURE field", "load"),
            url("simple") + "#top": ("paragraph 4", "click", "y"),
            url("runs"): ("paragraph 5", "text"),
            url("picture"): ("paragraph 6, linked picture", "load"),
            url("dde"): ("paragraph 7", "script"),
            url("ole"): ("linked object", "script"),
            url("template"): ("settings, attached template", "script"),
            url("embedded"): ("paragraph 6 › o.bin › pay.html › line 1, <a href>", "click", "x"),
        },
    )
    shape = '<p:sp><p:cNvPr><a:hlinkClick r:id="link"/></p:cNvPr><a:p><a:r><a:t>Open</a:t></a:r></a:p></p:sp>'
    yield (
        "slides.pptx",
        presentation(shape, external("link", "hyperlink", url("slide"))),
        {url("slide"): ("slide 1, shape", "click", "Open")},
    )
    yield "old.ppt", old_presentation(url("old")), {url("old"): ("an earlier slide", "click", "here")}
    dual = {
        ("PP97_DUALSTORAGE", "PowerPoint Document"): struct.pack("<HHIHHI", 0, 0x1772, 0, 0, 0xFA8, 22)
        + url("dual").encode()
    }
    yield "dual.ppt", compound_file({("PowerPoint Document",): b"95", **dual}), {url("dual"): ("", "text")}
    drawing = f'<wsDr xmlns:r="{OFFICE}"><sp><cNvPr><hlinkClick r:id="link"/></cNvPr></sp></wsDr>'
    members = {
        "xl/_rels/s1.xml.rels": relations(internal("d", "drawing", "d.xml")),
        "xl/d.xml": drawing,
        "xl/_rels/d.xml.rels": relations(external("link", "hyperlink", url("drawn"))),
        "xl/styles.xml": "<styleSheet><fills><fill/></fills><cellXfs><xf numFmtId='odd'/></cellXfs></styleSheet>",
    }
    yield "odd-styles.xlsx", raw_workbook("", members=members), {url("drawn"): ("S1 › drawing, shape", "click")}
    yield "strict.xlsx", archive(_strict_workbook()), {url("strict"): ("S1!A1", "text")}
    slashed = {name.replace("/", "\\"): text.replace("strict.", "slash.") for name, text in _strict_workbook().items()}
    yield "backslashes.xlsx", archive(slashed), {url("slash"): ("S1!A1", "text")}
    yield (
        "binary.xlsb",
        binary_workbook(url("own"), url("xlsb")),
        {url("xlsb"): ("S!A2", "click", "here"), url("own"): ("S!B2", "text")},
    )
    halves = "".join(f'<w:hyperlink r:id="a">{run(half)}</w:hyperlink>' for half in (SHOWN[:11], SHOWN[11:]))
    divided = word_document(f"<w:p>{halves}</w:p>", external("a", "hyperlink", url("halves")))
    yield "halves.docx", divided, {url("halves"): ("paragraph 1", "click", SHOWN)}
    flat = f"""<?xml version="1.0" encoding="windows-1252"?><w:wordDocument xmlns:w="http://schemas.example/w"><w:p>
        <w:hlink w:dest="{url("flat")}?a&amp;b">{run("y")}</w:hlink><w:binData>{packed(anchor("held"))}</w:binData></w:p>
        <Relationship {external("t", "attachedTemplate", url("beside"))}/></w:wordDocument>"""
    yield (
        "2003.doc",
        flat,
        {
            url("flat") + "?a&b": ("paragraph 1", "click", "y"),
            url("held"): ("embedded file › line 1, <a href>", "click", "x"),
            url("beside"): ("attached template", "script"),
        },
    )
    for page, byte in ((10000, "9f"), (0, "fc"), (28591, "fc")):
        rtf = f"{{\\rtf1\\ansi\\ansicpg{page} see {url(f'rtf{page}')}\\'{byte} now}}"
        yield f"{page}.rtf", rtf, {url(f"rtf{page}") + "ü": ("paragraph 1", "text")}
    yield "template.rtf", f"{{\\rtf1{{\\*\\template {url('rtf')}}}}}", {url("rtf"): ("attached template", "script")}


def _archives():
    inner = tarred({"deep/a.html": anchor("nested")})
    members = {
        "a.txt": url("member"),
        "in.tar.gz": gzip.compress(inner),
        "mail.eml": mail_with("b.txt", url("sent").encode()),
    }
    yield (
        "nested.zip",
        archive(members),
        {
            url("member"): ("a.txt › line 1", "text"),
            url("nested"): ("in.tar.gz › deep/a.html › line 1, <a href>", "click", "x"),
            url("sent"): ("mail.eml › part 1 (b.txt) › line 1", "text"),
        },
    )
    for name, method in (("bzip2", zipfile.ZIP_BZIP2), ("lzma", zipfile.ZIP_LZMA), ("zstd", zipfile.ZIP_ZSTANDARD)):
        yield f"{name}.zip", archive({"a": url(name)}, method), {url(name): ("a › line 1", "text")}
    yield (
        "joined.zip",
        archive({"a": url("first")}) + archive({"b": url("last")}),
        {
            url("first"): ("before the archive › a › line 1", "text"),
            url("last"): ("b › line 1", "text"),
        },
    )
    yield "notes.md.gz", gzip.compress(f"[a]({url('gzip')})".encode()), {url("gzip"): ("line 1", "click", "a")}
    yield "gnu.tar", tarred({"ü" * 80: url("tar")}, tarfile.GNU_FORMAT), {url("tar"): ("ü" * 80 + " › line 1", "text")}


def _mails():
    rtf = stored_rtf(b'{\\rtf1{\\field{\\*\\fldinst HYPERLINK "%s"}{\\fldrslt y}}}' % url("body").encode())
    yield (
        "winmail.eml",
        mail_with("winmail.dat", winmail({"pay.html": anchor("tnef")}, rtf)),
        {
            url("body"): ("part 1 (winmail.dat) › RTF body › paragraph 1", "click", "y"),
            url("tnef"): ("part 1 (winmail.dat) › attachment 1 (pay.html) › line 1, <a href>", "click", "x"),
        },
    )
    yield (
        "smime.p7m",
        signed(f"Content-Type: text/html\n\n{anchor('signed')}"),
        {url("signed"): ("signed content › part 1 (text/html) › line 1, <a href>", "click", "x")},
    )
    yield "utf8.eml", f"From: a@example.org\nSubject: {url('bücher')}\n\nx", {url("bücher"): ("Subject header", "text")}
    armoured = f"-----BEGIN PKCS7-----\n{packed(signed(url('pem')))}\n-----END PKCS7-----\n"
    yield "pem.p7m", armoured, {url("pem"): ("signed content › line 1", "text")}
    mail = msgforge.Message(
        "Hi", text_body=url("msg"), sender=("a@example.org", "Ann"), sent=datetime(2024, 2, 1, tzinfo=UTC)
    )
    outlook = bytearray(mail.attach_bytes("a.txt", url("attached").encode()).as_bytes())
    # The transaction signature, which most programs leave at zero.
    outlook[52] = 1
    yield (
        "signature.msg",
        bytes(outlook),
        {
            url("msg"): ("text body › line 1", "text"),
            url("attached"): ("attachment 1 (a.txt) › line 1", "text"),
        },
    )
    invite = (
        f"BEGIN:VCALENDAR\r\nUID:a.example.com\r\nURL:{url('invite')}\r\nDESCRIPTION:Go\\, now:\\n{url('folded')}ü\\nBye\r\n"
        f"ATTACH;ENCODING=BASE64;FILENAME=a.html:{packed(anchor('agenda'))}\r\nEND:VCALENDAR\r\n"
    )
    yield (
        "invite.ics",
        invite.encode().replace(b"\xc3", b"\xc3\r\n "),
        {
            url("invite"): ("line 3, URL", "click"),
            url("folded") + "ü": ("line 4, DESCRIPTION", "text"),
            url("agenda"): ("line 6, ATTACH › a.html › line 1, <a href>", "click", "x"),
        },
    )


def _shortcuts():
    icon = "\\\\icon.example\\s\\a.ico"
    yield (
        "a.url",
        f"[InternetShortcut]\r\nURL={url('shortcut')}\r\nIconFile={icon}\r\n",
        {
            url("shortcut"): ("line 2, URL", "click"),
            icon: ("line 3, IconFile", "load"),
        },
    )
    for name, form in (("xml", plistlib.FMT_XML), ("binary", plistlib.FMT_BINARY)):
        yield f"{name}.webloc", plistlib.dumps({"URL": url(name)}, fmt=form), {url(name): ("URL", "click")}
    encoded = packed(f"iwr {url('encoded')}".encode("utf-16-le"))
    yield (
        "a.lnk",
        windows_shortcut(f"/c start ht^tps://lnk.example/p & powershell -e {encoded}", url("icon")),
        {
            url("lnk"): ("arguments", "script"),
            url("encoded"): ("arguments, decoded", "script"),
            url("icon"): ("icon", "load"),
        },
    )
    desktop = "screen mode id:i:2\r\nfull address:s:desk.example:3390\r\ngatewayhostname:s:gate.example\r\nkdcproxyname:s:\r\n"
    yield (
        "a.rdp",
        desktop.encode("utf-16"),
        {
            "rdp://desk.example:3390": ("line 2, full address", "click"),
            "rdp://gate.example": ("line 3, gatewayhostname", "click"),
        },
    )
    yield "a.vnc", "[Connection]\nHost=vnc.example\n", {"vnc://vnc.example": ("line 2, Host", "click")}
    yield "a.ica", "[App]\nAddress=ica.example:1494\n", {"ica://ica.example:1494": ("line 2, Address", "click")}
    paper = "\\\\paper.example\\s\\a.jpg"
    yield "a.theme", f"[Theme]\nWallpaper={paper}\n", {paper: ("line 2, Wallpaper", "script")}
    yield "a.bat", "@echo off\r\nstart https://bat^\r\nch.example/p\r\n", {url("batch"): ("line 2", "script")}


def _scripts():
    lines = (
        'a = "https:\\/\\/\\x65sc\\u0061ped.example/p"',
        'b = "https://joi"; c = b + "ned.exa" + "mple/p"',
        f'location = atob("{packed(url("base64"))}")',
        f'open(decodeURIComponent("{quote(url("percent"), safe="")}"))',
        f'document.write(unescape("{quote(anchor("page"))}"))',
        f'new Blob([atob("{packed(archive({"a.txt": url("smuggled")}))}")])',
    )
    yield (
        "script.html",
        "<script>" + ";\n".join(lines) + "</script>",
        {
            **{
                url(name): (f"line {line}", "script")
                for line, name in enumerate(("escaped", "joined", "base64", "percent"), 1)
            },
            url("page"): ("script at line 5 › line 1, <a href>", "click", "x"),
            url("smuggled"): ("script at line 6 › a.txt › line 1", "text"),
        },
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><script><![CDATA[location=atob("{packed(url("svg"))}")]]></script></svg>'
    yield "script.svg", svg, {url("svg"): ("line 1", "script")}
    timed = f'setTimeout("location=atob(`{packed(url("timed"))}`)", 1)'
    yield "timed.js", timed, {url("timed"): ("script at line 1 › line 1", "script")}
    yield "a.vbs", 'Go "ht" & "tps://basic" & ".example/p"', {url("basic"): ("line 1", "script")}
    yield "a.js", f'fetch("{url("plain")}")', {url("plain"): ("line 1", "script")}


def _markup():
    yield (
        "a.md",
        f"[{SHOWN}][1]\n![logo]({url('logo')})\n\n[1]: <{url('mark')}\\_down>\n",
        {
            url("mark") + "_down": ("line 1", "click", SHOWN),
            url("logo"): ("line 2", "load"),
        },
    )
    yield (
        "a.adoc",
        f":site: {url('ascii')}\n\nRead {{site}}/doc[the manual].\nimage::{url('figure')}[A figure]\n",
        {
            url("ascii"): ("line 1", "text"),
            url("ascii") + "/doc": ("line 3", "click", "the manual"),
            url("figure"): ("line 4", "load"),
        },
    )
    yield (
        "a.wiki",
        f"[{url('media')} one]\n[two|{url('jira')}]\n[[{url('creole')}|three]]\n!{url('shown')}|thumbnail!",
        {
            url("media"): ("line 1", "click", "one"),
            url("jira"): ("line 2", "click", "two"),
            url("creole"): ("line 3", "click", "three"),
            url("shown"): ("line 4", "load"),
        },
    )
    feed = f'<?xml version="1.0"?><rss xmlns="{url("space")}"><enclosure url="{url("feed")}"/><a>\\\\share.example\\s</a></rss>'
    yield (
        "feed.xml",
        feed,
        {url("feed"): ("line 1, <enclosure url>", "text"), "\\\\share.example\\s": ("line 1", "text")},
    )
    kept = f'<p data-to="{url("kept")}"><script>location = document.querySelector("p").dataset.to</script>'
    yield "kept.html", kept, {url("kept"): ("line 1, <p data-to>", "text")}
    yield "table.html", DRAWN["table.html"], {DRAWN_URL: ("line 1 › QR code", "qr")}
    stored = packed(archive({"a": url("stored")}))
    yield "api.json", json.dumps({"bytes": stored}), {url("stored"): ("$.bytes › a › line 1", "text")}
    lines = base64.encodebytes(archive({"a": url("lines")}))
    yield "base64.txt", lines, {url("lines"): ("base64 › a › line 1", "text")}
    entries = [
        {"request": {"url": url("document")}, "_resourceType": "document"},
        {"request": {"url": url("font"), "headers": [{"name": "Sec-Fetch-Dest", "value": "font"}]}},
        {"request": {"url": url("gif")}, "response": {"content": {"mimeType": "image/gif"}}},
        {"request": {"url": url("unknown")}},
    ]
    roles = {"document": "click", "font": "load", "gif": "load", "unknown": "click"}
    yield (
        "a.har",
        json.dumps({"log": {"entries": entries}}),
        {url(name): (f"entry {number}", role) for number, (name, role) in enumerate(roles.items(), 1)},
    )


@cache
def samples():
    """By each file's name: its bytes, and by each of its links the place, the role and any text."""
    kinds = (_office_files, _archives, _mails, _shortcuts, _scripts, _markup)
    return {
        name: (content.encode() if isinstance(content, str) else content, links)
        for kind in kinds
        for name, content, links in kind()
    }


def locked_files():
    document = word_document(f"<w:p>{run(LOCKED_URL)}</w:p>", members={"word/long.xml": f"<a>{' ' * 9000}</a>"})
    return {name: base64.b64decode(text) for name, text in LOCKED_ARCHIVES.items()} | {"agile.docx": agile(document)}


def unread_files():
    """By each file's name: its bytes, and words of the reason."""
    hidden = f'<script>document.write(decrypt("{packed(bytes(range(60)))}", key))</script>'
    return {
        "a.7z": (b"7z\xbc\xaf\x27\x1c\0\x04" + bytes(range(256)), "archive"),
        "a.rar": (b"Rar!\x1a\x07\x01\0" + bytes(range(256)), "archive"),
        "a.bz2": (bz2.compress(url("bz2").encode()), "archive"),
        "a.iso": (bytes(0x8000) + b"\x01CD001\x01" + bytes(2041), "not read"),
        "inside.zip": (archive({"a.rar": b"Rar!\x1a\x07\0" + bytes(range(256))}), "archive"),
        "macros.docm": (word_document("", members={"word/vbaProject.bin": b"x"}), "macros"),
        "secret.p7m": (bytes.fromhex("308006092a864886f70d010703a080") + bytes(9), "encrypted"),
        "saved.html": (
            b'<script>a.href=URL.createObjectURL(new Blob([f(x)]));a.download="a.iso"</script>',
            "a download",
        ),
        "built.html": (hidden.encode(), "only running it"),
    }
