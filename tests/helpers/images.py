"""Pictures with QR codes, made with segno and Pillow."""

import io

import segno
import zxingcpp
from PIL import Image, ImageDraw, ImageOps


def code(text, scale=4, border=4, error=None, **colours):
    saved = io.BytesIO()
    segno.make_qr(text, error=error).save(saved, "png", scale=scale, border=border, **colours)
    return Image.open(saved).convert("RGBA" if colours else "RGB")


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def screenshot(*codes, size=(1170, 2532)):
    """A phone's screen with lines of text, and the codes among them."""
    screen = Image.new("RGB", size, "#f4f4f8")
    for top in range(20, size[1], 44):
        ImageDraw.Draw(screen).text((30, top), "Scan the code below to keep your account. " * 2, "#222", font_size=28)
    for number, each in enumerate(codes):
        screen.paste(each, (300, 200 + 400 * number))
    return screen


def animation(url, kind, **options):
    last = code(url)
    first, *others = [Image.new("RGB", last.size, shade) for shade in ("white", "grey")] + [last]
    return saved(first, kind, save_all=True, append_images=others, **options)


def _small(url):
    whole = code(url, 10)
    return whole.resize((whole.width * 22 // 100,) * 2, Image.Resampling.LANCZOS)


def dotted(url, module=8, gap=1):
    """Every module is a disc, those of the finder patterns too."""
    rows = segno.make_qr(url).matrix
    picture = Image.new("RGB", ((len(rows) + 8) * module,) * 2, "white")
    for y, row in enumerate(rows, 4):
        for x in (x for x, is_dark in enumerate(row, 4) if is_dark):
            box = (x * module + gap, y * module + gap, (x + 1) * module - 1 - gap, (y + 1) * module - 1 - gap)
            ImageDraw.Draw(picture).ellipse(box, "#036")
    return picture


def _with_logo(url):
    picture = code(url, 6, error="h")
    middle = picture.width // 2
    ImageDraw.Draw(picture).rectangle((middle - 30, middle - 30, middle + 30, middle + 30), "#f25022", "white", 5)
    return picture


def _still_only(url):
    frames = [Image.new("RGB", code(url).size, shade) for shade in ("white", "grey")]
    return saved(code(url), save_all=True, append_images=frames, default_image=True)


def _turned_by_exif(url):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(screenshot(code(url), size=(600, 400)), "JPEG", exif=exif)


# By a file's name, how to make it for a URL.
PICTURES = {
    "plain.png": lambda url: saved(code(url)),
    "plain.jpg": lambda url: saved(code(url), "JPEG", quality=40),
    "progressive.jpg": lambda url: saved(code(url), "JPEG", progressive=True),
    "cmyk.jpg": lambda url: saved(code(url).convert("CMYK"), "JPEG"),
    "exif.jpg": _turned_by_exif,
    "plain.gif": lambda url: saved(code(url), "GIF"),
    "plain.bmp": lambda url: saved(code(url), "BMP"),
    "one-bit.bmp": lambda url: saved(code(url).convert("1"), "BMP"),
    "lossy.webp": lambda url: saved(code(url), "WEBP"),
    "lossless.webp": lambda url: saved(code(url), "WEBP", lossless=True),
    "deep.png": lambda url: saved(code(url).convert("I").point(lambda shade: shade * 200 + 3000).convert("I;16")),
    "inverted.png": lambda url: saved(ImageOps.invert(code(url))),
    "mirrored.png": lambda url: saved(ImageOps.mirror(code(url))),
    "turned.png": lambda url: saved(code(url, 6).rotate(37, Image.Resampling.BICUBIC, True, fillcolor="white")),
    "bare.png": lambda url: saved(code(url, scale=1, border=0)),
    "black-on-nothing.png": lambda url: saved(code(url, dark="black", light=None)),
    "white-on-nothing.png": lambda url: saved(code(url, dark="white", light=None)),
    "black-on-nothing.webp": lambda url: saved(code(url, dark="black", light=None), "WEBP"),
    "screenshot.png": lambda url: saved(screenshot(_small(url)), compress_level=1),
    "coloured.png": lambda url: saved(code(url, dark="#ffd700", light="#0078d4")),
    "logo.jpg": lambda url: saved(_with_logo(url), "JPEG", quality=15),
    "dots.png": lambda url: saved(screenshot(dotted(url), size=(700, 600))),
    "light-dots.png": lambda url: saved(ImageOps.invert(dotted(url))),
    "still.png": _still_only,
    "moving.gif": lambda url: animation(url, "GIF"),
    "moving.webp": lambda url: animation(url, "WEBP"),
    "moving.png": lambda url: animation(url, "PNG"),
    "named-otherwise.txt": lambda url: saved(code(url)),
}


def url_of(name):
    return f"https://{name.replace('.', '-')}.example/café?a=1"


def all_pictures():
    return {name: make(url_of(name)) for name, make in PICTURES.items()}


def spoiled(url):
    """Its finder patterns are whole, and its data is not."""
    picture = code(url, 6)
    ImageDraw.Draw(picture).rectangle((84, 84, picture.width - 60, picture.height - 24), "black")
    return saved(picture)


def in_sequence(text, mask=0, error=None):
    """Three QR codes that hold the text together."""

    def image(part):
        part.save(file := io.BytesIO(), kind="png", scale=4)
        return Image.open(file).convert("L")

    return [image(part) for part in segno.make_sequence(text, symbol_count=3, mask=mask, error=error)]


def other_code(text, format):
    drawing = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, format)).to_image(scale=5)
    return Image.frombytes("L", memoryview(drawing).shape[::-1], bytes(drawing))
