"""PDF files, made with reportlab, pypdf and by hand."""

import io
import zlib

import pypdf
import segno
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from helpers.images import code, saved


def drawn(*pages, **options):
    """Each page is a function that draws on the canvas."""
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def lines(*texts, top=700):
    def draw(canvas):
        for number, text in enumerate(texts):
            canvas.drawString(72, top - 14 * number, text)

    return draw


def link(text, url):
    def draw(canvas):
        lines("The line above, at above.example.", f"Go to {text} today.", "The line below, at below.example.")(canvas)
        left = 72 + canvas.stringWidth("Go to ")
        canvas.linkURL(url, (left, 683, left + canvas.stringWidth(text), 697))

    return draw


def vector_code(url, module=2):
    def draw(canvas):
        for y, row in enumerate(segno.make_qr(url).matrix):
            for x in (x for x, is_dark in enumerate(row) if is_dark):
                canvas.rect(100.3 + x * module, 400.3 - y * module, module, module, stroke=0, fill=1)

    return draw


def pictured_code(url, side=80, scale=4):
    return lambda canvas: canvas.drawImage(ImageReader(code(url, scale)), 100, 300, side, side)


def split_code(url, gap=0.75):
    """Two pictures, neither of which is a code, with a hairline between them."""
    whole = code(url, 6)
    side, half = whole.width, whole.width // 2

    def draw(canvas):
        canvas.drawImage(ImageReader(whole.crop((0, 0, side, half))), 100, 350 + gap, 100, 50)
        canvas.drawImage(ImageReader(whole.crop((0, half, side, side))), 100, 300, 100, 50)

    return draw


def typeset_code(url, glyph, size):
    def draw(canvas):
        canvas.setFont("ZapfDingbats", size)
        for y, row in enumerate(segno.make_qr(url).matrix):
            for x in (x for x, is_dark in enumerate(row) if is_dark):
                canvas.drawString(100 + x * size * 0.8, 700 - y * size * 0.8, glyph)

    return draw


def changed(data, attached=(), password=None, algorithm="RC4-128"):
    writer, file = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    for name, content in dict(attached).items():
        writer.add_attachment(name, content)
    if password is not None:
        writer.encrypt(password, "the owner's", algorithm=algorithm)
    writer.write(file)
    return file.getvalue()


def stream(content, entries=""):
    packed = zlib.compress(content)
    return f"<</Length {len(packed)}/Filter/FlateDecode{entries}>>stream\n".encode() + packed + b"\nendstream"


def by_hand(*objects, catalog="", page="", size="612 792"):
    """One page, with no cross-reference table. `objects` are numbered from 4."""
    bodies = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size}]{page}>>",
        *objects,
    ]
    written = (body if isinstance(body, bytes) else body.encode() for body in bodies)
    numbered = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(written, 1))
    return b"%PDF-1.7\n" + numbered + b"trailer\n<</Root 1 0 R>>\n%%EOF\n"


def invoice():
    """With `INVOICE` in it."""
    wrapped = lines("Pay at https://wrapped.example/invoices/2031/a-long-path-", "that-goes-on?id=7 by Friday.")
    pages = drawn(
        link("https://bank.example/login", "https://false.example/"),
        vector_code("https://drawn.example/"),
        pictured_code("https://pictured.example/"),
        wrapped,
        split_code("https://split.example/"),
        typeset_code("https://typeset.example/", "●", 4),
    )
    inner = drawn(lines("See https://inner.example/"))
    return changed(pages, {"inner.pdf": inner, "code.webp": saved(code("https://attached.example/"), "WEBP")})


INVOICE = {
    "https://false.example/": "page 1, link",
    "https://drawn.example/": "page 2, QR code",
    "https://pictured.example/": "page 3, QR code",
    "https://wrapped.example/invoices/2031/a-long-path-that-goes-on?id=7": "page 4",
    "https://split.example/": "page 5, QR code",
    "https://typeset.example/": "page 6, QR code",
    "https://inner.example/": "inner.pdf › page 1",
    "https://attached.example/": "code.webp › QR code",
}


def slow():
    """Forms that each draw the next ten times, which keeps PDFium busy for many minutes."""
    forms = [
        stream(b"/X Do " * 10, f"/Subtype/Form/BBox[0 0 612 792]/Resources<</XObject<</X {number + 1} 0 R>>>>")
        for number in range(5, 9)
    ]
    last = stream(b"0 0 m 612 792 l 0 792 l 612 0 l f " * 50, "/Subtype/Form/BBox[0 0 612 792]")
    return by_hand(stream(b"/X Do"), *forms, last, page="/Contents 4 0 R/Resources<</XObject<</X 5 0 R>>>>")
