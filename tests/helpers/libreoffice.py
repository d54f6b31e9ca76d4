"""Documents as headless LibreOffice saves them. One start of the program makes them all."""

import base64
import hashlib
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest

from helpers.images import code, saved

OFFICE = os.environ.get("URLCRACK_LIBREOFFICE") or shutil.which("soffice")
PASSWORD = "Sésame 1"
# By each ending, the document that is saved and the filter that saves it.
FILTERS = {
    "docx": ("text", "MS Word 2007 XML"),
    "doc": ("text", "MS Word 97"),
    "odt": ("text", "writer8"),
    "rtf": ("text", "Rich Text Format"),
    "xlsx": ("spreadsheet", "Calc MS Excel 2007 XML"),
    "xls": ("spreadsheet", "MS Excel 97"),
    "ods": ("spreadsheet", "calc8"),
    "pptx": ("presentation", "Impress MS PowerPoint 2007 XML"),
    "ppt": ("presentation", "MS PowerPoint 97"),
    "odp": ("presentation", "impress8"),
}
LOCKED = ("docx", "doc", "xlsx", "xls", "pptx")
# What each document holds, named by where it stands.
PLACES = {
    "text": ("false", "runs", "header", "footnote", "comment", "box", "table", "shape", "code"),
    "spreadsheet": ("false", "plain", "formula", "comment", "shape", "second", "code"),
    "presentation": ("false", "runs", "notes", "shape", "second", "code"),
}
SHOWN = "https://bank.example/login"

_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_NAMESPACES = {name: f"{_ODF}:{name}:1.0" for name in ("office", "text", "table", "style", "presentation", "script")}
_NAMESPACES |= {"draw": f"{_ODF}:drawing:1.0", "svg": f"{_ODF}:svg-compatible:1.0", "of": f"{_ODF}:of:1.2"}
_NAMESPACES |= {"fo": f"{_ODF}:xsl-fo-compatible:1.0", "xlink": "http://www.w3.org/1999/xlink"}
_NAMESPACES |= {"dom": "http://www.w3.org/2001/xml-events"}
_STYLES = """<office:automatic-styles><style:page-layout style:name="page"/>
<style:style style:name="bold" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
</office:automatic-styles>"""
_BOX = 'svg:x="1cm" svg:y="{}cm" svg:width="14cm" svg:height="3cm"'
_MACRO = """
Function Setting(name, value)
    Dim made As New com.sun.star.beans.PropertyValue
    made.Name = name : made.Value = value : Setting = made
End Function
Function Named(name, value)
    Dim made As New com.sun.star.beans.NamedValue
    made.Name = name : made.Value = value : Named = made
End Function
Function Bytes(digits)
    Dim made(15) As Integer
    For index = 0 To 15
        made(index) = (CInt("&amp;H" + Mid(digits, 2 * index + 1, 2)) + 128) Mod 256 - 128
    Next
    Bytes = CreateUnoValue("[]byte", made)
End Function
Sub Main
    On Error GoTo Done
    REM A build without windows crashes if it gets the time to draw a comment.
    EnableReschedule(False)
    {}
Done:
    StarDesktop.terminate()
End Sub
"""


def url_in(kind, place):
    return f"https://{place}.example/{kind}?a=1&b=2"


def _source(kind):
    def url(place):
        return url_in(kind, place).replace("&", "&amp;")

    def paragraph(place):
        return f"<text:p>See {url(place)} today.</text:p>"

    def link(place, text):
        return f'<text:p><text:a xlink:type="simple" xlink:href="{url(place)}">{text}</text:a></text:p>'

    def box(content, top=1):
        return f"<draw:frame {_BOX.format(top)}><draw:text-box>{content}</draw:text-box></draw:frame>"

    def cell(content, attributes=""):
        return f"<table:table-row><table:table-cell {attributes}>{content}</table:table-cell></table:table-row>"

    runs = (
        f'<text:p>See {url("runs")[:10]}<text:span text:style-name="bold">{url("runs")[10:]}</text:span> now</text:p>'
    )
    comment = f"<office:annotation>{paragraph('comment')}</office:annotation>"
    picture = f"""<draw:frame svg:x="1cm" svg:y="12cm" svg:width="4cm" svg:height="4cm"><draw:image><office:binary-data>
        {base64.b64encode(saved(code(url_in(kind, "code")))).decode()}</office:binary-data></draw:image></draw:frame>"""
    shape = f'<draw:a xlink:type="simple" xlink:href="{url("shape")}">{{}}</draw:a>'
    master = ""
    if kind == "text":
        master = f"""<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
            <style:header>{link("header", "home")}</style:header></style:master-page></office:master-styles>"""
        body = f"""{link("false", SHOWN)}{runs}<text:p>a<text:note text:note-class="footnote"><text:note-body>
            {paragraph("footnote")}</text:note-body></text:note>{comment}</text:p><text:p>{box(paragraph("box"))}</text:p>
            <table:table><table:table-column/>{cell(link("table", "here"))}</table:table>
            <text:p>{shape.format(picture)}</text:p>"""
    elif kind == "spreadsheet":
        formula = f"""table:formula='of:=HYPERLINK("{url("formula")}";"go")'"""
        body = f"""<table:table table:name="First"><table:shapes>{shape.format(f"<draw:rect {_BOX.format(5)}/>")}{picture}
            </table:shapes>{cell(link("false", SHOWN))}{cell(f"<text:p>{url('plain')}</text:p>")}{cell("", formula)}
            {cell(comment + "<text:p>a</text:p>")}</table:table>
            <table:table table:name="Second">{cell(paragraph("second"))}</table:table>"""
    else:
        body = f"""<draw:page>{box(link("false", SHOWN) + runs)}<draw:rect {_BOX.format(5)}><office:event-listeners>
            <presentation:event-listener script:event-name="dom:click" presentation:action="show" xlink:href="{url("shape")}"/>
            </office:event-listeners></draw:rect>{picture}<presentation:notes>
            {box(paragraph("notes")).replace("<draw:frame", '<draw:frame presentation:class="notes" presentation:style-name="notes"')}
            </presentation:notes></draw:page><draw:page>{box(paragraph("second"))}</draw:page>"""
    declared = " ".join(f'xmlns:{name}="{address}"' for name, address in _NAMESPACES.items())
    styles = _STYLES.replace(
        "<style:style", '<style:style style:name="notes" style:family="presentation"/><style:style'
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {declared} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.{kind}">
{styles}{master}<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>""".encode()


def _lock(ending):
    if ending.endswith("x"):
        return f'Named("CryptoType", "Standard"), Named("OOXPassword", "{PASSWORD}")'
    # For the old formats it takes the hashed password ([MS-OFFCRYPTO] 2.3.6.2).
    salt = bytes(range(16))
    key = hashlib.md5((hashlib.md5(PASSWORD.encode("utf-16-le")).digest()[:5] + salt) * 16).digest()
    return f'Named("STD97EncryptionKey", Bytes("{key.hex()}")), Named("STD97UniqueID", Bytes("{salt.hex()}"))'


def _macro(folder):
    """The command line converts to one format at a time, and sets no password."""
    lines = []
    for kind in PLACES:
        source = f'"{folder}/a.fod{kind[0]}", "_blank", 0, Array(Setting("Hidden", True))'
        lines.append(f"opened = StarDesktop.loadComponentFromURL({source})")
        for ending in (ending for ending, (of_kind, _) in FILTERS.items() if of_kind == kind):
            settings = f'Setting("FilterName", "{FILTERS[ending][1]}")'
            lines.append(f'opened.storeToURL("{folder}/a.{ending}", Array({settings}))')
            if ending in LOCKED:
                settings += f', Setting("EncryptionData", Array({_lock(ending)}))'
                lines.append(f'opened.storeToURL("{folder}/locked.{ending}", Array({settings}))')
        lines.append("opened.close(True)")
    return _MACRO.format("\n".join(lines))


def _install(profile, macro):
    library = 'xmlns:library="http://openoffice.org/2000/library"'
    files = {
        "script.xlc": f'<library:libraries {library}><library:library library:name="Standard" library:link="false"/></library:libraries>',
        "Standard/script.xlb": f'<library:library {library} library:name="Standard"><library:element library:name="Saving"/></library:library>',
        "Standard/Saving.xba": f'<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Saving" script:language="StarBasic">{macro}</script:module>',
        # Without this, the first start replaces the library.
        "../registrymodifications.xcu": '<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted"><value>true</value></prop></item></oor:items>',
    }
    (profile / "user/basic/Standard").mkdir(parents=True)
    for name, content in files.items():
        (profile / "user/basic" / name).write_text(content, encoding="utf-8")


@cache
def saved_documents():
    """By name: `a.docx`, `locked.docx` and so on, and the flat files that they were made from."""
    if not OFFICE:
        pytest.skip("LibreOffice is not installed")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind in PLACES:
            (folder / f"a.fod{kind[0]}").write_bytes(_source(kind))
        _install(folder / "profile", _macro(folder.as_uri()))
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [OFFICE, profile, "--headless", "--norestore", "macro:///Standard.Saving.Main"]
        subprocess.run(command, check=True, capture_output=True, timeout=240)
        files = {path.name: path.read_bytes() for path in folder.glob("*.*")}
    assert len(files) == len(PLACES) + len(FILTERS) + len(LOCKED), "LibreOffice needs Writer, Calc and Impress"
    return files
