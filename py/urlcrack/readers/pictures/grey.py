"""A picture as the code reader takes it."""

from typing import NamedTuple


class Grey(NamedTuple):
    width: int
    height: int
    # One byte a pixel, row by row.
    pixels: bytes

    def enlarged(self, factor: int) -> "Grey":
        wide, width = bytearray(len(self.pixels) * factor), self.width * factor
        for offset in range(factor):
            wide[offset::factor] = self.pixels
        rows = (wide[start : start + width] * factor for start in range(0, len(wide), width))
        return Grey(width, self.height * factor, b"".join(rows))

    def framed(self, margin: int, shade: int) -> "Grey":
        side, width = bytes([shade]) * margin, self.width + 2 * margin
        rows = (self.pixels[start : start + self.width] for start in range(0, len(self.pixels), self.width))
        edge = side * (width + 1)
        return Grey(width, self.height + 2 * margin, edge + (side * 2).join(rows) + edge)


class Code(NamedTuple):
    # None for a code that was seen and could not be decoded.
    text: str | None
    # The box around it, in pixels.
    left: float
    top: float
    right: float
    bottom: float
    # Micro QR or rMQR.
    is_small_kind: bool

    def moved(self, by: float, scale: float) -> "Code":
        left, top, right, bottom = ((edge + by) * scale for edge in (self.left, self.top, self.right, self.bottom))
        return self._replace(left=left, top=top, right=right, bottom=bottom)

    def overlaps(self, other: "Code") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )
