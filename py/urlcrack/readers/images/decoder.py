"""Decoding images and finding their QR codes, with Pillow and zxing-cpp. The page has a subclass."""

import io
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from urlcrack.readers.errors import errors_as_damage
from urlcrack.readers.images.grayscale import Code, Grayscale
from urlcrack.readers.images.sequences import place_in_sequence

if TYPE_CHECKING:
    from PIL.Image import Image


def _views(frame: Image) -> list[Grayscale]:
    from PIL import Image

    if frame.mode.startswith("I"):
        # Pillow would cut 16-bit shades off at 255.
        frame = frame.point(lambda shade: shade / 257)
    if not frame.has_transparency_data:
        return [Grayscale(*frame.size, frame.convert("L").tobytes())]
    colors = frame.convert("RGBA")
    gray, opacity = colors.convert("L"), colors.getchannel("A")
    grounds = (255,) if opacity.getextrema()[0] == 255 else (255, 0)
    return [
        Grayscale(*frame.size, Image.composite(gray, Image.new("L", frame.size, each), opacity).tobytes())
        for each in grounds
    ]


class ImageDecoder:
    def frames(self, data: bytes, kind: str, count: int) -> Iterator[list[Grayscale] | None]:
        """Up to `count` frames, each on white and, if it is transparent, on black. None means to ask again later."""
        from PIL import Image

        for index in range(count):
            with errors_as_damage(kind), warnings.catch_warnings():
                # Pillow warns of odd metadata, which holds no pixels.
                warnings.filterwarnings("ignore", module=r"PIL\.")
                if index == 0:
                    image = Image.open(io.BytesIO(data), formats=[kind.upper()])
                    # An animated PNG may have a still image for programs that do not animate.
                    first = int(bool(image.info.get("default_image")) and count > 1)
                image.seek(first + index)
                image.load()
                views = _views(image)
            yield views

    def codes(self, gray: Grayscale, formats: str) -> list[Code]:
        """`formats` has zxing-cpp's names, with commas between them."""
        import zxingcpp

        view = memoryview(gray.pixels).cast("B", (gray.height, gray.width))
        wanted = zxingcpp.barcode_formats_from_str(formats)
        found = []
        for code in zxingcpp.read_barcodes(view, wanted, text_mode=zxingcpp.TextMode.Plain, return_errors=True):
            at = code.position
            corners = (at.top_left, at.top_right, at.bottom_left, at.bottom_right)
            xs, ys = [corner.x for corner in corners], [corner.y for corner in corners]
            index, size = None, 0
            if code.valid and code.format == zxingcpp.BarcodeFormat.QRCode:
                shades, extra = memoryview(code.to_image(add_quiet_zones=False)), cast("dict[str, Any]", code.extra)
                index, size = place_in_sequence(shades, extra["ECLevel"], extra["DataMask"])
            text = code.text if code.valid else None
            found.append(Code(text, min(xs), min(ys), max(xs), max(ys), code.format.name, index, size))
        return found
