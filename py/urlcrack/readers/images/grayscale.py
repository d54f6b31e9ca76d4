"""An image as the code reader takes it."""

from typing import NamedTuple

_INVERTED = bytes(range(255, -1, -1))


class Grayscale(NamedTuple):
    width: int
    height: int
    # One byte a pixel, row by row.
    pixels: bytes

    def enlarged(self, factor: int) -> Grayscale:
        wide, width = bytearray(len(self.pixels) * factor), self.width * factor
        for offset in range(factor):
            wide[offset::factor] = self.pixels
        rows = (wide[start : start + width] * factor for start in range(0, len(wide), width))
        return Grayscale(width, self.height * factor, b"".join(rows))

    def _rows(self, top: int, bottom: int, step: int, left: int, right: int) -> bytes:
        starts = range(top * self.width, bottom * self.width, step * self.width)
        return b"".join([self.pixels[start + left : start + right] for start in starts])

    def around(self, code: Code, share: float) -> Grayscale:
        """The part that holds the code, with a margin of that share of its size."""
        margin = max(code.right - code.left, code.bottom - code.top) * share
        left, right = (min(max(int(x), 0), self.width) for x in (code.left - margin, code.right + margin))
        top, bottom = (min(max(int(y), 0), self.height) for y in (code.top - margin, code.bottom + margin))
        return Grayscale(right - left, bottom - top, self._rows(top, bottom, 1, left, right))

    def halved(self) -> Grayscale:
        width, height = self.width // 2, self.height // 2
        return Grayscale(width, height, self._rows(0, 2 * height, 2, 0, 2 * width)[::2])

    def closed(self, ink: bytes) -> Grayscale:
        """In black and white, with gaps of up to two pixels filled. `ink` maps each shade of the ink to 255.

        The image is one large integer, so that a shift moves all its pixels at once. The ink is spread by two
        pixels and shrunk again, which leaves it only in the gaps.
        """
        size, steps = len(self.pixels), (8, 8, 8 * self.width, 8 * self.width)
        marks = int.from_bytes(self.pixels.translate(ink), "little")
        for step in steps:
            marks |= marks << step
        for step in steps:
            marks &= marks >> step
        return self._replace(pixels=marks.to_bytes(size, "little").translate(_INVERTED))

    def framed(self, margin: int, shade: int) -> Grayscale:
        side, width = bytes([shade]) * margin, self.width + 2 * margin
        rows = (self.pixels[start : start + self.width] for start in range(0, len(self.pixels), self.width))
        edge = side * (width + 1)
        return Grayscale(width, self.height + 2 * margin, edge + (side * 2).join(rows) + edge)


class Code(NamedTuple):
    # None for a code that was seen and could not be decoded.
    text: str | None
    # The box around it, in pixels.
    left: float
    top: float
    right: float
    bottom: float
    # As zxing-cpp names it, such as QRCode, MicroQRCode or DataMatrix.
    format: str = "QRCode"
    # Its place among several codes that hold one text.
    sequence_index: int | None = None
    sequence_size: int = 0

    def moved(self, x: float, y: float, scale: float) -> Code:
        left, right = (self.left + x) * scale, (self.right + x) * scale
        top, bottom = (self.top + y) * scale, (self.bottom + y) * scale
        return self._replace(left=left, top=top, right=right, bottom=bottom)

    def overlaps(self, other: Code) -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )
